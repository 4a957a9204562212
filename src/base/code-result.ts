/** How a run of a project's code ended. */
export interface CodeResult {
  /** Its exit code, or 128 plus the number of the signal that ended it. */
  code: number;
  ended: "exit" | "timeout" | "aborted";
  /** The end of its output. */
  tail: string;
}
