// Reads the state of worktrees' services. A record only says which process to look for: a service runs while that
// process lives, so one that was killed, or lost in a reboot, is never shown as running. Reading takes no lock, and
// looks at no process unless some worktree has a service.

import type { Context } from "../../base/events.js";
import type { Fact } from "../../base/fact.js";
import { isUnknown } from "../../base/fact.js";
import { lineageOf, markedProcesses, processTable } from "../../base/processes.js";
import { isSharedDaemon } from "../../base/programs.js";
import { someOf } from "../../base/text.js";
import type { Listener } from "./listening.js";
import { listenersAmong } from "./listening.js";
import { lastOutput } from "./output.js";
import type { Service, StoredProcess } from "./store.js";
import { ANY_SERVICE, readService, recordedNames, serviceMark } from "./store.js";

export interface ServiceStatus {
  name: string;
  state: "running" | "exited";
  /** The TCP ports on which its processes listen, the lowest first. */
  ports: number[];
  /** The same as URLs, such as `http://localhost:20010`. */
  addresses: string[];
  /** Its live processes, with the one that hosts it. */
  pids: number[];
  /** Null while it runs, and if it was ended from outside, as by a reboot. */
  exitCode: number | null;
  /** Once it has exited, the last lines that it printed. */
  output: string | null;
}

interface Recorded {
  gitDir: string;
  name: string;
  service: Fact<Service>;
}

/** A record that its host has not completed belongs to an `up` that is under way, or was killed. */
function recordedIn(gitDir: string): Recorded[] {
  return recordedNames(gitDir).flatMap((name) => {
    const service = readService(gitDir, name);
    return service && (isUnknown(service) || service.started) ? { gitDir, name, service } : [];
  });
}

/** Looks once at all processes. The result tells whether a service runs, and which of them are its own. */
async function processFinder(context: Context): Promise<(one: Recorded) => Promise<{ runs: boolean; pids: number[] }>> {
  const [all, ofServices] = await Promise.all([processTable(context), markedProcesses(ANY_SERVICE, context)]);
  const table = new Map(all.map((info) => [info.pid, info]));
  const lineages = all.map(({ pid }) => lineageOf(pid, (id) => table.get(id)));
  const lives = ({ pid, birth }: StoredProcess): boolean => table.get(pid)?.birth === birth;
  return async ({ gitDir, name, service }) => {
    const started = isUnknown(service) ? undefined : service.started;
    const recorded = (started ? [started.host, started.program] : []).filter(lives).map(({ pid }) => pid);
    const marked = await markedProcesses(serviceMark(gitDir, name), context, ofServices);
    // To `ps`, a tmux server seems marked, since it keeps the command line that opened its first pane.
    const others = all.filter((info) => marked.includes(info.pid) && !isSharedDaemon(info));
    const roots = new Set([...recorded, ...others.map(({ pid }) => pid)]);
    const pids = lineages.flatMap((lineage) => {
      const own = lineage.slice(0, lineage.findLastIndex(({ pid, group }) => roots.has(pid) || roots.has(group)) + 1);
      return own[0] && !own.some(isSharedDaemon) ? own[0].pid : [];
    });
    // With its record damaged, only the mark tells of it.
    return { runs: started ? lives(started.program) : pids.length > 0, pids };
  };
}

function statusOf({ gitDir, name, service }: Recorded, runs: boolean, pids: number[], all: Listener[]): ServiceStatus {
  const listeners = runs ? all.filter(({ pid }) => pids.includes(pid)) : [];
  return {
    name,
    state: runs ? "running" : "exited",
    ports: [...new Set(listeners.map(({ port }) => port))],
    addresses: [...new Set(listeners.map(({ host, port }) => `http://${host}:${port}`))],
    pids,
    exitCode: isUnknown(service) ? null : (service.exitCode ?? null),
    output: runs ? null : lastOutput(gitDir, name),
  };
}

/** For each worktree, the services that were started there and not stopped, by name. */
export async function servicesIn(
  worktrees: readonly { gitDir: string }[],
  context: Context,
): Promise<ServiceStatus[][]> {
  const recorded = worktrees.flatMap(({ gitDir }) => recordedIn(gitDir));
  if (recorded.length === 0) return worktrees.map(() => []);
  const find = await processFinder(context);
  const found = await Promise.all(recorded.map(async (one) => ({ one, ...(await find(one)) })));
  const running = found.flatMap(({ runs, pids }) => (runs ? pids : []));
  const listeners = await listenersAmong(running, context);
  return worktrees.map(({ gitDir }) =>
    found.filter(({ one }) => one.gitDir === gitDir).map(({ one, runs, pids }) => statusOf(one, runs, pids, listeners)),
  );
}

export async function servicesOf(worktree: { gitDir: string }, context: Context): Promise<ServiceStatus[]> {
  return (await servicesIn([worktree], context)).flat();
}

export const isRunning = ({ state }: ServiceStatus): boolean => state === "running";

/** A clause about a worktree, such as "its service is running: web". Undefined if none runs. */
export function describeRunning(services: readonly ServiceStatus[]): string | undefined {
  const names = services.filter(isRunning).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return `its ${names.length > 1 ? "services are" : "service is"} running: ${someOf(names)}`;
}

/** A clause such as "web exited with code 1". */
export function describeExit({ name, exitCode }: ServiceStatus): string {
  return exitCode === null ? `${name} was ended` : `${name} exited with code ${exitCode}`;
}
