// What coppice needs to know of an agent's interactive mode: how to make it publish what it is doing, without an edit
// to the user's settings, how to read that, and how to go on with a conversation.

import type { Environment } from "../base/subprocess.js";

/** `waiting` is for an answer or an approval, and `idle` means that its turn is over. */
export const AGENT_STATES = ["working", "waiting", "idle", "exited", "unknown"] as const;

export type AgentState = (typeof AGENT_STATES)[number];

export interface InteractiveLaunch {
  cwd: string;
  /** An empty private directory for this launch, for settings and for whatever the agent publishes. */
  directory: string;
  /** The user's own arguments, which come after those that the adapter gives. */
  userArgs: readonly string[];
  /** For a confined agent: the variables that name its own home. */
  homeEnv?: Environment | undefined;
  /** Set to go on with a conversation: the given one, or else the last one in `cwd`. */
  resume?: { conversation: string | undefined } | undefined;
}

/** All that can be seen of a running agent. */
export interface AgentView {
  pid: number;
  /** The directory of its launch. */
  directory: string;
  /** Its screen as plain text, and the title that it has given its terminal. */
  screen: string;
  title: string;
}

export interface Observation {
  state: "working" | "waiting" | "idle";
  /** Its question, the action that it wants approved, or its last words. */
  message?: string | undefined;
  /** A dialog is open, in which typed text would choose an answer. */
  approval?: boolean | undefined;
  /** Any value that changes when a turn ends. It reveals a turn that began and ended between two looks. */
  turn?: string | undefined;
  /** The id by which the conversation can be resumed. */
  conversation?: string | undefined;
  costUsd?: number | undefined;
}

export interface InteractiveAdapter {
  /**
   * Arguments that come first, variables, and the user's arguments if some must be left out. It may write files into the
   * launch's directory.
   */
  launch(launch: InteractiveLaunch): { args: string[]; env?: Environment; userArgs?: string[] };
  /** Arguments for a launch in the user's own terminal, without which its conversation could not be resumed. */
  foregroundArgs?: readonly string[];
  /** Undefined if the state cannot be told. It is called a few times a second, so it must be cheap. */
  observe(view: AgentView): Observation | undefined;
  /** A message or an opening prompt, changed as little as it takes for the agent not to read it as a command. */
  asText?(message: string): string;
  /**
   * The keys that bring it a step nearer to an empty input for this message, as the bytes that a terminal sends. They may
   * put a draft aside, or open the field for an answer. Empty once the message can be pasted, and undefined if no input
   * is in sight. It is asked again after each step, and never while `approval` is set.
   */
  makeWay?(view: AgentView, message: string): string | undefined;
  /** Whether its input would run a message in a shell. Nothing is typed if `makeWay` has not ended that. */
  isInShellMode?(view: AgentView): boolean;
  /** It ignores an opening prompt when it resumes, so the message has to be typed. */
  resumesWithoutPrompt?: true;
  /**
   * For an agent that cannot itself resume the last conversation of a directory: the arguments with which it lists its
   * conversations, and how to find that one in the output. The launch is then given its id, if there is one.
   */
  conversations?: { args: string[]; lastIn(output: string, cwd: string): string | undefined };
}
