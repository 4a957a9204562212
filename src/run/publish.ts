import { CoppiceError, throwIfAborted, toCoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import type { Task } from "../base/task.js";
import { plural, shellWord } from "../base/text.js";
import type { Forge } from "../forge/forge.js";
import { findDestination, openPullRequest } from "../land/pull-request.js";
import { pushBase, unpushedTip } from "../land/push.js";
import { remoteOfBase } from "../repo/forge.js";
import type { Project } from "../repo/project.js";
import type { Run } from "./context.js";
import { trailersOf } from "./done/key.js";
import { forgeOfIssues, issueOf } from "./planning/source.js";
import { bodyOf } from "./planning/task-message.js";
import { howItFails, type Verification } from "./queue/verification.js";
import type { TaskState } from "./state/task-state.js";

/** Several tasks may push at once, behind a live table, so none may ask for a password. A stop ends them. */
const unattended = ({ project, signal }: Run): Project => ({
  ...project,
  context: { ...project.context, signal, interactive: false },
});

/** Pushes a task's branch and opens its pull request. Where it cannot, it gives the page that does. */
export async function publishTask(
  run: Run,
  task: Task,
  branch: string,
): Promise<{ pullRequest: string } | { reason: string }> {
  const project = unattended(run);
  const { source, base } = run.state.plan;
  const repo = source.kind === "github" ? source.repo : undefined;
  const destination = await findDestination(project, { branch, base, repo });
  const plan = {
    title: task.title,
    summary: bodyOf(source, task),
    draft: run.settings.draft,
    tasks: trailersOf(run.state.plan, task),
  };
  const { action, url } = await openPullRequest(project, destination, plan);
  if (action !== "pushed" && url) return { pullRequest: url };
  return { reason: url ? `Pushed. Open its pull request at ${url}` : `Pushed to ${destination.remote}.` };
}

/** A run may push many times, and closes each issue at the first push that has its work. */
const withClosedIssue = new WeakSet<TaskState>();

/** The work is pushed already, so a failure here is only a warning. */
async function closeIssues({ project, state }: Run, pushed: { branch: string; remote: string }): Promise<void> {
  const { source, base } = state.plan;
  const { context } = project;
  const issues = state.withStatus("landed", "skipped").flatMap((task) => {
    const number = issueOf(source, task);
    return number === undefined || withClosedIssue.has(task) ? [] : { task, number, commit: task.stage.commit };
  });
  if (source.kind !== "github" || issues.length === 0) return;
  if (pushed.remote !== (await remoteOfBase(project, base)))
    return progress(context, `The issues stay open until the work has reached ${base}.`);
  let forge: Forge;
  try {
    forge = await forgeOfIssues(project, source, base);
  } catch (error) {
    throwIfAborted(context.signal);
    const { message, hint } = toCoppiceError(error);
    return warn(context, `Left ${plural(issues.length, "issue")} open. ${message}`, hint);
  }
  for (const { task, number, commit } of issues) {
    withClosedIssue.add(task);
    await forge
      .closeIssue(number, `Landed on ${pushed.branch}${commit ? ` as ${commit}` : ""}.`)
      .catch((error: unknown) => warn(context, toCoppiceError(error).message, forge.commands.closeIssue(number)));
  }
}

/**
 * A push takes along whatever the user has committed on the base since the last landing, so that must pass too. A run
 * that `hasFailed` starts no more checks.
 */
export async function requirePushableBase(run: Run, verification: Verification, hasFailed: boolean): Promise<void> {
  const { project, state, settings } = run;
  const { base } = state.plan;
  if (!verification.enabled || settings.allowFailingBase) return;
  const tip = await unpushedTip(project, base);
  if (!tip || verification.hasPassed(tip) || state.withStatus("landed").some(({ stage }) => stage.commit === tip))
    return;
  const refusal = (why: string, hint: string): CoppiceError =>
    new CoppiceError("push-failed", `${base} is not pushed: ${why}`, hint);
  const short = tip.slice(0, 7);
  if (hasFailed) throw refusal(`it has moved to ${short}, which has not passed verify.`, "Push it once it does.");
  progress(project.context, `Verifying ${base} before it is pushed`);
  const log = verification.logOf("base");
  const failed = await verification.ofCommit(tip, log);
  if (failed)
    throw refusal(`verify ${howItFails(failed)} on ${short}, which is not the run's commit.`, `cat ${shellWord(log)}`);
}

/** Pushes the base. Only then has an issue's work reached the remote, so only then is the issue closed. */
export async function publishBase(
  run: Run,
  signal: AbortSignal | undefined,
  { fetch = false, ...how }: { fetch?: boolean; interactive?: false },
): Promise<void> {
  const { project, state } = run;
  const { base } = state.plan;
  // The user's interrupt ends the push, but a run that stopped for another reason still pushes what has landed.
  const pushed = await pushBase({ ...project, context: { ...project.context, ...how, signal } }, base, { fetch });
  if (pushed.wasNeeded) progress(project.context, `Pushed ${pushed.branch} to ${pushed.remote}.`);
  await closeIssues(run, pushed);
}
