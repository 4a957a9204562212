export type { SetupReport } from "./apply/setup.js";
export * from "./lifecycle/index.js";
export { CoppiceError, type ErrorCode, toCoppiceError } from "./model/errors.js";
export type { CommonOptions, CoppiceEvent } from "./model/events.js";
export type { Reason } from "./model/plan.js";
export { plural, printable, shellWord, someOf } from "./model/text.js";
export { formatBytes, formatDuration, parseDuration } from "./model/units.js";
