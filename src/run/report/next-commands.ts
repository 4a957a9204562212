// The commands that a run's reports and errors give the user to paste.

import type { Flags } from "../../base/command-line.js";
import { confineFlags, coppiceCommand } from "../../base/command-line.js";
import { exactDuration, SECOND } from "../../base/units.js";
import type { RunOptions, RunSettings } from "../options.js";
import { RULE_FLAGS } from "../rule-flags.js";
import type { IssueSource, RunPlan, TaskSource } from "../state/plan.js";
import type { RunState } from "../state/state.js";

/** Each setting as flags. The type makes a new setting fail to compile until it has its line here. */
function flagsBySetting(settings: RunSettings): Record<keyof RunSettings, Flags> {
  const { timeout, retryDelay, rules = [] } = settings;
  return {
    agent: { "--agent": settings.agent },
    agentCommand: { "--agent-command": settings.agentCommand },
    model: { "--model": settings.model },
    // They come last, after `--`.
    agentArgs: {},
    bypassPermissions: { "--bypass-permissions": settings.bypassPermissions },
    rules: Object.fromEntries(Object.entries(RULE_FLAGS).map(([flag, rule]) => [flag, rules.includes(rule)])),
    maxParallel: { "-j": settings.maxParallel },
    verify: { "--verify": settings.verify },
    allowFailingBase: { "--allow-failing-base": settings.allowFailingBase },
    maxRetries: { "--max-retries": settings.maxRetries },
    retryDelay: { "--retry-delay": retryDelay && Math.ceil(retryDelay / SECOND) },
    timeout: { "--timeout": timeout === undefined ? undefined : exactDuration(timeout) },
    maxCost: { "--max-cost": settings.maxCost },
    maxTasks: { "--max-tasks": settings.maxTasks },
    draft: { "--draft": settings.draft },
    review: { "--review": settings.review },
    landEach: { "--land-each": settings.landEach },
    push: { "--push": settings.push },
    keepFailed: { "--keep-failed": settings.keepFailed },
    confine: confineFlags(settings.confine),
    warm: { "--no-warm": settings.warm === false },
    queue: { "--queue": withoutPassword(settings.queue) },
  };
}

/** A queue's URL as it may be stored or shown. Undefined if it is malformed, since a password could then be anywhere. */
export function withoutPassword(url: string | undefined): string | undefined {
  if (url === undefined || !URL.canParse(url)) return undefined;
  return Object.assign(new URL(url), { password: "", search: "" }).href;
}

/** The words that name a setting in a message. */
export function settingName(settings: RunSettings, key: keyof RunSettings): string {
  if (key === "agentArgs") return "What follows --";
  const flags = Object.entries(flagsBySetting(settings)[key]).filter(([, value]) => value !== false);
  return flags.map(([flag]) => flag).join(" with ") || `The option ${key}`;
}

/** `coppice run` with these words and flags, followed by every one of the settings. */
export function runCommand(words: readonly string[], flags: Flags, settings: RunSettings): string {
  const all: Flags = Object.assign({}, flags, ...Object.values(flagsBySetting(settings)));
  return coppiceCommand(["run", ...words], all, settings.agentArgs);
}

/** Starts a new run of the list that `words` name, with the other options of this call. */
export function newRunCommand(words: readonly string[], options: RunOptions): string {
  const flags = {
    "--only": options.only?.join(","),
    "--label": options.label,
    "--base": options.base,
    "--no-fetch": options.fetch === false,
    "--skip-merge": options.skipMerge,
    "--pr": options.pr,
    "--dry-run": options.dryRun,
  };
  return runCommand(words, flags, options);
}

/** Starts a new run of the same list in the same way, with the settings as the last resume left them, and `changed`. */
export function rerunCommand({ plan, settings }: RunState, changed: RunOptions = {}): string {
  const { source, given, mode } = plan;
  return newRunCommand(sourceArguments(source), {
    ...given,
    skipMerge: mode === "branches",
    pr: mode === "pull-requests",
    ...settings,
    ...changed,
  });
}

/** A resume keeps the run's settings, so it needs only those `flags` that are to change. */
export const resumeCommand = ({ id }: Pick<RunPlan, "id">, flags: Flags = {}): string =>
  coppiceCommand(["run", "--resume", id], flags);

export const abandonCommand = ({ plan }: RunState): string => coppiceCommand(["run", "--abandon", plan.id]);

/** What stands in for a resume if the run is damaged. A new run takes over only where it knows the list, and no queue. */
export const commandAfterDamage = (state: RunState): string =>
  state.plan.source.kind === "unknown" || state.settings.queue !== undefined
    ? abandonCommand(state)
    : rerunCommand(state);

/** It names the run, because a later one may have a task of the same id. */
export const logsCommand = ({ id }: Pick<RunPlan, "id">, task: string): string =>
  task.startsWith("-")
    ? coppiceCommand(["logs"], { "--run": id }, [task])
    : coppiceCommand(["logs", task], { "--run": id });

/** It names the run, as `logsCommand` does. */
export function retryCommand({ id }: { id: string | undefined }, task: string, prompt?: string): string {
  const flags = { "--run": id, "--prompt": prompt };
  return task.startsWith("-") ? coppiceCommand(["retry"], flags, [task]) : coppiceCommand(["retry", task], flags);
}

/** The arguments that choose these tasks. */
export function sourceArguments(source: TaskSource): string[] {
  if (source.kind === "file") return fileArguments(source.path, source.format);
  if (source.kind === "text") return ["--task", source.text];
  return source.kind === "github" ? issueArguments(source) : [];
}

export const fullStatusCommand = (id: string): string => coppiceCommand(["status", "--all"], { "--run": id });

/** The arguments that choose this task file, and the format that the user asked for. */
export function fileArguments(path: string, format: RunOptions["format"]): string[] {
  if (format === "yaml") return ["--yaml", path];
  return format ? [path, "--format", format] : [path];
}

/** The arguments that choose these issues. */
export function issueArguments({ repo, anyForge }: IssueSource): string[] {
  return [anyForge ? "--issues" : "--github", ...(repo ? [repo] : [])];
}
