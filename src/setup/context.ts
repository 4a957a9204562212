import { messageOf, throwIfAborted } from "../base/errors.js";
import { progress } from "../base/events.js";
import { LogFile } from "../base/log-file.js";
import type { Environment } from "../base/subprocess.js";
import { type CodeOptions, runCode } from "../exec/run-code.js";
import type { Target } from "../exec/target.js";
import { variablesOf } from "../exec/variables.js";
import type { GitPlace } from "../git/git.js";
import type { Project } from "../repo/project.js";

/** A worktree that is being set up. */
export interface SetupContext {
  project: Project;
  path: string;
  gitDir: string;
  place: GitPlace;
  log: string;
  /** The worktree's values of `[env]`. */
  variables(): Promise<Environment>;
  /** Runs a command in the worktree, with its output going to the log, and returns its exit code. */
  run(command: string, options?: Omit<CodeOptions, "timeoutMs">): Promise<number>;
  /** Shows a line to the user, and writes it to the log. */
  tell(line: string): void;
}

/** Every command gets the variables `env`. */
export function openSetupContext(project: Project, target: Target & { log: string }, env?: Environment): SetupContext {
  const { context } = project;
  const { path, gitDir, log } = target;
  const write = (line: string): void => {
    const file = new LogFile(log);
    file.write(Buffer.from(`coppice: ${line}\n`));
    file.close();
  };
  const tell = (line: string): void => {
    write(line);
    progress(context, line);
  };
  const run: SetupContext["run"] = async (command, options) => {
    write(`Running ${command}`);
    return (await runCode(project, target, "setup", command, { ...options, env: { ...env, ...options?.env } })).code;
  };
  const variables = (): Promise<Environment> => variablesOf(project, target);
  return { project, path, gitDir, place: { gitDir, workTree: path, context }, log, variables, run, tell };
}

/** Runs a step that only saves time. If it fails, the user is told, and setup goes on without it. */
export async function bestEffort<T>(setup: SetupContext, what: string, step: () => Promise<T>): Promise<T | undefined> {
  try {
    return await step();
  } catch (error) {
    throwIfAborted(setup.project.context.signal);
    setup.tell(`Could not ${what}: ${messageOf(error)}`);
    return undefined;
  }
}
