import { type ConfineOptions, confinedWatcher } from "../exec/confine/confine.js";
import { CONFINED_VARIABLE } from "../git/confined-mark.js";
import { openProject } from "../repo/project.js";
import type { Handover } from "./handover.js";
import { changesOf } from "./in-pane.js";

/** Takes in a confined program's commits and reports. */
export type ConfinedWatcher = ReturnType<typeof confinedWatcher>;

/** What a host does for a confined program, which can reach neither the repository nor its own state. */
export async function watchIfConfined(
  launch: Handover,
  onReport?: ConfineOptions["onReport"],
): Promise<ConfinedWatcher | undefined> {
  const env = changesOf(launch);
  if (!env[CONFINED_VARIABLE]) return undefined;
  const project = await openProject({ cwd: launch.path });
  const worktree = { path: launch.path, gitDir: launch.gitDir, branch: undefined };
  return confinedWatcher(project, worktree, env, onReport);
}
