export type { AgentOptions, RunOptions } from "./options.js";
export type { RunReport } from "./report.js";
export type { RunResult } from "./run.js";
export { type CancelResult, cancel, type LogsOptions, logs, type WatchOptions } from "./watch.js";
