import * as z from "zod/mini";
import { type Agent, agentLabel, chooseAgent, knownAgentName } from "../agents/choose.js";
import { CoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { warn } from "../base/events.js";
import { projectScripts } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import type { TaskFormat } from "../tasks/read.js";

export interface AgentOptions {
  agent?: string | undefined;
  /** Any program as the agent: a line for `sh -c`, with the prompt on stdin. */
  agentCommand?: string | undefined;
  model?: string | undefined;
  agentArgs?: string[] | undefined;
  /** Turn off the agent's permission checks and sandbox. */
  bypassPermissions?: boolean | undefined;
}

/** How a run behaves. A resumed run keeps those that it was started with, unless they are given again. */
export interface RunSettings extends AgentOptions {
  maxParallel?: number | undefined;
  maxRetries?: number | undefined;
  /** In milliseconds, like `timeout`. */
  retryDelay?: number | undefined;
  /** For each attempt, and each verify. */
  timeout?: number | undefined;
  /** In dollars. Once the run has cost this much, no new task starts. */
  maxCost?: number | undefined;
  /** Start no more tasks than this. */
  maxTasks?: number | undefined;
  verify?: string | undefined;
  /** Go on although verify fails on the base. */
  allowFailingBase?: boolean | undefined;
  /** Added to the config's standing rules. */
  rules?: string[] | undefined;
  keepFailed?: boolean | undefined;
  warm?: boolean | undefined;
  /** Let setup, tasks, agents and verify write only to their own worktree. Default: the config's `confine.enabled`. */
  confine?: boolean | undefined;
  draft?: boolean | undefined;
  /** A second agent, by name, that reads each task's diff before it lands. */
  review?: string | undefined;
  /** Move the base as each task passes, not once at the end. */
  landEach?: boolean | undefined;
  /** Push the base when the work has landed. */
  push?: boolean | undefined;
  /** The URL of a Valkey or Redis server, to hand the tasks to workers. */
  queue?: string | undefined;
}

export interface RunOptions extends CommonOptions, RunSettings {
  /** A task file or a folder of them. Default: `PRD.md`. */
  tasks?: string | undefined;
  /** Only the tasks with these ids, and the open tasks that they wait for. */
  only?: string[] | undefined;
  /** One task for the agent, in place of a file. It runs each time that it is given. */
  task?: string | undefined;
  /** Read it as this, whatever it is recognised as. */
  format?: TaskFormat | undefined;
  /** Take the tasks from open issues: of the base's repository, or of `OWNER/NAME` on the same forge. */
  issues?: boolean | string | undefined;
  /** The same, but always on GitHub. */
  github?: boolean | string | undefined;
  label?: string | undefined;
  base?: string | undefined;
  fetch?: boolean | undefined;
  /** Leave the base alone, and keep a branch for each task. */
  skipMerge?: boolean | undefined;
  /** Leave the base alone, and open a pull request for each task. */
  pr?: boolean | undefined;
  dryRun?: boolean | undefined;
  /** Continue the latest unfinished run, or the one with this id or task file. */
  resume?: boolean | string | undefined;
  /** Give up the latest unfinished run, or the one with this id. Its work stays on branches. */
  abandon?: boolean | string | undefined;
}

/** The smallest value that each count may have. */
const LEAST = { maxParallel: 1, maxRetries: 0, retryDelay: 0, timeout: 0, maxCost: 0, maxTasks: 1 } as const;

const text = z.optional(z.string());
const texts = z.optional(z.array(z.string()));
const flag = z.optional(z.boolean());
const count = z.optional(z.number());

const SETTINGS = {
  agent: text,
  agentCommand: text,
  model: text,
  agentArgs: texts,
  bypassPermissions: flag,
  maxParallel: count,
  maxRetries: count,
  retryDelay: count,
  timeout: count,
  maxCost: count,
  maxTasks: count,
  verify: text,
  allowFailingBase: flag,
  rules: texts,
  keepFailed: flag,
  warm: flag,
  confine: flag,
  draft: flag,
  review: text,
  landEach: flag,
  push: flag,
  queue: text,
} satisfies Record<keyof RunSettings, unknown>;

/**
 * JSON writes an infinite count as null, which reads as a count that was not given.
 * @internal
 */
export const SETTINGS_SCHEMA: z.ZodMiniType<RunSettings> = z.pipe(
  z.transform((stored: unknown) => (typeof stored === "object" && stored !== null ? withoutNulls(stored) : stored)),
  z.object(SETTINGS),
);

export const withoutNulls = <T extends object>(settings: T): Partial<T> =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null)) as Partial<T>;

