// `--max-cost` can count only what agents report. planning/unused-options.ts warns where the run's own agent reports
// nothing, and this file where a part of the cost escapes it.

import { reportsNoCost } from "../../agents/choose.js";
import { warn } from "../../base/events.js";
import type { Task } from "../../base/task.js";
import { someOf } from "../../base/text.js";
import type { Project } from "../../repo/project.js";
import type { Outcome } from "../attempts/job.js";
import type { Run } from "../context.js";
import { labelOfAgent, type RunSettings } from "../options.js";

export const limitsCost = ({ config }: Project, { maxCost }: RunSettings): boolean =>
  (maxCost ?? config.run.maxCost) !== undefined;

/** Before these tasks run: names those whose agents are known to report no cost, and such a reviewer. */
export function warnOfUncountedTasks(project: Project, tasks: readonly Task[], settings: RunSettings): void {
  if (!limitsCost(project, settings)) return;
  const ofRun = settings.queue !== undefined ? undefined : labelOfAgent(project, settings);
  const open = tasks.filter((task) => task.run === undefined);
  const agentOf = ({ agent }: Task): string => agent ?? ofRun ?? "";
  for (const label of [...new Set(open.map(agentOf))].filter(reportsNoCost)) {
    const ids = open.filter((task) => agentOf(task) === label).map(({ id }) => id);
    warn(project.context, `--max-cost cannot count ${someOf(ids)}: ${label} reports no cost.`);
  }
  if (settings.review !== undefined && reportsNoCost(settings.review))
    warn(project.context, `--max-cost cannot count the reviews: ${settings.review} reports no cost.`);
}

/** After an attempt: warns if an agent that was expected to report its cost has worked without doing so. */
export function warnOfUncountedAttempt(run: Run, task: Task, { ended, usage }: Outcome): void {
  const { project, settings, state } = run;
  // An agent that knows no price for its model reports nothing but zeros.
  const isCounted = usage.costUsd !== undefined && (usage.costUsd > 0 || !usage.outputTokens);
  if (settings.maxCost === undefined || isCounted || (ended !== "done" && ended !== "timeout")) return;
  const label = task.agent ?? (settings.queue === undefined ? labelOfAgent(project, settings) : undefined);
  if (label && reportsNoCost(label)) return;
  const message =
    ended === "timeout"
      ? "--max-cost cannot count an attempt that timed out before its agent reported a cost."
      : "--max-cost cannot count this task, or others like it: its agent reported no cost.";
  if (ended === "timeout" || ![...state.tasks.values()].some(({ warnings }) => warnings.includes(message)))
    run.warn(task.id, message);
}
