import type { Agent } from "../../agents/choose.js";
import { lastLines, oneLine } from "../../agents/lines.js";
import { CoppiceError, toCoppiceError } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { exactDuration } from "../../base/units.js";
import { runAgent } from "../../exec/agent.js";
import { takeLateCommits } from "../../exec/confine/exchange.js";
import { endMarked } from "../../exec/processes.js";
import { runCode } from "../../exec/run-code.js";
import type { Target, WorktreeLocation } from "../../exec/target.js";
import { branchRef, resolveCommit, updateRefs } from "../../git/refs.js";
import type { Worktree } from "../../git/worktrees.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import { holderOf } from "../../repo/find-worktree.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { STARTING_LOCK_REASON } from "../../safety/facts/users.js";
import { setUpWorktree } from "../../setup/setup.js";
import { findSetupProblem, withSetupNotice } from "../../setup/state.js";
import { withConfinement } from "../../worktree/begin-confinement.js";
import { directoryFor, ensureWorktree } from "../../worktree/ensure.js";
import { removeWorktree } from "../../worktree/remove.js";
import { withTeardownDeadline } from "../../worktree/teardown-deadline.js";
import { MainCheckoutWatch } from "../checks/main-checkout.js";
import type { AgentChooser } from "../job-agents.js";
import { forAttempt } from "../logs/labels.js";
import { noteSetupOutput } from "./capture.js";
import { type CollectHooks, collect } from "./collect.js";
import { watchEdits } from "./edits.js";
import type { AttemptHooks, AttemptResult, Executor, Job, OpenJob, Outcome } from "./job.js";
import { readTag, writeTag } from "./job-files.js";
import { withVerdict } from "./verdict.js";

export interface LocalOptions {
  agentOf: AgentChooser;
  slots: number;
  warm?: boolean | undefined;
  /** The job can be taken up again, so an interrupt need not wait for a slow teardown. */
  resumable?: boolean | undefined;
}

export const STOPPED: Outcome = { ended: "aborted", message: "It was stopped.", tail: "", usage: {} };

async function runShell(
  project: Project,
  target: Target,
  command: string,
  timeoutMs: number | undefined,
): Promise<Outcome> {
  const { code, ended, tail } = await runCode(project, target, "task", command, { timeoutMs });
  if (ended === "aborted") return { ...STOPPED, tail };
  if (ended === "timeout")
    return { ended, message: `It timed out after ${exactDuration(timeoutMs ?? 0)}.`, tail, usage: {} };
  const last = oneLine(lastLines(tail, 1)[0] ?? "", 300);
  const message = `Its command exited with ${code}${last ? `: ${last}` : "."}`;
  return { ended: code === 0 ? "done" : "failed", message, tail, usage: {} };
}

async function setUpAndWork(
  project: Project,
  location: WorktreeLocation,
  job: Job,
  hooks: AttemptHooks,
  options: LocalOptions,
): Promise<Outcome> {
  const { log, onActivity } = hooks;
  const { base, timeoutMs } = job;
  const target: Target = {
    ...location,
    base,
    log,
    mark: job.id,
    task: { id: job.taskId, title: job.title, role: job.role },
  };
  writeTag(location.gitDir, { job: job.id, preparing: true });
  const setup = await setUpWorktree(project, target, { warm: options.warm });
  if (setup?.status !== "none") await noteSetupOutput(project, location);
  writeTag(location.gitDir, { job: job.id });
  const workEnded = new AbortController();
  const watching = watchEdits(placeOf(project, location), job.from, workEnded.signal, hooks.onEdits);
  try {
    if ("command" in job.work) return await runShell(project, target, job.work.command, timeoutMs);
    let agent: Agent;
    try {
      agent = options.agentOf(job);
    } catch (error) {
      const { message, hint } = toCoppiceError(error);
      return { ended: "missing", message, hint, tail: "", usage: {} };
    }
    const prompt = withSetupNotice(job.work.prompt, await findSetupProblem(project, location));
    const silence = hooks.onWarning && { limitMs: project.config.run.warnSilentAfter, warn: hooks.onWarning };
    const work = (): Promise<Outcome> => runAgent(project, target, agent, { prompt, timeoutMs, onActivity, silence });
    return await (job.role === "review" ? withVerdict(location.path, work) : work());
  } finally {
    workEnded.abort();
    await watching;
  }
}

