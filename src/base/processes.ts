// The process table, the same from /proc as from `ps` and `lsof`. A table that cannot be read throws, and never looks
// like one in which a process has ended.

import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { uptime } from "node:os";
import { basename } from "node:path";
import { orUndefined } from "./errors.js";
import type { Context } from "./events.js";
import { realPathIfReadable } from "./files.js";
import { isWithin } from "./paths.js";
import { ask, hasProc, lsofSpelling, openFiles } from "./process-sources.js";
import { sharedLook } from "./shared-look.js";
import { SECOND } from "./units.js";

export interface ProcessInfo {
  pid: number;
  parent: number;
  /** The id of its process group, which is the id of the process that leads it. */
  group: number;
  /** It began a session of its own, as a daemon or a terminal's shell does. */
  leadsSession: boolean;
  name: string;
  /** Its program and arguments, or the title that it wrote over them. `ps` splits an argument at each space. */
  command: string[];
  /** When it started, in milliseconds since the epoch. It can be two seconds early, and differ between two looks. */
  startedAt: number;
  /** When it started, in a form that is only good for telling it from a later process with the same id. */
  birth: string;
  /** Clock ticks from boot to its start, as Claude Code writes them in its locks. Linux only. */
  started?: string | undefined;
}

/** Gives the process with an id, or undefined if none lives. */
export type ProcessLookup = (pid: number) => ProcessInfo | undefined;

/** The variable that lists the marks of the commands which a process descends from. `exec/processes.ts` explains marks. */
export const MARKS = "COPPICE_JOBS";

/** Linux reports times to programs in hundredths of a second, whatever its own clock. */
const TICK_MS = 10;

/** The ids of all processes but kernel threads, which are most of a quiet machine's and have no files or environment. */
function procIds(): number[] {
  const isKernel = orUndefined(() => readFileSync("/proc/2/stat", "utf8"))?.startsWith("2 (kthreadd) S 0 ");
  const threads = new Set(
    isKernel ? orUndefined(() => readFileSync("/proc/2/task/2/children", "utf8").split(" ")) : [],
  );
  return readdirSync("/proc")
    .filter((name) => !threads.has(name))
    .map(Number)
    .filter(Number.isInteger);
}

let bootId: string | undefined;

function fromProc(pid: number): ProcessInfo | undefined {
  const stat = orUndefined(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (!stat) return undefined;
  const close = stat.lastIndexOf(")");
  const fields = stat.slice(close + 2).split(" ");
  if (fields[0] === "Z") return undefined;
  const started = fields[19];
  bootId ??= orUndefined(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()) ?? "";
  return {
    pid,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    leadsSession: Number(fields[3]) === pid,
    name: stat.slice(stat.indexOf("(") + 1, close),
    // Most looks at the table need neither of these, and each costs another read.
    get command() {
      return (orUndefined(() => readFileSync(`/proc/${pid}/cmdline`, "utf8")) ?? "").replace(/\0+$/, "").split("\0");
    },
    get startedAt() {
      return Date.now() - uptime() * 1000 + Number(started) * TICK_MS;
    },
    birth: `${bootId} ${started}`,
    started,
  };
}

const PS_COLUMNS = ["pid", "ppid", "pgid", "stat", "lstart", "command"].flatMap((name) => ["-o", `${name}=`]);

function parsePs(output: string): ProcessInfo[] {
  const rows = output.matchAll(/^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +((?:\S+ +){4}\d{4}) +(.*)$/gm);
  return [...rows].map(([, pid, parent, group, state = "", birth = "", line = ""]) => {
    const command = line.trimEnd().split(" ");
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      leadsSession: state.includes("s"),
      // A login shell has a dash before its name.
      name: basename(command[0] ?? "").replace(/^-/, ""),
      command,
      startedAt: Date.parse(`${birth} UTC`),
      birth,
    };
  });
}

/** Every live process. */
export async function processTable(context: Context): Promise<ProcessInfo[]> {
  if (hasProc()) return procIds().flatMap((pid) => fromProc(pid) ?? []);
  const { stdout, stderr } = await ask("ps", ["-axww", ...PS_COLUMNS], context);
  const table = parsePs(stdout);
  if (!table.some(({ pid }) => pid === process.pid)) throw new Error(`ps did not list the processes: ${stderr.trim()}`);
  return table;
}

/** For looking at many processes with at most one call of `ps`. It may not know one that starts later. */
export async function processLookup(context: Context): Promise<ProcessLookup> {
  if (hasProc()) return fromProc;
  const table = new Map((await processTable(context)).map((info) => [info.pid, info]));
  return (pid) => table.get(pid);
}

