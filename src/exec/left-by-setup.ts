// Setup may start a server for teardown to stop. Such a process must not keep the worktree from reaching its teardown,
// so it is told from those that somebody started later.

import { processesByDirectory, processLookup, START_ERROR_MS } from "../base/processes.js";
import { isSharedDaemon } from "../base/programs.js";
import { shortHash } from "../base/text.js";
import { teardownScript } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import { findMarked, recordProcess } from "./processes.js";

/** The mark that setup has besides its target's. Nothing is ended by this one. */
export const setupMark = (path: string): string => `setup-${shortHash(path)}`;

const hasTeardown = ({ mainCheckout, config }: Project): boolean => teardownScript(mainCheckout, config) !== undefined;

/**
 * Records the daemons that appeared in the worktree while setup ran. Redis, PostgreSQL and nginx leave their process
 * group and write a title over their environment, so only the time, the place and the loss of their parent reveal them.
 * The same goes for what setup had a tmux server run.
 */
export async function recordDaemons(project: Project, path: string, since: number): Promise<void> {
  if (!hasTeardown(project)) return;
  const inside = (await processesByDirectory(project.context))(path);
  const lookUp = await processLookup(project.context);
  for (const info of inside.flatMap((pid) => lookUp(pid) ?? [])) {
    if (info.startedAt < since - START_ERROR_MS || isSharedDaemon(info)) continue;
    const parent = lookUp(info.parent);
    const isDetached = info.parent === 1 || (parent && (parent.name === "systemd" || isSharedDaemon(parent)));
    if (isDetached) recordProcess(project.stateDir, info, [setupMark(path)]);
  }
}

/** The live processes that setup started in the worktree. None if the project has no teardown that could stop them. */
export async function leftForTeardown(project: Project, path: string): Promise<number[]> {
  return hasTeardown(project) ? findMarked(project, setupMark(path)) : [];
}
