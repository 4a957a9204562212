import type { ToolName } from "../other-tools.js";

/** Something of another tool's setup that is not in `.coppice.toml`. */
export interface NotCarried {
  /** The file that has it. */
  source: string;
  /** The key, with the command or path if the key has several. */
  what: string;
  reason: string;
}

/** One command of a hook. */
export interface Step {
  /** The key that it is written under. */
  key: string;
  command: string;
  /** Relative to the worktree, or absolute. */
  directory?: string | undefined;
  env?: Record<string, string> | undefined;
  /** The tool ran it in the main checkout once the worktree was gone, and went on if it failed. */
  afterRemoval?: boolean;
  /** coppice wrote it, to link or copy a file, so it needs neither the tool's shell nor its variables. */
  generated?: boolean;
}

/** What a reader makes of one tool's file. */
export interface ToolSetup {
  tool: ToolName;
  source: string;
  /** The shell that the tool gives its commands to. */
  shell: "sh" | "bash";
  /** The variables that the tool gives its commands, each as a shell word made of coppice's own. */
  variables: Record<string, string>;
  /** The later commands of a hook run even when one has failed. */
  goesOnAfterFailure?: boolean;
  setup: Step[];
  teardown: Step[];
  verify: Step[];
  services: (Step & { name: string })[];
  /** Globs of the files to copy, and of those among them to leave out. */
  copy: string[];
  exclude: string[];
  /** The entries of `[env]` that its commands now rely on. */
  env: Record<string, string>;
  dir?: string | undefined;
  base?: string | undefined;
  editor?: string | undefined;
  agent?: string | undefined;
  notCarried: NotCarried[];
}

export function emptySetup(tool: ToolName, source: string): ToolSetup {
  const hooks = { setup: [], teardown: [], verify: [], services: [] };
  return { tool, source, shell: "sh", variables: {}, ...hooks, copy: [], exclude: [], env: {}, notCarried: [] };
}

export function leaveOut({ source, notCarried }: ToolSetup, what: string, reason: string): void {
  notCarried.push({ source, what, reason });
}

/** Names the keys of a table that its reader has no use for. */
export function leaveOutKeys(found: ToolSetup, table: object, prefix = ""): void {
  const keys = Object.keys(table).map((key) => prefix + key);
  if (keys.length > 0) leaveOut(found, keys.join(", "), "coppice has no such setting");
}

export const describeStep = ({ key, command }: Step): string => `${key}: ${command.trim()}`;

/** Thrown for a command that would not mean the same under coppice. The message says why. */
export class CannotCarry extends Error {}

/** What `translate` makes of a step, or nothing if it cannot be carried, in which case the step is named. */
export function carryStep<T>(found: ToolSetup, step: Step, translate: () => T): T[] {
  try {
    return [translate()];
  } catch (error) {
    if (!(error instanceof CannotCarry)) throw error;
    leaveOut(found, describeStep(step), error.message);
    return [];
  }
}
