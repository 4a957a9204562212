export type { BranchOutcome, WorktreeOutcome } from "./clearing.js";
export { type EverywhereResult, sweepEverywhere } from "./everywhere.js";
export { type DropOptions, type DropResult, drop, type LogEntry, type LogResult, log } from "./log.js";
export { type RemoveOptions, type RemoveResult, remove } from "./remove.js";
export { type Restored, type RestoreOptions, type RestoreResult, restore } from "./restore.js";
export { type StartOptions, type StartResult, start } from "./start.js";
export { type SweepCounts, type SweepOptions, type SweepResult, sweep } from "./sweep.js";
