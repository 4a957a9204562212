// What `start` says about the options that it was given: hints that repeat them, and warnings of those without effect.

import { confineFlags, coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { type Context, warn } from "../../base/events.js";
import { slug } from "../../base/text.js";
import type { AgentFlags, StartOptions } from "./options.js";

/** The options of `start`, and those that `startAgent` and `startSession` add. */
export interface GivenOptions extends StartOptions, AgentFlags {
  detach?: boolean | undefined;
}

/** The user's own command, with `changes` made to it. */
export function startCommand(given: GivenOptions, changes: GivenOptions): string {
  const options = { ...given, ...changes };
  return coppiceCommand(
    ["start", ...(options.branch === undefined ? [] : [options.branch])],
    {
      "--base": options.base,
      "--pr": options.pr,
      "--prompt": options.prompt,
      "--agent": options.agent,
      "--agent-command": options.agentCommand,
      "-d": options.detach,
      "--model": options.model,
      "--bypass-permissions": options.bypassPermissions,
      "--baseline": options.baseline,
      "--no-fetch": options.fetch === false,
      "--no-setup": options.setup === false,
      "--no-warm": options.warm === false,
      ...confineFlags(options.confine),
      "--unique": options.unique,
      "--reset": options.reset,
      "--carry": options.carry,
    },
    options.agentArgs,
  );
}

/** A branch's name is that of a remote's branch. `--unique` would not help, so this keeps its own hint. */
export class HiddenBranchError extends CoppiceError {
  constructor(message: string, hint: string) {
    super("branch-clash", message, hint);
  }
}

/** The folders below do not know the user's options, so their errors about a branch's name get their hint here. */
export function withStartHint(error: unknown, options: GivenOptions): unknown {
  if (!(error instanceof CoppiceError) || error instanceof HiddenBranchError) return error;
  const hinted = (hint: string): CoppiceError => new CoppiceError(error.code, error.message, hint, { cause: error });
  if (error.code === "bad-branch-name") {
    const branch = slug(options.branch ?? options.prompt ?? `pr-${options.pr}`);
    return hinted(`Try: ${startCommand(options, { branch })}`);
  }
  if (error.code !== "branch-clash" && error.code !== "branch-in-use") return error;
  return hinted(`Take a free name: ${startCommand(options, { unique: true, reset: false })}`);
}

/** Whether the start takes a free name, and so always makes a new branch. */
export const takesFreeName = ({ unique, branch, pr }: StartOptions): boolean =>
  unique === true || (branch === undefined && pr === undefined);

/** Whether the prompt names the branch or goes to an agent. */
export function usesPrompt({ branch, pr, detach, agent, agentCommand }: GivenOptions): boolean {
  return detach === true || (agent ?? agentCommand) !== undefined || (branch === undefined && pr === undefined);
}

/** Warns of each option that another one leaves without effect. */
export function warnOfUnusedStartOptions(context: Context, options: GivenOptions): void {
  const { pr, prompt } = options;
  if (prompt !== undefined && !usesPrompt(options))
    warn(context, "--prompt has no effect: the branch has a name already, and there is no --agent to give it to.");
  if (options.fetch === false && pr !== undefined)
    warn(context, "--no-fetch has no effect with --pr, which fetches the pull request and its base.");
  if (options.reset && takesFreeName(options)) {
    const cause = options.unique ? "with --unique" : "without a branch name";
    warn(context, `--reset has no effect ${cause}: the branch is always a new one.`);
  }
}

/** For a branch that neither starts at the base which the user named, nor will land on it. */
export function warnOfUnusedBase(context: Context, options: GivenOptions, branch: string): void {
  if (options.pr !== undefined) {
    warn(context, `The base ${options.base} has no effect: ${branch} holds pull request ${options.pr}.`);
    return;
  }
  const reset = startCommand(options, { branch, unique: false, reset: true });
  warn(
    context,
    `The base ${options.base} has no effect: ${branch} exists already.`,
    `To start it over there: ${reset}`,
  );
}
