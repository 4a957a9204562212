import { LOOKING } from "../git/git.js";
import type { Context } from "../base/events.js";
import type { LockHolder, User } from "../model/facts.js";
import { isWithin } from "../base/paths.js";
import { callers, findProcess, markedProcesses, workingDirectories } from "../system/processes.js";

/** The reason of the git lock that coppice holds on a worktree until its files are checked out. */
export const STARTING = "coppice is making this worktree";

/** Who has a working directory inside a path. With `spareCaller`, whoever runs this command does not count. */
export async function usersByPath(context: Context, spareCaller: boolean): Promise<(path: string) => Promise<User[]>> {
  const directories = [...(await workingDirectories(context))];
  return async (path) => {
    const inside = directories.filter(([pid, cwd]) => pid !== process.pid && isWithin(cwd, path)).map(([pid]) => pid);
    if (inside.length === 0) return [];
    const spared = spareCaller ? await callers(inside, context) : new Set<number>();
    for (const pid of await markedProcesses(LOOKING, context, inside)) spared.add(pid);
    const users = await Promise.all(inside.filter((pid) => !spared.has(pid)).map((pid) => findProcess(pid, context)));
    return users.flatMap((user) => (user ? [{ pid: user.pid, name: user.name }] : []));
  };
}

/** Claude Code locks with `claude session NAME (pid P start T)`; other tools name a pid alone. */
export async function lockHolder(
  reason: string | undefined,
  context: Context,
  spareCaller: boolean,
): Promise<LockHolder> {
  if (reason === undefined) return "none";
  if (reason === "initializing" || reason === STARTING) return "half-made";
  const [, pid, started] = /^.*\bpid[ :=]*(\d+)(?: start (\d+))?/is.exec(reason) ?? [];
  if (!pid) return "person";
  const holder = await findProcess(Number(pid), context);
  if (!holder || (started && holder.started && started !== holder.started)) return "stale";
  return spareCaller && (await callers([], context)).has(holder.pid) ? "caller" : "process";
}