/** The settings that `options` gives, over `earlier` ones. */
export function settingsOf(options: RunOptions, earlier: RunSettings = {}): RunSettings {
  const counts = Object.keys(LEAST) as (keyof typeof LEAST)[];
  const wrong = counts.find((key) => options[key] !== undefined && !(options[key] >= LEAST[key]));
  if (wrong)
    throw new CoppiceError("usage", `${wrong} must be ${LEAST[wrong]} or more.`, "See the usage: coppice run --help");
  const keys = Object.keys(SETTINGS) as (keyof RunSettings)[];
  const given = keys.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]]));
  if (options.review !== undefined) given.push(["review", knownAgentName(options.review, "--review")]);
  const otherAgent = (options.agent ?? options.agentCommand) ? { agent: undefined, agentCommand: undefined } : {};
  return { ...earlier, ...otherAgent, ...Object.fromEntries(given) };
}

const hasAgentName = ({ agent, agentCommand }: AgentOptions): boolean => (agent ?? agentCommand) !== undefined;

/** The name or command of the flags, else of the config. */
function agentChoice({ config }: Project, options: AgentOptions): Record<"name" | "command", string | undefined> {
  const { agent, agentCommand } = hasAgentName(options) ? options : config.run;
  return { name: agent, command: agentCommand };
}

/** Which agent these options lead to. All agent commands count as one, so that correcting a command changes no agent. */
export const labelOfAgent = (project: Project, options: AgentOptions): string | undefined =>
  agentLabel(agentChoice(project, options));

/** The settings of a resume. The earlier model and arguments mean nothing to another agent, so it does not get them. */
export function resumedSettings(project: Project, options: RunOptions, earlier: RunSettings): RunSettings {
  const before = labelOfAgent(project, earlier);
  if (!hasAgentName(options) || before === undefined || before === labelOfAgent(project, options))
    return settingsOf(options, earlier);
  const { model, agentArgs, ...kept } = earlier;
  const dropped = [
    model && !options.model && `--model ${model}`,
    agentArgs?.length && !options.agentArgs && "what follows --",
  ].filter(Boolean);
  if (dropped.length > 0)
    warn(project.context, `The new agent does not get what was given for ${before}: ${dropped.join(" and ")}.`);
  return settingsOf(options, kept);
}

/** Whether the user has named an agent, by flag or config. */
export function namesAgent({ config }: Project, options: AgentOptions): boolean {
  return hasAgentName(options) || hasAgentName(config.run);
}

/** The agent of the flags, else of the config, else the first one installed. It may run `verify` and the setup. */
export function agentFor(project: Project, options: AgentOptions, verify = project.config.verify): Agent {
  const { run } = project.config;
  // If the config names an agent, its model and arguments are for that one alone.
  const isConfigured = !hasAgentName(run) || labelOfAgent(project, run) === labelOfAgent(project, options);
  const setup = projectScripts(project.mainCheckout, project.config).setup?.command;
  return chooseAgent({
    ...agentChoice(project, options),
    model: options.model ?? (isConfigured ? run.model : undefined),
    args: options.agentArgs ?? (isConfigured ? run.agentArgs : []),
    bypassPermissions: options.bypassPermissions ?? false,
    allowedCommands: [verify, setup].filter((command): command is string => Boolean(command)),
  });
}
