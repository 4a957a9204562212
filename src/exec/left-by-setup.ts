// Setup may start a server for teardown to stop. Such a process must not keep the worktree from reaching its teardown,
// so it is told from those that somebody started later.

import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../base/events.js";
import type { ProcessInfo } from "../base/processes.js";
import { processesByDirectory, processLookup, processTable, START_ERROR_MS } from "../base/processes.js";
import { isSharedDaemon } from "../base/programs.js";
import { shortHash } from "../base/text.js";
import { SECOND } from "../base/units.js";
import { teardownScript } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import { findMarked, recordProcess } from "./processes.js";

/** The mark that setup has besides its target's. Nothing is ended by this one. */
export const setupMark = (path: string): string => `setup-${shortHash(path)}`;

const hasTeardown = ({ mainCheckout, config }: Project): boolean => teardownScript(mainCheckout, config) !== undefined;

/** How long the child of a shared daemon may take to become the program that it is to run. */
const CHILD_START_MS = 2 * SECOND;

/**
 * A tmux server answers before its new child has entered the directory and become the command. Until then the child has
 * the server's command line, so this waits until no such copy is left.
 */
async function awaitDaemonChildren(context: Context, since: number): Promise<void> {
  for (const deadline = Date.now() + CHILD_START_MS; Date.now() < deadline; await sleep(10)) {
    const table = await processTable(context);
    const isCopy = (child: ProcessInfo): boolean => {
      const parent = table.find(({ pid }) => pid === child.parent);
      return parent !== undefined && isSharedDaemon(parent) && child.command.join() === parent.command.join();
    };
    if (!table.some((info) => info.startedAt >= since - START_ERROR_MS && isCopy(info))) return;
  }
}

/**
 * Records the daemons that appeared in the worktree while setup ran. Redis, PostgreSQL and nginx leave their process
 * group and write a title over their environment, so only the time, the place and the loss of their parent reveal them.
 * The same goes for what setup had a tmux server run.
 */
export async function recordDaemons(project: Project, path: string, since: number): Promise<void> {
  if (!hasTeardown(project)) return;
  await awaitDaemonChildren(project.context, since);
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
