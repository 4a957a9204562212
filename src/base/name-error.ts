import { CoppiceError, type ErrorCode } from "./errors.js";

/** A name as the user gave it, and the one that they probably meant. */
export interface Misnomer {
  of: "worktree" | "base" | "agent" | "saved-work" | "run" | "task" | "task-file" | "queue";
  typed: string;
  /** Undefined if there is no good guess. */
  better: string | undefined;
}

/** A name that means nothing, or several things. The command line uses `misnomer` to correct the user's own command. */
export class NameError extends CoppiceError {
  readonly misnomer: Misnomer;

  constructor(code: ErrorCode, message: string, hint: string, misnomer: Misnomer) {
    super(code, message, hint);
    this.misnomer = misnomer;
  }
}
