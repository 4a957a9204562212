import type { Context } from "../../base/events.js";
import type { ProcessLookup } from "../../base/processes.js";
import {
  callers,
  findProcess,
  lineageOf,
  markedProcesses,
  processesByDirectory,
  processLookup,
} from "../../base/processes.js";
import { someOf } from "../../base/text.js";
import { leftForTeardown } from "../../exec/left-by-setup.js";
import { findMarked } from "../../exec/processes.js";
import { READ_ONLY_MARK } from "../../git/git.js";
import type { Project } from "../../repo/project.js";
import { withoutBystanders } from "./bystanders.js";

/** Who holds git's lock. `half-made` is the lock of a creation that was killed. */
export type LockHolder = "none" | "stale" | "half-made" | "caller" | "process" | "person";

export interface WorktreeUser {
  pid: number;
  name: string;
}

/** The reason of the git lock that coppice holds on a worktree until its files are checked out. */
export const STARTING_LOCK_REASON = "coppice is making this worktree";

/** Who has a working directory inside a path, and is no bystander. With `ignoreCaller`, nor whoever runs this command. */
export async function usersByPath(
  context: Context,
  ignoreCaller: boolean,
): Promise<(path: string) => Promise<WorktreeUser[]>> {
  const processesIn = await processesByDirectory(context);
  let table: Promise<ProcessLookup> | undefined;
  return async (path) => {
    const pids = processesIn(path).filter((pid) => pid !== process.pid);
    if (pids.length === 0) return [];
    table ??= processLookup(context);
    const lookUp = await table;
    const ignored = await markedProcesses(READ_ONLY_MARK, context, pids);
    if (ignoreCaller) ignored.push(...lineageOf(process.pid, lookUp).map(({ pid }) => pid));
    const inside = pids.flatMap((pid) => lookUp(pid) ?? []);
    const users = await withoutBystanders(inside, lookUp, context);
    return users.filter(({ pid }) => !ignored.includes(pid)).map(({ pid, name }) => ({ pid, name }));
  };
}

/**
 * Leaves out the processes that a removal will see ended: those of the marks `ending`, and what setup started for
 * teardown to stop. A removal's last look, which follows the teardown, counts them all.
 */
export async function lastingUsers(
  project: Project,
  path: string,
  users: WorktreeUser[],
  ending: readonly string[],
): Promise<WorktreeUser[]> {
  if (users.length === 0) return users;
  const leaving = await leftForTeardown(project, path);
  for (const mark of ending) leaving.push(...(await findMarked(project, mark)));
  if (ending.length + leaving.length === 0) return users;
  // One of them may have exited between the two looks, and must not pass for somebody else's.
  const lookUp = await processLookup(project.context);
  return users.filter(({ pid }) => !leaving.includes(pid) && lookUp(pid));
}

export const describeUsers = (users: readonly WorktreeUser[]): string =>
  someOf(users.map(({ name, pid }) => `${name} (${pid})`));

/** Claude Code locks with `claude session NAME (pid P start T)`; other tools name a pid alone. */
export async function lockHolder(
  reason: string | undefined,
  context: Context,
  ignoreCaller: boolean,
): Promise<LockHolder> {
  if (reason === undefined) return "none";
  if (reason === "initializing" || reason === STARTING_LOCK_REASON) return "half-made";
  const [, pid, started] = /^.*\bpid[ :=]*(\d+)(?: start (\d+))?/is.exec(reason) ?? [];
  if (!pid) return "person";
  const holder = await findProcess(Number(pid), context);
  if (!holder || (started && holder.started && started !== holder.started)) return "stale";
  return ignoreCaller && (await callers(context)).has(holder.pid) ? "caller" : "process";
}
