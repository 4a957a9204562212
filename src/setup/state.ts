// Remembers how a worktree's setup ended and what it worked from, and tells from that whether it must run again.

import { coppiceCommand } from "../base/command-line.js";
import { exists } from "../base/files.js";
import { isLocked } from "../base/lock.js";
import { printable, shortHash, someOf } from "../base/text.js";
import type { WorktreeLocation } from "../exec/target.js";
import { mayRun } from "../exec/trust.js";
import { setupScript } from "../repo/config/scripts.js";
import { leaseLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { assumedRecord, type SetupRecord, updateRecord } from "../repo/worktree-record.js";
import { detectSetup } from "./install/detect.js";
import type { SetupReport } from "./run-setup.js";
import { changedSources, readSources } from "./sources.js";

/** Why a worktree's setup has to run again. */
export interface SetupProblem {
  /** `pending` was put off on purpose: by `--no-setup`, a restore or a trim. */
  state: "failed" | "interrupted" | "outdated" | "pending";
  /** A clause that begins with "setup", such as "setup is outdated: uv.lock has changed". */
  reason: string;
  /** The output of a failed setup, while its file exists. */
  log: string | null;
}

/** Stands for the command in a record. Detected installs have none: they follow from the sources. */
function commandHash({ mainCheckout, config }: Project, worktree: string): string | undefined {
  const script = setupScript(mainCheckout, config, worktree);
  return script && shortHash(script.command);
}

/** The project's own command may have made something from these, such as a database. */
function envHash({ config }: Project): string | undefined {
  const entries = Object.entries(config.env).sort();
  return entries.length > 0 ? shortHash(JSON.stringify(entries)) : undefined;
}

/** Call it before setup changes anything, so that a kill leaves a sign. */
export function recordSetupBegun(project: Project, { path, gitDir }: WorktreeLocation): void {
  const { setup = { path, root: project.mainCheckout, sources: [] } } = assumedRecord(gitDir);
  updateRecord(gitDir, { setup: { ...setup, status: "running" } });
}

/** The sources are read after setup, since a script such as `npm install` may update its own lockfile. */
export async function recordSetupEnded(
  project: Project,
  { path, gitDir }: WorktreeLocation,
  { status, problem, log }: Pick<SetupReport, "status" | "problem" | "log">,
): Promise<void> {
  const { mainCheckout: root, config, context } = project;
  const sources = await readSources({ gitDir, workTree: path, context }, setupScript(root, config, path)?.command);
  const command = commandHash(project, path);
  const env = command && envHash(project);
  const setup = { status, problem, log: log ?? undefined, path, root, command, env, sources, endedAt: Date.now() };
  updateRecord(gitDir, { ready: true, needsSetup: false, setup });
}

/**
 * For a worktree from a release that kept no record of setup. Its setup is taken to be sound, and is watched from now
 * on. When it ended is not known, so any file that a script names may have been edited since.
 */
export async function recordEarlierSetup(project: Project, worktree: WorktreeLocation): Promise<void> {
  await recordSetupEnded(project, worktree, { status: "ok", log: null });
  const { setup } = assumedRecord(worktree.gitDir);
  if (setup) updateRecord(worktree.gitDir, { setup: { ...setup, endedAt: undefined } });
}

async function whyOutdated(project: Project, path: string, last: SetupRecord): Promise<string | undefined> {
  if (last.status !== "none" && last.root !== project.mainCheckout) return "the repository has moved";
  if (last.status !== "none" && last.path !== path) return "the worktree has moved";
  if (last.command !== commandHash(project, path)) return "its command has changed";
  if (last.command && last.env !== envHash(project)) return "[env] has changed";
  const changed = await changedSources(path, last.sources);
  return changed.length > 0 ? `${someOf(changed)} ${changed.length > 1 ? "have" : "has"} changed` : undefined;
}

function hasSetup({ mainCheckout, config }: Project, path: string): boolean {
  if (setupScript(mainCheckout, config, path)) return true;
  return config.setup === undefined && detectSetup(path).length > 0;
}

async function problemInRecord(
  project: Project,
  { path, gitDir }: WorktreeLocation,
  leaseHeld: boolean,
): Promise<SetupProblem | undefined> {
  const { ready, needsSetup, setup } = assumedRecord(gitDir);
  if (ready === false || setup?.status === "running") {
    const isRunning = !leaseHeld && (await isLocked(leaseLock(project, path)));
    return isRunning ? undefined : { state: "interrupted", reason: "setup was interrupted", log: null };
  }
  if (setup?.status === "failed") {
    const log = setup.log && exists(setup.log) ? setup.log : null;
    return { state: "failed", reason: `setup failed: ${setup.problem}`, log };
  }
  if (needsSetup) return { state: "pending", reason: "setup has yet to run", log: null };
  const why = setup && (await whyOutdated(project, path, setup));
  return why ? { state: "outdated", reason: `setup is outdated: ${why}`, log: null } : undefined;
}

/**
 * Whether a worktree's setup failed, was interrupted or put off, or is outdated. Undefined if it is sound or still
 * running, if there is nothing to run, if the code is a fork's, or if coppice has no record of a setup there. It starts
 * no process and changes nothing. `leaseHeld` says that the caller holds the worktree's lease.
 */
export async function findSetupProblem(
  project: Project,
  worktree: WorktreeLocation,
  { leaseHeld = false }: { leaseHeld?: boolean } = {},
): Promise<SetupProblem | undefined> {
  if (!mayRun(project, worktree, "setup")) return undefined;
  const problem = await problemInRecord(project, worktree, leaseHeld);
  return problem && hasSetup(project, worktree.path) ? problem : undefined;
}

/** What an agent is told before it works in the worktree. With a branch, it learns how to run setup again. */
export function noticeForAgent({ reason, log }: SetupProblem, branch?: string): string {
  const sentences = [
    `Note from coppice: this worktree's ${reason}.`,
    "Dependencies or generated files may be missing or stale, so a failing build or test may not be the code's fault.",
    log && `Setup's output is in ${log}.`,
    branch && `To run setup again: ${coppiceCommand(["start", branch])}`,
  ];
  return printable(sentences.filter(Boolean).join(" "));
}

/** The prompt, with the notice after it. An empty prompt stays empty, since it would set the agent to work. */
export function withSetupNotice(prompt: string, problem: SetupProblem | undefined, branch?: string): string {
  return problem && prompt.trim() ? `${prompt}\n\n${noticeForAgent(problem, branch)}` : prompt;
}
