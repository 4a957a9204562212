// Warns of each option that a call to `run` gives, and that has no effect in that call.

import { COMMAND_LABEL, reportsNoCost } from "../../agents/choose.js";
import { warn } from "../../base/events.js";
import type { Task } from "../../base/task.js";
import type { Project } from "../../repo/project.js";
import { warnOfUncountedTasks } from "../holds/uncounted-cost.js";
import type { RunOptions, RunSettings } from "../options.js";
import { labelOfAgent, namesAgent, settingsOf } from "../options.js";
import { settingName } from "../report/next-commands.js";
import { totalUsage } from "../report/report.js";
import type { RunState } from "../state/state.js";
import { isUnderWay } from "../state/task-state.js";

type Setting = keyof RunSettings;

const AGENT_SETTINGS = ["agent", "agentCommand", "model", "agentArgs", "bypassPermissions"] as const;

/** The settings that the call gives. False, an empty list and `warm: true` only spell out a default. */
function givenSettings(options: RunOptions): Setting[] {
  const entries = Object.entries(settingsOf(options)) as [Setting, unknown][];
  const isDefault = (key: Setting, value: unknown): boolean =>
    value === undefined || value === (key === "warm") || (Array.isArray(value) && value.length === 0);
  return entries.flatMap(([key, value]) => (isDefault(key, value) ? [] : key));
}

/** Workers have their own agents, and what an earlier agent has spent still counts, so a limit may hold in those cases. */
function whyCostIsUncounted(project: Project, state: RunState, settings: RunSettings): string | undefined {
  const label = labelOfAgent(project, settings);
  const others = [settings.review, ...state.plan.tasks.map(({ agent }) => agent)];
  const hasOtherAgent = others.some((agent) => agent !== undefined && !reportsNoCost(agent));
  const mayCount = settings.queue !== undefined || hasOtherAgent || Boolean(totalUsage(state).costUsd);
  return label && reportsNoCost(label) && !mayCount ? `with ${label}, which reports no cost` : undefined;
}

/** Why settings have no effect on this run. */
function unusedSettings(project: Project, state: RunState, settings: RunSettings): Map<Setting, string> {
  const { mode, tasks } = state.plan;
  const verifies = Boolean((settings.verify ?? project.config.verify)?.trim());
  const reasons = new Map<Setting, string>();
  const unused = (why: string, ...keys: Setting[]): void => {
    for (const key of keys) reasons.set(key, why);
  };
  if (mode !== "pull-requests") unused("without --pr", "draft");
  if (mode !== "merge")
    unused(`with ${mode === "branches" ? "--skip-merge" : "--pr"}, which leaves the base alone`, "push", "landEach");
  if (!verifies) unused("without a verify command", "allowFailingBase");
  if (settings.agentCommand !== undefined) unused("with --agent-command", "agent");
  if (labelOfAgent(project, settings) === COMMAND_LABEL && !tasks.some(({ agent }) => agent))
    unused("with an agent command, which sets its own permissions", "bypassPermissions");
  const uncounted = whyCostIsUncounted(project, state, settings);
  if (uncounted) unused(uncounted, "maxCost");
  // An agent that the user has named fixes the failed verify of a shell task too, unless the tasks go to workers.
  const hasAgentTask = tasks.some((task) => task.run === undefined && !task.completed);
  if (
    !hasAgentTask &&
    settings.review === undefined &&
    (settings.queue !== undefined || !namesAgent(project, settings))
  )
    unused("when every task is a shell task", "model", "agentArgs", "bypassPermissions", "rules", "maxCost");
  const open = tasks.filter(({ completed }) => !completed);
  const isForOther = ({ agent }: Task): boolean => agent !== undefined && agent !== labelOfAgent(project, settings);
  if (hasAgentTask && open.every(isForOther)) unused("when every task names another agent", "model", "agentArgs");
  else if (hasAgentTask && open.every((task) => task.model !== undefined))
    unused("when every task names its own model", "model");
  if (settings.queue !== undefined) {
    unused("with --queue, where each worker has its own agent", ...AGENT_SETTINGS);
    if (!verifies) unused("with --queue and no verify command, since only the workers install", "warm");
  }
  return reasons;
}

function warnOfSettings(project: Project, options: RunOptions, why: (key: Setting) => string | undefined): void {
  for (const key of givenSettings(options)) {
    const reason = why(key);
    if (reason) warn(project.context, `${settingName(options, key)} has no effect ${reason}.`);
  }
}

/** The options that go into a run's plan, which nothing changes afterwards. */
function warnOfPlanOptions({ context }: Project, options: RunOptions, reason: string): void {
  const given = {
    "A task file": options.tasks !== undefined && typeof (options.resume || options.abandon) === "string",
    "The option format": options.format !== undefined && options.tasks === undefined,
    "--only": options.only !== undefined,
    "--task": options.task !== undefined,
    "--issues": Boolean(options.issues),
    "--github": Boolean(options.github),
    "--label": options.label !== undefined,
    "--base": options.base !== undefined,
    "--no-fetch": options.fetch === false,
    "--skip-merge": options.skipMerge,
    "--pr": options.pr,
  };
  for (const [name, isGiven] of Object.entries(given)) if (isGiven) warn(context, `${name} has no effect ${reason}.`);
}

/** A `--max-cost` that counts nothing at all is among the unused settings. */
function warnOfUncountedCost(project: Project, state: RunState, settings: RunSettings): void {
  const inConfig = settings.maxCost === undefined && project.config.run.maxCost !== undefined;
  const uncounted = whyCostIsUncounted(project, state, settings);
  const open = state.plan.tasks.filter(({ id }) => isUnderWay(state.task(id)));
  if (!uncounted) warnOfUncountedTasks(project, open, settings);
  else if (inConfig) warn(project.context, `The config's run.max_cost has no effect ${uncounted}.`);
}

/** For a new run, and for a dry run, which previews one. */
export function warnOfUnusedAtStart(project: Project, options: RunOptions, state: RunState): void {
  if (options.pr && options.skipMerge)
    warn(project.context, "--skip-merge has no effect with --pr, which leaves the base alone anyway.");
  if ((options.issues || options.github) && options.format)
    warn(project.context, `The option format has no effect with --${options.github ? "github" : "issues"}.`);
  if (options.task !== undefined && options.format)
    warn(project.context, "The option format has no effect with --task.");
  warnOfUncountedCost(project, state, settingsOf(options));
  const reasons = unusedSettings(project, state, settingsOf(options));
  warnOfSettings(project, options, (key) => reasons.get(key));
}

export function warnOfUnusedAtResume(project: Project, options: RunOptions, state: RunState): void {
  warnOfPlanOptions(project, options, "with --resume, which keeps the run's tasks, its base and where its work goes");
  const reasons = unusedSettings(project, state, settingsOf(options, state.settings));
  if (!state.finished) warnOfUncountedCost(project, state, settingsOf(options, state.settings));
  if (![...state.tasks.values()].some(isUnderWay)) reasons.set("maxTasks", "when no task is left to start");
  warnOfSettings(project, options, (key) => (state.finished ? "on a run that has finished" : reasons.get(key)));
}

/** `--queue` is of use, because the run's jobs are taken off that queue. */
export function warnOfUnusedAtAbandon(project: Project, options: RunOptions): void {
  warnOfPlanOptions(project, options, "with --abandon");
  warnOfSettings(project, options, (key) => (key === "queue" ? undefined : "with --abandon"));
}
