import { fixPrompt, resolvePrompt } from "../agents/prompt.js";
import { snapshotCommit } from "../git/commits.js";
import { git, records } from "../git/git.js";
import type { Task } from "../base/task.js";
import { someOf } from "../base/text.js";
import type { AttemptResult, Job } from "./attempts/job.js";
import { attempt, type Turn } from "./attempts.js";
import { addedMarkers } from "./attempts/markers.js";
import type { MergeResult } from "./merge-queue.js";

export type Trouble = Extract<MergeResult, { result: "conflict" | "broken" }>;

export function describeTrouble(trouble: Trouble): string {
  return trouble.result === "conflict"
    ? `It conflicts in ${someOf(trouble.files)}.`
    : "Verify fails once it is merged.";
}

/** The other side of a conflict: the tasks, or else the commits, that changed those files meanwhile. */
async function otherSide(
  { run, now }: Turn,
  { onto, files }: Extract<Trouble, { result: "conflict" }>,
): Promise<Task[]> {
  const args = [
    "--literal-pathspecs",
    "log",
    "-z",
    "-10",
    "--no-show-signature",
    "--format=%H%n%B",
    `${now.work}..${onto}`,
    "--",
    ...files.slice(0, 200),
  ];
  return records(await git(run.project, args), "\0").map((record) => {
    const [commit, title = "", ...body] = record.split("\n");
    const task = run.state.plan.tasks.find(({ id }) => run.state.task(id).commit === commit);
    return (
      task ?? {
        id: commit ?? "",
        title,
        description: body.join("\n").trim(),
        dependsOn: [],
        allowEmpty: false,
        completed: true,
      }
    );
  });
}

/** Takes the result of a resolve or a fix as the task's work. Returns the reason if it cannot be taken. */
export async function acceptMend(
  { run, task, now }: Turn,
  job: Pick<Job, "role" | "from">,
  result: AttemptResult,
): Promise<string | undefined> {
  const { project } = run;
  const onto = await git(project, ["rev-parse", `${job.from}^1`]);
  const [left, own] = await Promise.all([
    addedMarkers(project, onto, result.commit),
    addedMarkers(project, now.onto ?? onto, now.work ?? onto),
  ]);
  let refusal: string | undefined;
  if (result.ended !== "done") refusal = result.message;
  else if (left > own) refusal = "The agent left conflict markers.";
  else if (result.commit === job.from) refusal = "The agent changed nothing.";
  else if ((await git(project, ["diff-tree", "--name-only", onto, result.commit])) === "")
    refusal = "The agent dropped the task's changes.";
  const taken = refusal
    ? {}
    : { status: "queued" as const, work: result.commit, commit: result.commit, onto, pick: false };
  run.update(task.id, { job: null, outcome: null, fixed: now.fixed || job.role === "fix", ...taken });
  return refusal;
}

/** Has the agent resolve a conflict or fix a failed verify, on the merged files. Returns the reason if that fails. */
export async function mend(turn: Turn, trouble: Trouble): Promise<string | undefined> {
  const { run, task, now } = turn;
  const { rules, verify = "" } = run.settings;
  const role = trouble.result === "conflict" ? "resolve" : "fix";
  const prompt =
    trouble.result === "conflict"
      ? resolvePrompt({ task, rules, files: trouble.files, others: await otherSide(turn, trouble) })
      : fixPrompt({ task, rules, command: verify, output: trouble.output });
  const from = await snapshotCommit(
    run.project,
    trouble.tree,
    [trouble.onto, now.work ?? ""],
    `Merge to ${role}: ${task.title}\n`,
  );
  return acceptMend(turn, { role, from }, await attempt(turn, role, () => from, { prompt }));
}
