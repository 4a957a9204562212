// Finds and ends the processes that coppice started, even if coppice itself was killed in between.
//
// Each command is started under a mark, such as the id of a task's attempt. A process belongs to the mark if:
// - its environment holds the mark, which survives `setsid` and the death of its parent;
// - it, or the leader of its process group, was recorded under the mark, since macOS hides the environment of its own
//   programs and any program can clear its own;
// - or it descends from such a process.
//
// A shared daemon that a command happened to start, such as a tmux server, belongs to no mark. Nor does what it runs,
// which inherits the mark whoever asked for it.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import type { Context } from "../base/events.js";
import { isUnknown } from "../base/fact.js";
import { exists, listDirectory, realPath } from "../base/files.js";
import type { ProcessInfo } from "../base/processes.js";
import { birthOfNewChild, hasBirth, MARKS, markedProcesses, processLookup, processTable } from "../base/processes.js";
import { isSharedDaemon } from "../base/programs.js";
import { sendSignal } from "../base/subprocess.js";
import { shortHash } from "../base/text.js";
import { SECOND } from "../base/units.js";
import type { Format } from "../repo/stored.js";
import { readStored, writeStored } from "../repo/stored.js";

/** What it takes to find processes: a project will do. */
export interface ProcessScope {
  context: Context;
  /** Where the process groups are recorded. Without it, only the environment and ancestry count. */
  stateDir?: string | undefined;
}

/** The leader of a command's process group, or a process that outlived it. Its birth tells it from a later process that got the same id. */
interface GroupRecord {
  marks: string[];
  pid: number;
  birth: string;
  /** Where this record was written. A copy of the repository has the record too, but not the process. */
  stateDir?: string | undefined;
}

const GROUP_FORMAT: Format<GroupRecord> = {
  version: 1,
  schema: z.object({ marks: z.array(z.string()), pid: z.int(), birth: z.string(), stateDir: z.optional(z.string()) }),
};

/** The mark of what prepares or checks a worktree, unless a task or a scratch worktree gives its own. */
export const startMark = (path: string): string => `start-${shortHash(path)}`;

/** The environment for a git call that writes a worktree's files, which a later command must end if this one is killed. */
export const markedEnv = (path: string): Record<string, string> => ({ [MARKS]: startMark(path) });

/** Records a process, and any group that it leads, under more marks. Returns the record's file. */
export function recordProcess(
  stateDir: string,
  { pid, birth }: Omit<GroupRecord, "marks">,
  marks: readonly string[],
): string {
  const file = join(stateDir, "processes", `${pid}.json`);
  const earlier = readStored(GROUP_FORMAT, file);
  const kept = earlier && !isUnknown(earlier) && earlier.birth === birth ? earlier.marks : [];
  writeStored(GROUP_FORMAT, file, { marks: [...new Set([...kept, ...marks])], pid, birth, stateDir });
  return file;
}

/** Records the group that a new child leads. Returns a function for when it has exited, which records what is left. */
export async function recordGroup(
  { stateDir, context }: ProcessScope,
  pid: number,
  marks: string[],
): Promise<() => Promise<void>> {
  if (!stateDir) return () => Promise.resolve();
  const birth = birthOfNewChild(pid);
  const file = birth && recordProcess(stateDir, { pid, birth }, marks);
  return async () => {
    const left = groupExists(pid) ? (await processTable(context)).filter(({ group }) => group === pid) : [];
    for (const info of left) if (!isSharedDaemon(info)) recordProcess(stateDir, info, marks);
    if (file) rmSync(file, { force: true });
  };
}

/**
 * The recorded processes of a mark that live. A record is dropped if its process has ended. A damaged one is dropped too,
 * because without the birth its id could be that of any process.
 */