/** Removes a worktree that an earlier attempt had to leave, so that this one starts clean. */
export async function vacate(project: Project, branch: string): Promise<void> {
  const holder = holderOf(await listWorktrees(project), branch);
  const { worktree } = holder
    ? await removeWorktree(project, holder, { work: "save", branches: "keep", routine: true })
    : {};
  if (worktree?.action !== "preserved" && worktree?.reason !== "main-checkout") return;
  throw new CoppiceError(
    "preserved",
    `${worktree.path} is in the way: ${worktree.detail}`,
    worktree.hint ?? "coppice list",
  );
}

/** Only jobs' worktrees have tags, so one with a damaged tag is this job's if it has the job's branch or directory. */
function belongsTo(project: Project, worktree: Worktree, job: OpenJob): boolean {
  const tag = readTag(worktree.gitDir);
  if (!isUnknown(tag)) return tag?.job === job.id;
  return worktree.branch === job.branch || worktree.path === directoryFor(project, job.branch);
}

/** Ends the processes of a job whose coppice was killed, and commits what they left. */
export async function salvage(
  project: Project,
  job: OpenJob,
  outcome: Outcome = STOPPED,
  hooks?: CollectHooks,
): Promise<AttemptResult> {
  await endMarked(project, job.id);
  const worktrees = await listWorktrees(project);
  const location = worktrees.find((worktree) => belongsTo(project, worktree, job));
  if (location) await takeLateCommits(uninterruptible(project), location);
  if (location) return collect(project, location, job, outcome, false, hooks);
  // A worktree that was set up and has no tag is one that the user has started since.
  const holder = holderOf(worktrees, job.branch);
  if (holder && isHalfMade(holder)) await vacate(project, job.branch);
  return { ...outcome, commit: (await resolveCommit(project, branchRef(job.branch))) ?? job.from };
}

const isHalfMade = ({ gitDir, lock }: Worktree): boolean =>
  lock === STARTING_LOCK_REASON || assumedRecord(gitDir).ready === false;

/** `forRemovals` is the project with a signal that lets a removal outlast a stop. */
async function attemptHere(
  given: Project,
  forRemovals: Project,
  job: Job,
  hooks: AttemptHooks,
  options: LocalOptions,
): Promise<AttemptResult> {
  if (hooks.resumed) return salvage(forRemovals, job, hooks.resumed.outcome, hooks);
  const confining = job.confine ? await withConfinement(given, true) : given;
  const project = { ...confining, context: { ...given.context, signal: hooks.signal } };
  const unlessStopped = (error: unknown): undefined => {
    if (!hooks.signal.aborted) throw error;
  };
  await vacate(forRemovals, job.branch);
  // A resolve or a fix builds on the branch. A retry resets it, which keeps the failed attempt restorable.
  if (job.role !== "task") await updateRefs(given, [{ ref: branchRef(job.branch), to: job.from }], job.role);
  const origin = (): { commit: string; settings: Record<string, string> } => ({ commit: job.from, settings: {} });
  const request = { branch: job.branch, naming: "owned", origin, reset: true, warm: options.warm } as const;
  const location = await ensureWorktree(project, request).catch(unlessStopped);
  if (!location) return { ...STOPPED, commit: job.from };
  try {
    const outcome = (await setUpAndWork(project, location, job, hooks, options).catch(unlessStopped)) ?? STOPPED;
    hooks.onEnded(outcome);
    return await collect(forRemovals, location, job, outcome, true, hooks);
  } finally {
    location.lease.release();
  }
}

/** Runs each attempt in a worktree of its own, which lives only as long as the attempt. */
export function localExecutor(project: Project, options: LocalOptions): Executor {
  const forRemovals = options.resumable ? withTeardownDeadline(project) : uninterruptible(project);
  const watch = new MainCheckoutWatch(uninterruptible(project));
  return {
    capacity: () => options.slots,
    attempt: (job, hooks) => {
      const own = (shared: Project): Project => forAttempt(shared, job.taskId, hooks);
      return watch.around(job, () => attemptHere(own(project), own(forRemovals), job, hooks, options));
    },
    lateWarnings: () => watch.lastLook(),
    close: () => Promise.resolve(),
  };
}
