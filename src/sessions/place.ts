import { CoppiceError } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { exists } from "../base/files.js";
import type { Project } from "../repo/project.js";

/**
 * The worktree that an agent or a service runs in. It has only as much of the project as a host or a hook can find
 * without starting git.
 */
export interface HostPlace {
  path: string;
  gitDir: string;
  stateDir: string;
  context: Context;
}

export function hostPlace(
  { stateDir, context }: Project,
  { path, gitDir }: Pick<HostPlace, "path" | "gitDir">,
): HostPlace {
  return { path, gitDir, stateDir, context };
}

/** A removal may have held the lock until now, and a launch would bring back a part of the metadata directory. */
export function requireNotRemoved({ gitDir }: HostPlace, name: string): void {
  if (!exists(gitDir))
    throw new CoppiceError("not-a-worktree", `${name} has just been removed.`, "See what is left: coppice list");
}
