import { fixPrompt, resolvePrompt } from "../../agents/prompt.js";
import type { Role, Task } from "../../base/task.js";
import { someOf } from "../../base/text.js";
import { snapshotCommit } from "../../git/commits.js";
import { git } from "../../git/git.js";
import { changedPaths } from "../../git/merge.js";
import { attempt, type TaskContext } from "../attempts/attempt.js";
import type { AttemptResult, Job } from "../attempts/job.js";
import { rulesFor } from "../checks/judge.js";
import type { Run } from "../context.js";
import { excerptFor } from "../planning/plan-notes.js";
import type { Work } from "../state/task-state.js";
import { latestCommit } from "../state/task-state.js";
import type { MergeResult } from "./merge-queue.js";
import { regenerable, relock, type Sides, withFilesOf } from "./relock.js";
import { commitsOnOtherSide, flawInRepair } from "./repair-rules.js";
import { howItFails } from "./verification.js";

export type MergeFailure = Extract<MergeResult, { result: "conflict" | "verify-failed" }>;

type Conflict = Extract<MergeFailure, { result: "conflict" }>;

/** The task's work after a resolve or a fix, or else why the agent's result cannot be taken. */
type Repair = { work: Work } | { refusal: string };

export function describeMergeFailure(failure: MergeFailure): string {
  return failure.result === "conflict"
    ? `It conflicts in ${someOf(failure.files)}.`
    : `${failure.isOwn ? "Its own verify" : "Verify"} ${howItFails(failure)} once it is merged.`;
}

/** The other side of a conflict: the tasks, or else the commits, that changed those files meanwhile. */
async function otherSide({ project, state }: Run, work: Work, { onto, files }: Conflict): Promise<Task[]> {
  const commits = await commitsOnOtherSide(project, work.commit, onto, files);
  return commits.map(
    (commit) => state.plan.tasks.find(({ id }) => latestCommit(state.task(id)) === commit.id) ?? commit,
  );
}

const sidesOf = (work: Work, onto: string): Sides => ({ ancestor: work.onto, onto, work: work.commit });

/** Regenerates the lockfiles that were kept from the agent: the task changed them, and `from` has the other side's. */
async function relockAfterAgent(
  context: TaskContext,
  sides: Sides,
  from: string,
  commit: string,
): Promise<{ commit: string } | { refusal: string }> {
  const { project } = context.run;
  const merged = new Set(await changedPaths(project, sides.onto, from));
  const left = (await changedPaths(project, sides.ancestor, sides.work)).filter((path) => !merged.has(path));
  const lockfiles = await regenerable(project, sides, left);
  return lockfiles.length > 0 ? relock(context, commit, sides, lockfiles) : { commit };
}

/** Closes the job of a resolve or a fix, and takes its result as the task's work if it is sound. */
export async function acceptRepair(
  context: TaskContext,
  before: Work,
  job: Pick<Job, "role" | "from">,
  result: AttemptResult,
): Promise<Repair> {
  const { run, task } = context;
  const { project } = run;
  const onto = await git(project, ["rev-parse", `${job.from}^1`]);
  const refusal =
    result.ended === "done"
      ? await flawInRepair(project, before, { onto, from: job.from, commit: result.commit }, "the task's")
      : result.message;
  let answer: { commit: string } | { refusal: string } =
    refusal === undefined ? { commit: result.commit } : { refusal };
  if ("commit" in answer && job.role === "resolve")
    answer = await relockAfterAgent(context, sidesOf(before, onto), job.from, answer.commit);
  const fixed = before.fixed || job.role === "fix";
  if ("refusal" in answer) {
    run.updateQuietly(task.id, { stage: { status: "queued", work: { ...before, fixed } } });
    return answer;
  }
  const work = { commit: answer.commit, onto, pick: false, fixed };
  run.update(task.id, { stage: { status: "queued", work } });
  return { work };
}

const mergeCommit = ({ run, task }: TaskContext, work: Work, onto: string, tree: string, role: Role): Promise<string> =>
  snapshotCommit(run.project, tree, [onto, work.commit], `Merge to ${role}: ${task.title}\n`);

/**
 * Resolves a conflict as far as it lies in lockfiles. An agent gets the other files first, since the manifests are often
 * among them, and gets the lockfiles too only if their package manager cannot merge them. A shell task gets no agent.
 */
async function resolve(context: TaskContext, work: Work, conflict: Conflict): Promise<Repair | undefined> {
  const { run, task } = context;
  const { project } = run;
  const { onto } = conflict;
  const sides = sidesOf(work, onto);
  let lockfiles = await regenerable(project, sides, conflict.files);
  if (lockfiles.length === conflict.files.length) {
    const answer = await relock(
      context,
      await mergeCommit(context, work, onto, conflict.tree, "resolve"),
      sides,
      lockfiles,
    );
    if ("commit" in answer) {
      const relocked = {
        commit: answer.commit,
        onto,
        pick: false,
        fixed: work.fixed,
        approved: work.approved || work.pick,
      };
      run.update(task.id, { stage: { status: "queued", work: relocked } });
      return { work: relocked };
    }
    if (task.run === undefined) run.warn(task.id, `${answer.refusal} The agent was asked to merge it.`);
    lockfiles = [];
  }
  if (task.run !== undefined) return undefined;
  const files = conflict.files.filter((path) => !lockfiles.includes(path));
  const others = await otherSide(run, work, conflict);
  const prompt = resolvePrompt({
    task,
    plan: excerptFor(run.state.plan, task),
    guidance: run.state.task(task.id).retries,
    rules: rulesFor(run, task),
    files,
    lockfiles,
    others,
  });
  const tree = lockfiles.length > 0 ? await withFilesOf(project, conflict.tree, onto, lockfiles) : conflict.tree;
  return askAgent(context, work, "resolve", await mergeCommit(context, work, onto, tree, "resolve"), prompt);
}

async function askAgent(context: TaskContext, work: Work, role: Role, from: string, prompt: string): Promise<Repair> {
  return acceptRepair(context, work, { role, from }, await attempt(context, role, () => from, { prompt }));
}

/** Resolves a conflict or fixes a failed verify, on the merged files. Undefined if there is nobody to do that. */
export async function repair(context: TaskContext, work: Work, failure: MergeFailure): Promise<Repair | undefined> {
  const { run, task } = context;
  if (failure.result === "conflict") return resolve(context, work, failure);
  if (work.fixed || !run.hasAgentFor(task)) return undefined;
  const prompt = fixPrompt({
    task,
    plan: excerptFor(run.state.plan, task),
    guidance: run.state.task(task.id).retries,
    rules: rulesFor(run, task),
    command: failure.command,
    output: failure.output,
  });
  return askAgent(context, work, "fix", await mergeCommit(context, work, failure.onto, failure.tree, "fix"), prompt);
}
