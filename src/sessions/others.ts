// The agents that coppice did not open and that have not reported: a Claude, which publishes its state wherever it runs,
// and any other known agent, of which only its process is seen.

import { dirname, join } from "node:path";
import { isAgentProgram } from "../agents/choose.js";
import type { RunningClaude } from "../agents/sessions/claude-files.js";
import { claudeHome, observeClaude, runningClaudes } from "../agents/sessions/claude-files.js";
import { orUndefined } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { readText } from "../base/files.js";
import { isWithin } from "../base/paths.js";
import { hasProc } from "../base/process-sources.js";
import type { ProcessInfo } from "../base/processes.js";
import { lineageOf, processLookup, START_ERROR_MS } from "../base/processes.js";
import { programLine } from "../base/programs.js";
import { SECOND } from "../base/units.js";
import { answers } from "../exec/processes.js";
import type { StoredStatus } from "./store.js";

/** An agent, and the ids of its process and of those above it. */
export interface OtherAgent {
  status: StoredStatus;
  lineage: number[];
}

/** Where looking at a process means running `ps`, an answer is kept this long, while its id stays in use. */
const CHECK_AGAIN_AFTER = 30 * SECOND;

const checked = new Map<string, { at: number; lineage: number[] }>();

const wrote = (info: ProcessInfo, { procStart, startedAt }: RunningClaude): boolean =>
  info.started && procStart ? info.started === procStart : info.startedAt <= startedAt + START_ERROR_MS;

/** Empty if the Claude that wrote the record has ended, even if another process has its id now. */
async function lineageOfClaude(claude: RunningClaude, context: Context): Promise<number[]> {
  if (!answers(claude.pid)) return [];
  const key = `${claude.pid} ${claude.startedAt}`;
  const earlier = checked.get(key);
  if (earlier && !hasProc() && Date.now() - earlier.at < CHECK_AGAIN_AFTER) return earlier.lineage;
  const found = lineageOf(claude.pid, await processLookup(context));
  const lineage = found[0] && wrote(found[0], claude) ? found.map(({ pid }) => pid) : [];
  checked.set(key, { at: Date.now(), lineage });
  return lineage;
}

/** Which of the checkouts a directory is in. It is in none if a linked worktree that is not among them lies between. */
function checkoutOf(directory: string, paths: readonly string[]): string | undefined {
  if (paths.includes(directory)) return directory;
  if (!paths.some((path) => isWithin(directory, path))) return undefined;
  const isLinked = orUndefined(() => readText(join(directory, ".git")))?.includes("/worktrees/");
  return isLinked ? undefined : checkoutOf(dirname(directory), paths);
}

/** Every running Claude that works in one of the checkouts, with the path of that one. */
export async function claudesIn(
  paths: readonly string[],
  context: Context,
): Promise<(OtherAgent & { path: string })[]> {
  const home = claudeHome();
  const agents = [];
  for (const claude of runningClaudes(home)) {
    const path = checkoutOf(claude.cwd, paths);
    const lineage = path === undefined ? [] : await lineageOfClaude(claude, context);
    if (path === undefined || lineage.length === 0) continue;
    agents.push({
      path,
      lineage,
      // This reads its conversation, which is needless for a Claude that turns out to be coppice's own.
      get status(): StoredStatus {
        const { state = "unknown", message, approval } = observeClaude(home, claude) ?? {};
        return { name: "claude", pid: claude.pid, birth: "", state, since: claude.changedAt, message, approval };
      },
    });
  }
  return agents;
}

/** For each list of processes, the known agents among them. Of an agent and its own helpers, only the topmost counts. */
export async function agentsAmong(
  users: readonly (readonly { pid: number }[])[],
  context: Context,
): Promise<OtherAgent[][]> {
  if (users.flat().length === 0) return [];
  const lookUp = await processLookup(context);
  return users.map((processes) => {
    const agents = processes.flatMap(({ pid }): OtherAgent[] => {
      const info = lookUp(pid);
      const name = info && programLine(info).split(" ")[0];
      if (!info || !name || !isAgentProgram(name)) return [];
      const status: StoredStatus = {
        name,
        pid,
        birth: info.birth,
        state: "unknown",
        since: Math.round(info.startedAt),
      };
      return [{ status, lineage: lineageOf(pid, lookUp).map((above) => above.pid) }];
    });
    return agents.filter(({ lineage }) => !agents.some(({ status }) => lineage.indexOf(status.pid) > 0));
  });
}
