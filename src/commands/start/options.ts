import type { CommonOptions } from "../../base/events.js";

export interface StartOptions extends CommonOptions {
  branch?: string | undefined;
  base?: string | undefined;
  /** @internal The commit that a new branch starts at, in place of the tip of `base`. */
  at?: string | undefined;
  /** @internal More settings for a new branch. */
  settings?: Record<string, string> | undefined;
  /** With no branch given, names one. */
  prompt?: string | undefined;
  /** If the name is taken, take a free one. */
  unique?: boolean | undefined;
  /** Reset an existing branch and its worktree to the base. What they held goes to `restore`. */
  reset?: boolean | undefined;
  /** Move the uncommitted work of the checkout around `cwd` to the worktree. `restore` undoes it. */
  carry?: boolean | undefined;
  /** @internal For one of several attempts: the first one's branch, and the options of the whole command. */
  attempts?: { first: string; typed: StartOptions & AgentFlags } | undefined;
  /** Default: true. */
  fetch?: boolean | undefined;
  /** Default: true. */
  setup?: boolean | undefined;
  /** Use spare checkouts and dependencies. Default: the config's `warm.enabled`. */
  warm?: boolean | undefined;
  /** Let all code that coppice runs there write only to the worktree, for good. Default: the config's `confine.enabled`. */
  confine?: boolean | undefined;
  /** Check out this pull request. One that may come from a fork gets no setup, included files or hooks. */
  pr?: number | undefined;
  /** With `pr`: the URL of the repository that it must belong to. Another one's is refused. */
  prRepository?: string | undefined;
  /** Run `verify`, else the project's usual tests. A failure is a warning. */
  baseline?: boolean | undefined;
}

/** Which agent to open. With neither a name nor a command: the config's `run.agent`, else the first one installed. */
export interface AgentFlags {
  agent?: string | undefined;
  /** A line for `sh -c`, which gets a terminal and `$COPPICE_PROMPT`. */
  agentCommand?: string | undefined;
  model?: string | undefined;
  /** Passed on to the agent. */
  agentArgs?: string[] | undefined;
  /** Turn off the agent's permission checks. */
  bypassPermissions?: boolean | undefined;
}