async function recordedUnder({ stateDir, context }: ProcessScope, mark: string): Promise<number[]> {
  if (!stateDir) return [];
  const directory = join(stateDir, "processes");
  const names = listDirectory(directory).filter((file) => file.endsWith(".json"));
  if (names.length === 0) return [];
  const lookUp = await processLookup(context);
  return names.flatMap((name) => {
    const record = readStored(GROUP_FORMAT, join(directory, name));
    if (record && !isUnknown(record) && hasBirth(lookUp(record.pid), record.birth))
      return record.marks.includes(mark) ? record.pid : [];
    rmSync(join(directory, name), { force: true });
    return [];
  });
}

function withDescendants(roots: readonly ProcessInfo[], table: readonly ProcessInfo[]): ProcessInfo[] {
  const family = new Set(roots);
  for (const member of family) for (const info of table) if (info.parent === member.pid) family.add(info);
  return [...family];
}

/** The live processes among `pids` and `leaders` or in the leaders' groups, with their descendants. */
async function familyOf(pids: readonly number[], leaders: readonly number[], context: Context): Promise<number[]> {
  if (pids.length + leaders.length === 0) return [];
  const table = await processTable(context);
  const roots = table.filter(
    ({ pid, group }) => pids.includes(pid) || leaders.includes(pid) || leaders.includes(group),
  );
  const family = withDescendants(roots, table);
  // A daemon's program that is itself the command must end like any other, or a time limit would never take hold.
  const daemons = family.filter((info) => !leaders.includes(info.pid) && isSharedDaemon(info));
  const served = withDescendants(daemons, table);
  const recorded = withDescendants(
    served.filter(({ pid }) => leaders.includes(pid)),
    table,
  );
  const spared = served.filter((info) => !recorded.includes(info));
  return family.filter((info) => info.pid !== process.pid && !spared.includes(info)).map(({ pid }) => pid);
}

/** Whether the process, or with a negative id the group, is there. Signal 0 only asks, and is cheaper than the table. */
export function answers(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch {
    return false;
  }
}

const groupExists = (group: number): boolean => answers(-group);

const leadsOrLives = (pid: number): boolean => groupExists(pid) || answers(pid);

/** Ends the processes of the mark and the leaders, but not `spared`: with SIGTERM, and after a second with SIGKILL. */
export async function endFamily(
  mark: string,
  leaders: readonly number[],
  context: Context,
  spared: readonly number[] = [],
): Promise<boolean> {
  const asked = new Set<number>();
  const began = Date.now();
  let alive: number[] = [];
  while (Date.now() - began < 3 * SECOND) {
    const marked = await markedProcesses(mark, context);
    const family = await familyOf([...alive, ...marked], leaders.filter(leadsOrLives), context);
    alive = family.filter((pid) => !spared.includes(pid));
    if (alive.length === 0) break;
    for (const pid of alive) {
      if (Date.now() - began > SECOND) sendSignal(pid, "SIGKILL");
      else if (!asked.has(pid)) sendSignal(pid, "SIGTERM");
      asked.add(pid);
    }
    await sleep(20);
  }
  return asked.size > 0;
}

/** Whether the mark's processes are those of another repository, from which this one was copied while they ran. */
function isOriginals({ stateDir }: ProcessScope, pids: readonly number[]): boolean {
  return pids.some((pid) => {
    const record = readStored(GROUP_FORMAT, join(stateDir ?? "", "processes", `${pid}.json`));
    const origin = isUnknown(record) ? undefined : record?.stateDir;
    return origin !== undefined && exists(origin) && realPath(origin) !== realPath(stateDir ?? "");
  });
}

/** Ends every process that was started under `mark`, by this coppice or an earlier one. Returns whether there was any. */
export async function endMarked(scope: ProcessScope, mark: string, spared?: readonly number[]): Promise<boolean> {
  const recorded = await recordedUnder(scope, mark);
  return !isOriginals(scope, recorded) && endFamily(mark, recorded, scope.context, spared);
}

/** The live processes that were started under `mark`. */
export async function findMarked(scope: ProcessScope, mark: string): Promise<number[]> {
  return familyOf(await markedProcesses(mark, scope.context), await recordedUnder(scope, mark), scope.context);
}
