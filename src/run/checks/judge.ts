// The checks that need only an attempt's commit. The run makes them itself, wherever the attempt ran.

import type { Task } from "../../base/task.js";
import { git } from "../../git/git.js";
import { changedPaths } from "../../git/merge.js";
import type { AttemptResult, OpenJob } from "../attempts/job.js";
import type { Run } from "../context.js";
import { isLimited, type Scope, scopeFlaw, scopeRules } from "./scope.js";
import { weakenedCheck } from "./weakened-check.js";

const scopeOf = ({ project }: Run, { files }: Task): Scope => ({ files, neverChange: project.config.run.neverChange });

/** The standing rules for a task's prompts, with the files that it may change. */
export const rulesFor = (run: Run, task: Task): string[] => [...run.settings.rules, ...scopeRules(scopeOf(run, task))];

/** Fails a result that strays from the task's scope, and warns of a fix that touches the check. */
export async function judgeResult(run: Run, task: Task, job: OpenJob, result: AttemptResult): Promise<AttemptResult> {
  const { project } = run;
  const { commit } = result;
  // What a reviewer changes is thrown away.
  if (result.ended !== "done" || commit === job.from || job.role === "review") return result;
  const scope = scopeOf(run, task);
  if (isLimited(scope)) {
    // A resolve or a fix begins at a merge, whose first parent is what the work is to land on.
    const isOnMerge = job.role === "resolve" || job.role === "fix";
    const onto = await git(project, ["merge-base", isOnMerge ? `${job.from}^1` : job.from, commit]);
    const flaw = scopeFlaw(scope, await changedPaths(project, onto, commit));
    if (flaw) return { ...result, ended: "failed", message: flaw };
  }
  const verify = [run.settings.verify, task.verify ?? ""].join("\n");
  const warning = job.role === "fix" && (await weakenedCheck(project, verify, job.from, commit));
  if (warning) run.warn(task.id, warning);
  return result;
}
