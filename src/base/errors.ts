/** Every failure coppice reports, with the exit code of the command that meets it. */
const exitCodes = {
  usage: 2,
  "not-a-repository": 2,
  "bad-config": 2,
  "bad-task-file": 2,
  "bad-branch-name": 2,
  "unknown-base": 2,
  "not-a-worktree": 2,
  "ambiguous-worktree": 2,
  "outcome-needed": 2,
  "confirmation-needed": 2,
  "old-git": 1,
  "no-commits": 1,
  "no-identity": 1,
  "no-remote": 1,
  "missing-program": 1,
  "git-failed": 1,
  "branch-clash": 1,
  "branch-in-use": 1,
  "main-checkout": 1,
  "start-failed": 1,
  "setup-failed": 1,
  "no-ports": 1,
  preserved: 1,
  "uncommitted-work": 1,
  conflict: 1,
  "verify-failed": 1,
  "commit-refused": 1,
  "base-blocked": 1,
  "broken-stack": 1,
  "push-failed": 1,
  "forge-failed": 1,
  "agent-missing": 1,
  "agent-credentials": 1,
  "agent-unavailable": 1,
  "no-agent": 1,
  "agent-blocked": 1,
  "tmux-failed": 1,
  "confine-failed": 1,
  "nothing-to-restore": 1,
  "no-run": 1,
  "run-active": 1,
  "not-retried": 1,
  cancelled: 1,
  "queue-failed": 1,
  "schedule-failed": 1,
  "newer-format": 1,
  "disk-full": 1,
  "file-system": 1,
  internal: 1,
  interrupted: 130,
} as const;

export type ErrorCode = keyof typeof exitCodes;

/** A failure with one line on what happened and one on what to do, ideally a command to paste. */
export class CoppiceError extends Error {
  override readonly name: string = "CoppiceError";
  readonly code: ErrorCode;
  readonly hint: string;
  readonly exitCode: number;

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
    this.exitCode = exitCodes[code];
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function interrupted(hint = "Run the same command again to finish it."): CoppiceError {
  return new CoppiceError("interrupted", "Interrupted.", hint);
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw interrupted();
}

/** Turns anything that was thrown into a `CoppiceError` with the code that fits it best. */
export function toCoppiceError(error: unknown): CoppiceError {
  if (error instanceof CoppiceError && error.code === "disk-full") return error;
  const message = messageOf(error);
  const options = { cause: error };
  if (/ENOSPC|EDQUOT|No space left on device|Disk quota exceeded/.test(message)) {
    return new CoppiceError(
      "disk-full",
      `The disk is full: ${message}`,
      "Free some space, then run it again.",
      options,
    );
  }
  if (error instanceof CoppiceError) return error;
  if (errnoOf(error) === "ABORT_ERR") return interrupted();
  if (error instanceof Error && "syscall" in error) {
    return new CoppiceError("file-system", message, "Check that path and its permissions: coppice doctor", options);
  }
  return new CoppiceError("internal", message, "Run it again with -v, and report the output as a bug.", options);
}

/**
 * Gives undefined if `read` throws. It is for what may fail at any moment and is not needed to keep work safe, such as a
 * file of /proc or of another program. For the rest there is `establish`, which keeps the cause.
 */
export function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
