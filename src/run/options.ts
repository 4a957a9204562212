import { type Agent, chooseAgent } from "../agents/choose.js";
import { projectScripts } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import { CoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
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
  draft?: boolean | undefined;
  /** Push the base when the work has landed. */
  push?: boolean | undefined;
  /** The URL of a Valkey or Redis server, to hand the tasks to workers. */
  queue?: string | undefined;
}

export interface RunOptions extends CommonOptions, RunSettings {
  /** A task file or a folder of them. Default: `PRD.md`. */
  tasks?: string | undefined;
  format?: TaskFormat | undefined;
  /** Take the tasks from open issues: of this repository, or of `OWNER/NAME`. */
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

/** The least that each count may be. */
const LEAST = { maxParallel: 1, maxRetries: 0, retryDelay: 0, timeout: 0, maxCost: 0, maxTasks: 1 } as const;

const OTHERS = [
  "agent",
  "agentCommand",
  "model",
  "agentArgs",
  "bypassPermissions",
  "verify",
  "allowFailingBase",
  "rules",
  "keepFailed",
  "warm",
  "draft",
  "push",
  "queue",
] as const;

/** The settings that `options` gives, over `earlier` ones. */
export function settingsOf(options: RunOptions, earlier: RunSettings = {}): RunSettings {
  const counts = Object.keys(LEAST) as (keyof typeof LEAST)[];
  const wrong = counts.find((key) => options[key] !== undefined && !(options[key] >= LEAST[key]));
  if (wrong)
    throw new CoppiceError("usage", `${wrong} must be ${LEAST[wrong]} or more.`, "See the usage: coppice run --help");
  const given = [...counts, ...OTHERS].flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]]));
  const otherAgent = (options.agent ?? options.agentCommand) ? { agent: undefined, agentCommand: undefined } : {};
  return { ...earlier, ...otherAgent, ...Object.fromEntries(given) };
}

/** Whether the user has named an agent, by flag or config. */
export function namesAgent({ config }: Project, options: AgentOptions): boolean {
  return [options.agent, options.agentCommand, config.run.agent, config.run.agentCommand].some(
    (name) => name !== undefined,
  );
}

/** The agent of the flags, else of the config, else the first one installed. It may run `verify` and the setup. */
export function agentFor(project: Project, options: AgentOptions, verify = project.config.verify): Agent {
  const { run } = project.config;
  const chooser = (options.agent ?? options.agentCommand) === undefined ? run : options;
  const setup = projectScripts(project.home, project.config).setup?.command;
  return chooseAgent({
    name: chooser.agent,
    command: chooser.agentCommand,
    model: options.model ?? run.model,
    args: options.agentArgs ?? run.agentArgs,
    bypassPermissions: options.bypassPermissions ?? false,
    allowedCommands: [verify, setup].filter((command): command is string => Boolean(command)),
  });
}
