import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../base/events.js";
import { exec, sendSignal } from "../base/subprocess.js";

export interface ProcessInfo {
  pid: number;
  parent: number;
  name: string;
  /** Clock ticks from boot to its start, which tell it from a later process with the same id. Linux only. */
  started?: string | undefined;
}

/** Holds the marks of the jobs a process descends from. Unlike a process group, it survives `setsid` and orphaning. */
export const MARKS = "COPPICE_JOBS";

const hasProc = (): boolean => existsSync("/proc/self/stat");

/** A process may end at any moment, or belong to another user. */
function peek<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Kernel threads, which are most of the table on a quiet machine, have no files and no environment. */
function procIds(): number[] {
  const isKernel = peek(() => readFileSync("/proc/2/stat", "utf8"))?.startsWith("2 (kthreadd) S 0 ");
  const threads = new Set(isKernel ? peek(() => readFileSync("/proc/2/task/2/children", "utf8").split(" ")) : []);
  return readdirSync("/proc")
    .filter((name) => !threads.has(name))
    .map(Number)
    .filter(Number.isInteger);
}

function fromProc(pid: number): ProcessInfo | undefined {
  const stat = peek(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (!stat) return undefined;
  const close = stat.lastIndexOf(")");
  const fields = stat.slice(close + 2).split(" ");
  if (fields[0] === "Z") return undefined;
  return { pid, parent: Number(fields[1]), name: stat.slice(stat.indexOf("(") + 1, close), started: fields[19] };
}

async function fromPs(args: string[], context: Context): Promise<(ProcessInfo & { line: string })[]> {
  const { stdout } = await exec("ps", [...args, "-o", "pid=,ppid=,stat=,command="], { cwd: "/", context });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +[^Z\s]\S* +(\S+).*$/gm)].map(([line, pid, parent, program = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: basename(program),
    line,
  }));
}

/** Undefined if no such process lives. */
export async function findProcess(pid: number, context: Context): Promise<ProcessInfo | undefined> {
  return hasProc() ? fromProc(pid) : (await fromPs(["-p", String(pid)], context))[0];
}

/** The processes whose environment holds `mark`. */
export async function markedProcesses(mark: string, context: Context, among?: number[]): Promise<number[]> {
  const marked = (environment: string | undefined): boolean =>
    environment?.split(`${MARKS}=`)[1]?.split(/[\0 ]/, 1)[0]?.split(",").includes(mark) ?? false;
  if (hasProc())
    return (among ?? procIds()).filter((pid) => marked(peek(() => readFileSync(`/proc/${pid}/environ`, "latin1"))));
  return (await fromPs(["-axwwE"], context)).filter(({ line }) => marked(line)).map(({ pid }) => pid);
}

/** The working directory of every process that this user may look at. */
export async function workingDirectories(context: Context): Promise<Map<number, string>> {
  if (hasProc()) {
    return new Map(procIds().map((pid) => [pid, peek(() => readlinkSync(`/proc/${pid}/cwd`)) ?? ""]));
  }
  const { stdout, stderr } = await exec("lsof", ["-w", "-d", "cwd", "-F0pn"], { cwd: "/", context });
  const found = [...stdout.matchAll(/(?:^|\n)p(\d+)\0\n(?:[^n][^\0]*\0)*n([^\0]*)\0/g)];
  if (found.length === 0) throw new Error(`lsof listed no process: ${stderr.trim()}`);
  return new Map(found.map(([, pid, path = ""]) => [Number(pid), path]));
}

/** This process, those that started it, and those that read its output through a pipe. */
export async function callers(candidates: readonly number[], context: Context): Promise<Set<number>> {
  const found = new Set([process.pid]);
  for (let pid = process.ppid; pid > 0 && !found.has(pid); pid = (await findProcess(pid, context))?.parent ?? 0) {
    found.add(pid);
  }
  const stream = (pid: number, fd: number): string => peek(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? "";
  const writers = [process.pid];
  for (const writer of writers) {
    const pipes = [stream(writer, 1), stream(writer, 2)].filter((name) => name.startsWith("pipe:"));
    const readers = candidates.filter((pid) => !writers.includes(pid) && pipes.includes(stream(pid, 0)));
    writers.push(...readers);
  }
  return new Set([...found, ...writers]);
}

async function withDescendants(roots: readonly number[], context: Context): Promise<number[]> {
  if (roots.length === 0) return [];
  const table = hasProc() ? procIds().flatMap((pid) => fromProc(pid) ?? []) : await fromPs(["-ax"], context);
  const family = new Set(table.filter(({ pid }) => roots.includes(pid)).map(({ pid }) => pid));
  for (const member of family) for (const { pid, parent } of table) if (parent === member) family.add(pid);
  family.delete(process.pid);
  return [...family];
}

/** Ends every process that carries `mark`, with its descendants: politely for a second, then by force. */
export async function endMarked(mark: string, context: Context): Promise<void> {
  const asked = new Set<number>();
  const began = Date.now();
  let alive: number[] = [];
  while (Date.now() - began < 3000) {
    alive = await withDescendants([...alive, ...(await markedProcesses(mark, context))], context);
    if (alive.length === 0) return;
    for (const pid of alive) {
      if (Date.now() - began > 1000) sendSignal(pid, "SIGKILL");
      else if (!asked.has(pid)) sendSignal(pid, "SIGTERM");
      asked.add(pid);
    }
    await sleep(20);
  }
}
