/** Why an agent refuses all work: its allowance is used up for now, its money is spent, or it has no such model. */
export const LIMITS = ["usage-limit", "budget", "model"] as const;
export type Limit = (typeof LIMITS)[number];

/** Why tasks of a run are not being worked on, through no fault of their own. */
export interface Hold {
  /** A pause ends by itself. A stop needs a resume. */
  kind: "paused" | "stopped";
  /** A `Limit`, `same-failure`, `run-limit` for `--max-cost` and `--max-tasks`, or the code of the error that stopped the run. */
  cause: string;
  /** The agent whose tasks are held. Without it, all tasks are. */
  agent?: string | undefined;
  /** A whole sentence, which includes the time of `until`. */
  message: string;
  /** What a person can do about it, ending in a command. */
  hint: string;
  /** In milliseconds since the epoch, like `until`. */
  since: number;
  /** When the limit ends, if the agent has said so. */
  until?: number | undefined;
}
