import { join } from "node:path";
import type { Agent } from "../agents/choose.js";
import { runAgent } from "../agents/run.js";
import { type ScriptSite, scriptEnvironment } from "../apply/environment.js";
import { link } from "../apply/repair.js";
import { branchRef, resolveCommit, updateRefs } from "../git/refs.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import { pausedOperation } from "../inspect/paused.js";
import { type Project, uninterruptible } from "../inspect/project.js";
import { holderOf } from "../inspect/start.js";
import { tearDown } from "../lifecycle/clearing.js";
import { ensureWorktree } from "../lifecycle/ensure.js";
import { furnish } from "../lifecycle/furnish.js";
import { CoppiceError } from "../model/errors.js";
import { warn } from "../model/events.js";
import { formatDuration } from "../model/units.js";
import { readDocument, writeDocument } from "../state/stored.js";
import { exists } from "../system/files.js";
import { runJob } from "../system/job.js";
import { endMarked } from "../system/processes.js";
import type { AttemptHooks, AttemptResult, Executor, Job, Outcome } from "./attempt.js";
import { capture, noteBaseline } from "./capture.js";
import { watchEdits } from "./edits.js";

export interface LocalOptions {
  agent: Agent | undefined;
  slots: number;
  warm?: boolean | undefined;
}

export const STOPPED: Outcome = { ended: "aborted", message: "It was stopped.", tail: "", usage: {} };

/** Ties a worktree to its job, since the agent may leave it on any branch or none. */
const tagFile = (gitDir: string): string => join(gitDir, "coppice-job.json");

async function runShell(command: string, job: Job, options: Parameters<typeof runJob>[1]): Promise<Outcome> {
  const { code, ended, tail } = await runJob(command, { ...options, reap: true });
  if (ended === "aborted") return { ...STOPPED, tail };
  if (ended === "timeout")
    return { ended, message: `It timed out after ${formatDuration(job.timeoutMs ?? 0)}.`, tail, usage: {} };
  return { ended: code === 0 ? "done" : "failed", message: `Its command exited with ${code}.`, tail, usage: {} };
}

async function work(
  project: Project,
  site: ScriptSite,
  job: Job,
  hooks: AttemptHooks,
  options: LocalOptions,
): Promise<Outcome> {
  const { log, signal, onActivity } = hooks;
  const own = { COPPICE_TASK_ID: job.taskId, COPPICE_TASK_TITLE: job.title, COPPICE_ROLE: job.role };
  const setup = await furnish(project, site, { base: job.base, warm: options.warm, env: own, log, mark: job.id });
  if (setup?.status !== "none") await noteBaseline(project, site);
  const env = { ...(await scriptEnvironment(project, site, job.base)), ...own };
  const call = { cwd: site.path, context: project.context, env, log, signal, timeoutMs: job.timeoutMs, mark: job.id };
  writeDocument(tagFile(site.gitDir), { job: job.id });
  const over = new AbortController();
  const watching = watchEdits(placeOf(project, site), job.from, over.signal, hooks.onEdits);
  try {
    if ("command" in job.work) return await runShell(job.work.command, job, call);
    if (options.agent) return await runAgent(options.agent, { ...call, prompt: job.work.prompt, onActivity });
    return {
      ended: "missing",
      message: "No agent is set up here.",
      hint: "Name one with --agent or --agent-command.",
      tail: "",
      usage: {},
    };
  } finally {
    over.abort();
    await watching;
  }
}

/** Commits what the attempt left, and removes its worktree. Ignored files that exist nowhere else are saved. */
async function collect(
  project: Project,
  site: ScriptSite,
  job: Job,
  ending: Outcome,
  leaseHeld: boolean,
): Promise<AttemptResult> {
  if (exists(site.path) && !exists(join(site.path, ".git"))) link(site.path, site.gitDir);
  const paused = pausedOperation(site.gitDir);
  const outcome: Outcome =
    paused && ending.ended === "done"
      ? { ...ending, ended: "failed", message: `It left a ${paused} half-done.` }
      : ending;
  const { commit, superseded } = exists(site.path)
    ? await capture(project, site, job)
    : { commit: job.from, superseded: [] };
  if (job.keepIfFailed && (outcome.ended === "failed" || outcome.ended === "timeout")) return { ...outcome, commit };
  const held = [job.from, commit, ...superseded];
  const { worktree } = await tearDown(project, site, {
    work: "save",
    branches: "keep",
    routine: true,
    held,
    leaseHeld,
  });
  if (worktree.action === "preserved")
    warn(project.context, `Left ${site.path} in place: ${worktree.detail}`, worktree.hint);
  return { ...outcome, commit };
}

/** Removes a worktree that an earlier attempt had to leave, so that this one starts clean. */
export async function vacate(project: Project, branch: string): Promise<void> {
  const holder = holderOf(await listWorktrees(project), branch);
  const { worktree } = holder ? await tearDown(project, holder, { work: "save", branches: "keep", routine: true }) : {};
  if (worktree?.action !== "preserved" && worktree?.reason !== "main-checkout") return;
  throw new CoppiceError(
    "preserved",
    `${worktree.path} is in the way: ${worktree.detail}`,
    worktree.hint ?? "coppice list",
  );
}

/** Ends the processes of a job whose coppice was killed, and commits what they left. */
export async function salvage(project: Project, job: Job, outcome: Outcome = STOPPED): Promise<AttemptResult> {
  await endMarked(job.id, project.context);
  const site = (await listWorktrees(project)).find(
    ({ gitDir }) => readDocument<{ job: string }>(tagFile(gitDir))?.job === job.id,
  );
  if (site) return collect(project, site, job, outcome, false);
  await vacate(project, job.branch);
  return { ...outcome, commit: (await resolveCommit(project, branchRef(job.branch))) ?? job.from };
}

async function attemptHere(
  given: Project,
  job: Job,
  hooks: AttemptHooks,
  options: LocalOptions,
): Promise<AttemptResult> {
  const steady = uninterruptible(given);
  if (hooks.resumed) return salvage(steady, job, hooks.resumed.outcome);
  const project = { ...given, context: { ...given.context, signal: hooks.signal } };
  const unlessStopped = (error: unknown): undefined => {
    if (!hooks.signal.aborted) throw error;
  };
  await vacate(steady, job.branch);
  // A resolve or a fix builds on the branch. A retry resets it, which keeps the failed attempt restorable.
  if (job.role !== "task") await updateRefs(steady, [{ ref: branchRef(job.branch), to: job.from }], job.role);
  const origin = (): { commit: string; settings: Record<string, string> } => ({ commit: job.from, settings: {} });
  const site = await ensureWorktree(project, { branch: job.branch, naming: "owned", origin, reset: true }).catch(
    unlessStopped,
  );
  if (!site) return { ...STOPPED, commit: job.from };
  try {
    const outcome = (await work(project, site, job, hooks, options).catch(unlessStopped)) ?? STOPPED;
    hooks.onEnded(outcome);
    return await collect(steady, site, job, outcome, true);
  } finally {
    site.lease.release();
  }
}

/** Runs each attempt in a worktree of its own, which lives only as long as the attempt. */
export function localExecutor(project: Project, options: LocalOptions): Executor {
  return {
    capacity: () => options.slots,
    attempt: (job, hooks) => attemptHere(project, job, hooks, options),
    close: () => Promise.resolve(),
  };
}
