import type { Agent } from "../../agents/choose.js";
import { lastLines, oneLine } from "../../agents/lines.js";
import { runAgent } from "../../agents/run.js";
import { type ScriptSite, scriptEnvironment } from "../../apply/environment.js";
import { branchRef, resolveCommit, updateRefs } from "../../git/refs.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { holderOf } from "../../worktree/inspect.js";
import { STARTING } from "../../inspect/users.js";
import { tearDown } from "../../lifecycle/clearing.js";
import { ensureWorktree } from "../../worktree/ensure.js";
import { furnish } from "../../lifecycle/furnish.js";
import { withGrace } from "../../lifecycle/grace.js";
import { CoppiceError } from "../../base/errors.js";
import { formatDuration } from "../../base/units.js";
import type { Worktree } from "../../model/worktree.js";
import { readRecord } from "../../state/record.js";
import { runJob } from "../../exec/supervise.js";
import { endMarked } from "../../system/processes.js";
import type { AttemptHooks, AttemptResult, Executor, Job, OpenJob, Outcome } from "./job.js";
import { noteBaseline } from "../capture.js";
import { collect, readTag, writeTag } from "../collect.js";
import { watchEdits } from "./edits.js";

export interface LocalOptions {
  agent: Agent | undefined;
  slots: number;
  warm?: boolean | undefined;
  /** The job can be taken up again, so an interrupt need not wait for a slow teardown. */
  resumable?: boolean | undefined;
}

export const STOPPED: Outcome = { ended: "aborted", message: "It was stopped.", tail: "", usage: {} };

async function runShell(command: string, job: Job, options: Parameters<typeof runJob>[1]): Promise<Outcome> {
  const { code, ended, tail } = await runJob(command, { ...options, reap: true });
  if (ended === "aborted") return { ...STOPPED, tail };
  if (ended === "timeout")
    return { ended, message: `It timed out after ${formatDuration(job.timeoutMs ?? 0)}.`, tail, usage: {} };
  const last = oneLine(lastLines(tail, 1)[0] ?? "", 300);
  const message = `Its command exited with ${code}${last ? `: ${last}` : "."}`;
  return { ended: code === 0 ? "done" : "failed", message, tail, usage: {} };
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
  writeTag(site.gitDir, { job: job.id, preparing: true });
  const setup = await furnish(project, site, { base: job.base, warm: options.warm, env: own, log, mark: job.id });
  if (setup?.status !== "none") await noteBaseline(project, site);
  const env = { ...(await scriptEnvironment(project, site, job.base)), ...own };
  const call = { cwd: site.path, context: project.context, env, log, signal, timeoutMs: job.timeoutMs, mark: job.id };
  writeTag(site.gitDir, { job: job.id });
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
export async function salvage(project: Project, job: OpenJob, outcome: Outcome = STOPPED): Promise<AttemptResult> {
  await endMarked(job.id, project.context);
  const worktrees = await listWorktrees(project);
  const site = worktrees.find(({ gitDir }) => readTag(gitDir)?.job === job.id);
  if (site) return collect(project, site, job, outcome, false);
  // A worktree that was set up and has no tag is one that the user has started since.
  const holder = holderOf(worktrees, job.branch);
  if (holder && isHalfMade(holder)) await vacate(project, job.branch);
  return { ...outcome, commit: (await resolveCommit(project, branchRef(job.branch))) ?? job.from };
}

const isHalfMade = ({ gitDir, lock }: Worktree): boolean => lock === STARTING || readRecord(gitDir).ready === false;

/** `closing` is the project for removals. */
async function attemptHere(
  given: Project,
  closing: Project,
  job: Job,
  hooks: AttemptHooks,
  options: LocalOptions,
): Promise<AttemptResult> {
  if (hooks.resumed) return salvage(closing, job, hooks.resumed.outcome);
  const project = { ...given, context: { ...given.context, signal: hooks.signal } };
  const unlessStopped = (error: unknown): undefined => {
    if (!hooks.signal.aborted) throw error;
  };
  await vacate(closing, job.branch);
  // A resolve or a fix builds on the branch. A retry resets it, which keeps the failed attempt restorable.
  if (job.role !== "task") await updateRefs(given, [{ ref: branchRef(job.branch), to: job.from }], job.role);
  const origin = (): { commit: string; settings: Record<string, string> } => ({ commit: job.from, settings: {} });
  const site = await ensureWorktree(project, { branch: job.branch, naming: "owned", origin, reset: true }).catch(
    unlessStopped,
  );
  if (!site) return { ...STOPPED, commit: job.from };
  try {
    const outcome = (await work(project, site, job, hooks, options).catch(unlessStopped)) ?? STOPPED;
    hooks.onEnded(outcome);
    return await collect(closing, site, job, outcome, true);
  } finally {
    site.lease.release();
  }
}

/** Runs each attempt in a worktree of its own, which lives only as long as the attempt. */
export function localExecutor(project: Project, options: LocalOptions): Executor {
  const closing = options.resumable ? withGrace(project) : uninterruptible(project);
  return {
    capacity: () => options.slots,
    attempt: (job, hooks) => attemptHere(project, closing, job, hooks, options),
    close: () => Promise.resolve(),
  };
}
