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
  rebuildable: string[];
  protect: string[];
  editor?: string | undefined;
  savedLimit: number;
  warm: { enabled: boolean; maxSize: number; maxAge: number };
  run: {
    agent?: string | undefined;
    model?: string | undefined;
    agentCommand?: string | undefined;
    agentArgs: string[];
    rules: string[];
    maxParallel: number;
    maxRetries: number;
    timeout?: number | undefined;
    maxCost?: number | undefined;
  };
}
