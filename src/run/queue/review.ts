// `--review`: a second agent reads a task's work before it goes to the merge queue.
//
//   approved                   -> it is merged
//   objections, the first time -> the task's agent revises it, and it is reviewed again
//   objections again           -> the task fails, and keeps its branch
//   no verdict                 -> the reviewer is asked once more, and then the task fails likewise
//
// A review is an attempt like any other, so it has a slot, a log and a cost, waits out rate limits, and can run on a
// worker. Only its verdict is used: the commit that it leaves is never the task's work.

import { oneLine } from "../../agents/lines.js";
import { reviewPrompt, revisePrompt } from "../../agents/prompt.js";
import { git, runGit } from "../../git/git.js";
import { attempt, type TaskContext } from "../attempts/attempt.js";
import type { AttemptResult, Job } from "../attempts/job.js";
import { readVerdict, VERDICT_FILE } from "../attempts/verdict.js";
import { rulesFor } from "../checks/judge.js";
import type { Run } from "../context.js";
import { writeNote } from "../logs/notes.js";
import { excerptFor } from "../planning/plan-notes.js";
import { currentAttempts, type Ending, type Work } from "../state/task-state.js";

const DIFF_LIMIT = 60_000;
const MOST_ASKS = 2;

/** Work that has been on an integration branch already has passed whatever review its run had. */
export const awaitsReview = ({ settings }: Run, work: Work): boolean =>
  settings.review !== undefined && !work.pick && !work.merged && !work.approved;

async function diffOf({ project }: Run, { onto, commit }: Work): Promise<{ files: string; diff: string }> {
  let diff = "";
  const onStdout = (chunk: string): void => {
    if (diff.length <= DIFF_LIMIT) diff += chunk;
  };
  await runGit(project, ["diff-tree", "-r", "-p", "-M", onto, commit], { onStdout });
  return {
    files: await git(project, ["diff-tree", "-r", "-M", "--stat=200", "--stat-count=200", onto, commit]),
    diff: diff.length > DIFF_LIMIT ? `${diff.slice(0, DIFF_LIMIT)}\n(cut short)` : diff,
  };
}

const failed = ({ commit }: Work, reason: string): Ending => ({ status: "failed", commit, reason });

/** Closes the job of a review or a revision. It returns an ending if the task can go no further. */
export function acceptReview(
  { run, task, taskState }: TaskContext,
  work: Work,
  { role, from }: Pick<Job, "role" | "from">,
  result: AttemptResult,
): Ending | undefined {
  const goOnWith = (next: Work): undefined => void run.update(task.id, { stage: { status: "queued", work: next } });
  const rejected = (reason: string, output = ""): Ending => {
    // A `coppice retry` tells the agent of the objections.
    run.updateQuietly(task.id, { lastAttempt: { rejection: { reason: "The reviewer objected.", output } } });
    return failed(work, reason);
  };
  const { objections, ...rest } = work;
  if (role === "revise") {
    if (result.ended === "done" && result.commit !== from) return goOnWith({ ...rest, commit: result.commit });
    const why = result.ended === "done" ? "The agent changed nothing." : result.message;
    return rejected(`The reviewer objects: ${oneLine(objections ?? "", 500)} ${why}`, objections);
  }
  if (result.commit !== from) run.warn(task.id, "The reviewer edited files. Its edits were left out.");
  const verdict = readVerdict(result.verdict);
  const counted = currentAttempts(taskState).filter(({ counts }) => counts);
  if (!verdict) {
    const asks = counted.filter((earlier) => earlier.role === "review" && earlier.from === from).length;
    if (asks < MOST_ASKS) return goOnWith(work);
    const why = result.ended === "done" ? "The reviewer gave no verdict." : result.message;
    return failed(work, `It could not be reviewed. ${why}`);
  }
  writeNote(
    run.logFor(task),
    verdict.approved ? "the reviewer approves" : "the reviewer objects",
    verdict.approved ? "" : verdict.objections,
  );
  if (verdict.approved) return goOnWith({ ...work, approved: true });
  const wasRevised = counted.some((earlier) => earlier.role === "revise");
  if (!wasRevised && run.hasAgentFor(task)) return goOnWith({ ...work, objections: verdict.objections });
  const objects = wasRevised ? "still objects" : "objects";
  return rejected(`The reviewer ${objects}: ${oneLine(verdict.objections, 500)}`, verdict.objections);
}

/** Takes the next step with work that awaits its review: the review, or the revision that it asked for. */
export async function review(context: TaskContext, work: Work): Promise<Ending | undefined> {
  const { run, task, taskState } = context;
  const rules = rulesFor(run, task);
  const guidance = taskState.retries;
  const plan = excerptFor(run.state.plan, task);
  const { objections, commit: from, onto } = work;
  const role = objections === undefined ? "review" : "revise";
  const earlier = currentAttempts(taskState)
    .map(({ outcome }) => readVerdict(outcome?.verdict))
    .find((verdict) => verdict?.approved === false)?.objections;
  const prompt =
    objections === undefined
      ? reviewPrompt({
          task,
          plan,
          guidance,
          rules,
          onto,
          earlier,
          verdictFile: VERDICT_FILE,
          ...(await diffOf(run, work)),
        })
      : revisePrompt({ task, plan, guidance, rules, objections });
  // To an attempt the reviewer is the task's agent, so that its limits hold back only the reviewer.
  const withAgent = role === "review" ? { ...task, agent: run.settings.review, model: undefined } : task;
  return acceptReview(
    context,
    work,
    { role, from },
    await attempt({ ...context, task: withAgent }, role, () => from, { prompt }),
  );
}
