/** The project's and the user's settings, merged, with defaults filled in. Sizes are bytes, times milliseconds. */
export interface Config {
  dir: string;
  base?: string | undefined;
  branchPrefix: string;
  /** Undefined means the default files, whose absence is not worth a warning. */
  include?: string[] | undefined;
  /** Undefined means detect it; empty means none. */
  setup?: string | undefined;
  teardown?: string | undefined;
  verify?: string | undefined;
  /** Whether the `pre-commit` hook runs on what `run` and `finish` commit. Undefined is a no that gets a warning. */
  preCommit?: boolean | undefined;
  rebuildable: string[];
  protect: string[];
  editor?: string | undefined;
  /** A line for `sh -c`, run when an agent needs the user or a run ends. */
  notify?: string | undefined;
  savedLimit: number;
  /** Each worktree's variables, with their placeholders not yet filled in. */
  env: Record<string, string>;
  /** The name of each service, and its line for `sh -c`. */
  services: Record<string, string>;
  /** `write` and `hide` are paths, which may begin with `~/`. */
  confine: { enabled: boolean; write: string[]; hide: string[] };
  warm: { enabled: boolean; maxSize: number; maxAge: number; minFiles: number };
  run: {
    agent?: string | undefined;
    model?: string | undefined;
    agentCommand?: string | undefined;
    agentArgs: string[];
    rules: string[];
    /** Globs of the files that no task may change. */
    neverChange: string[];
    maxParallel: number;
    maxRetries: number;
    timeout?: number | undefined;
    /** Zero means never. */
    warnSilentAfter: number;
    maxCost?: number | undefined;
  };
}
