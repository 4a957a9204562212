export interface GuardOptions {
  /** Where the command would run. Default: the current directory. */
  cwd?: string | undefined;
  /** Default: this process's. */
  env?: Record<string, string | undefined> | undefined;
}

export interface Denial {
  /** The simple command at fault. */
  segment: string;
  /** For the agent: what was denied, and what to run instead. It has several lines. */
  reason: string;
}

/** Every command that is denied has one of these in it, so the rest need no parser. */
const SUSPECT = /branch|update-ref|worktree|\brm\b|\bpush\s+(-\S+\s+)*\.\s/;

/**
 * Says why a shell command must not run, if it would force a branch or a worktree away. It runs nothing, and what it
 * cannot parse or foresee is allowed.
 */
export async function guardCommand(command: string, options: GuardOptions = {}): Promise<Denial | undefined> {
  if (!SUSPECT.test(command.replace(/\\\n|["'\\]/g, ""))) return undefined;
  const { judgeScript } = await import("./guard/script.js");
  return judgeScript(command, options);
}