/** Undefined if no such process lives. */
export async function findProcess(pid: number, context: Context): Promise<ProcessInfo | undefined> {
  if (hasProc()) return fromProc(pid);
  const [found] = parsePs((await ask("ps", ["-p", String(pid), "-ww", ...PS_COLUMNS], context)).stdout);
  // `ps -p` fails in the same way for an id that nobody has as for any other cause. The whole table tells them apart.
  return found ?? (await processLookup(context))(pid);
}

/** How much earlier than the truth a `startedAt` can be. */
export const START_ERROR_MS = 2 * SECOND;

/** The birth of a child that was started this instant. A kill could come before `ps` answered, so the clock stands in. */
export function birthOfNewChild(pid: number): string | undefined {
  return hasProc() ? fromProc(pid)?.birth : `by ${Date.now()}`;
}

/** Whether it is the process that had this birth. No id comes round again within seconds. */
export function hasBirth(info: ProcessInfo | undefined, birth: string): boolean {
  if (!info || !birth.startsWith("by ")) return info?.birth === birth;
  return Math.abs(Number(birth.slice(3)) - info.startedAt) < 2 * START_ERROR_MS;
}

/** A process, its parent, and so on upwards. */
export function lineageOf(pid: number, lookUp: ProcessLookup): ProcessInfo[] {
  const lineage: ProcessInfo[] = [];
  // The first process of macOS is its own parent.
  for (let info = lookUp(pid); info && !lineage.some((seen) => seen.pid === info?.pid); info = lookUp(info.parent)) {
    lineage.push(info);
  }
  return lineage;
}

/** This process, and those that started it. */
export async function callers(context: Context): Promise<Set<number>> {
  return new Set(lineageOf(process.pid, await processLookup(context)).map(({ pid }) => pid));
}

interface Marks {
  pid: number;
  marks: string[];
}

const marksIn = (environment = ""): string[] =>
  environment.split(`${MARKS}=`)[1]?.split(/[\0 ]/, 1)[0]?.split(",") ?? [];

const marksFromProc = (pid: number): Marks => ({
  pid,
  marks: marksIn(orUndefined(() => readFileSync(`/proc/${pid}/environ`, "utf8"))),
});

const marksOfAll = sharedLook(async (context: Context): Promise<Marks[]> => {
  if (hasProc()) return procIds().map(marksFromProc);
  const table = parsePs((await ask("ps", ["-axwwE", ...PS_COLUMNS], context)).stdout);
  return table.map(({ pid, command }) => ({ pid, marks: marksIn(command.join(" ")) }));
});

/** The processes whose environment holds `mark`. macOS shows no environment for its own programs, such as `sh`. */
export async function markedProcesses(mark: string, context: Context, among?: number[]): Promise<number[]> {
  const all = among && hasProc() ? among.map(marksFromProc) : await marksOfAll(context);
  return all.filter(({ marks }) => marks.includes(mark)).map(({ pid }) => pid);
}

/** Looks once at every process that this user may see. The result gives those whose working directory is in a path. */
export const processesByDirectory: (context: Context) => Promise<(path: string) => number[]> =
  sharedLook(readWorkingDirectories);

async function readWorkingDirectories(context: Context): Promise<(path: string) => number[]> {
  const within = (all: { pid: number; cwd: string }[], path: string): number[] =>
    all.filter(({ cwd }) => isWithin(cwd, path)).map(({ pid }) => pid);
  if (hasProc()) {
    const all = procIds().map((pid) => ({ pid, cwd: orUndefined(() => readlinkSync(`/proc/${pid}/cwd`)) ?? "" }));
    return (path) => within(all, path);
  }
  const all = (await openFiles(["-d", "cwd"], context)).map(({ pid, n = "" }) => ({ pid, cwd: lsofSpelling(n) }));
  // macOS opens a path in any case and any composition of its accents, and lsof gives the one that is on the disk.
  return (path) => within(all, lsofSpelling(realPathIfReadable(path)));
}

/**
 * Whether a process that this user may see has a path open, or anything below it. Linux only: `lsof` takes seconds to
 * list every open file.
 */
export function isSeenOpen(path: string): boolean {
  if (!hasProc()) return false;
  const real = realPathIfReadable(path);
  return procIds().some((pid) => {
    const descriptors = orUndefined(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
    const links = ["cwd", ...descriptors.map((descriptor) => `fd/${descriptor}`)];
    return links.some((link) => isWithin(orUndefined(() => readlinkSync(`/proc/${pid}/${link}`)) ?? "", real));
  });
}
