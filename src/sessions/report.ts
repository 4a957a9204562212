// Records the state that an agent reports of itself. Hooks call this often, so unless the user is to be told, it reads
// only small files and starts no process.

import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { CoppiceError } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { isUnknown } from "../base/fact.js";
import { readText, realPath, statOf } from "../base/files.js";
import { ancestorsOf } from "../base/paths.js";
import { appendReport, REPORTS_VARIABLE } from "../exec/confine/reports.js";
import type { TerminalOptions } from "../exec/terminal.js";
import { linkedMetadata } from "../git/links.js";
import type { StatusChange } from "./change.js";
import { announce, changed, changeStatus, withStateLock } from "./change.js";
import type { HostPlace } from "./place.js";
import type { Reporter } from "./reporter.js";
import { callingAgent } from "./reporter.js";
import type { AgentStatus } from "./status.js";
import { liveSession, lives, shownStatus } from "./status.js";
import type { StoredStatus } from "./store.js";
import { readReport, reportFile, reportFiles, writeReport } from "./store.js";

/** The checkout around a directory. A submodule has no `commondir`, and counts as a part of its superproject. */
function placeAround(directory: string, context: Context): HostPlace | undefined {
  const start = realPath(directory);
  for (const path of [start, ...ancestorsOf(start)]) {
    const own = join(path, ".git");
    if (statOf(own)?.isDirectory()) return { path, gitDir: own, stateDir: join(own, "coppice"), context };
    const gitDir = linkedMetadata(path);
    const common = gitDir && readText(join(gitDir, "commondir"))?.trim();
    if (gitDir && common) return { path, gitDir, stateDir: join(resolve(gitDir, common), "coppice"), context };
  }
  return undefined;
}

/** The worktree of the session that this process belongs to, wherever its agent has gone since. */
async function ownSession(context: Context): Promise<{ place: HostPlace; id: string } | undefined> {
  const { COPPICE_SESSION: id, COPPICE_WORKTREE: worktree } = process.env;
  const place = id && worktree ? placeAround(worktree, context) : undefined;
  return id && place && (await liveSession(place))?.id === id ? { place, id } : undefined;
}

async function forgetExited({ gitDir, context }: HostPlace): Promise<void> {
  for (const file of reportFiles(gitDir)) {
    const stored = readReport(file);
    if (!stored || isUnknown(stored) || !(await lives(stored, context))) rmSync(file, { force: true });
  }
}

async function recordOther(place: HostPlace, agent: Reporter, change: StatusChange): Promise<AgentStatus> {
  const { name, pid, birth } = agent;
  const { before, after } = await withStateLock(place, async () => {
    const stored = readReport(reportFile(place.gitDir, pid));
    const before = !isUnknown(stored) && stored?.birth === birth ? stored : undefined;
    if (!before) await forgetExited(place);
    const first: StoredStatus = { name, pid, birth, state: "unknown", since: Date.now() };
    const after = changed(before ?? first, change);
    writeReport(place.gitDir, after);
    return { before, after };
  });
  await announce(place, before?.state, after);
  return shownStatus(after, false);
}

export async function recordHosted(place: HostPlace, id: string, change: StatusChange): Promise<AgentStatus> {
  const session = await changeStatus(place, id, { ...change, reports: true, starting: undefined, sentAt: undefined });
  if (session?.status) return shownStatus(session.status, true);
  throw new CoppiceError("no-agent", "This agent's session has ended.", "See what runs: coppice list");
}

/** Hands a confined program's report to the coppice outside, which alone knows its name and process. */
function passOut(file: string, change: StatusChange): AgentStatus {
  appendReport(file, change);
  return { ...shownStatus({ name: "", pid: 0, birth: "", since: Date.now(), ...change }, false), pid: null };
}

/** `cwd` names the worktree, and `pid` the agent. By default they are those of the caller. */
export async function recordReport(
  { cwd, pid }: { cwd: string | undefined; pid: number | undefined },
  change: StatusChange,
  context: Context,
): Promise<AgentStatus> {
  const fromConfinement = process.env[REPORTS_VARIABLE];
  if (fromConfinement) return passOut(fromConfinement, change);
  const own = cwd === undefined && pid === undefined ? await ownSession(context) : undefined;
  if (own) return recordHosted(own.place, own.id, change);
  const place = placeAround(cwd ?? ".", context);
  if (!place) {
    const hint = `Name one: coppice -C <worktree> report ${change.state}`;
    throw new CoppiceError("not-a-worktree", `${resolve(cwd ?? ".")} is not in a worktree.`, hint);
  }
  const session = await liveSession(place);
  const agent = await callingAgent(place, pid, session?.status.pid);
  return session?.status.pid === agent.pid
    ? recordHosted(place, session.id, change)
    : recordOther(place, agent, change);
}

/** Records the reports of a confined program that runs in this terminal, for as long as it runs. */
export function reportRecorder(worktree: string, context: Context): TerminalOptions["onReport"] {
  return async (report, pid) => pid && recordReport({ cwd: worktree, pid }, report, context);
}
