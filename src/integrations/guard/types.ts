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
