// The public library. Each command is a function that neither prints nor exits.

export type { AgentState } from "./agents/interactive.js";
export { CoppiceError, type ErrorCode, toCoppiceError } from "./base/errors.js";
export type { CommonOptions, CoppiceEvent } from "./base/events.js";
export type { Hold } from "./base/hold.js";
export type { LastWords, TaskPhase, TaskReport, TaskStatus, Usage } from "./base/task.js";
export { printable, printableCode } from "./base/text.js";
export { type CancelResult, cancel } from "./commands/cancel.js";
export { type DoctorOptions, type DoctorResult, doctor, type Problem } from "./commands/doctor/doctor.js";
export { type DropOptions, type DropResult, drop } from "./commands/drop.js";
export { type EnvResult, worktreeEnv } from "./commands/env.js";
export { type ExecInOptions, execIn } from "./commands/exec.js";
export { type ExecAllOptions, type ExecAllResult, type ExecOutcome, execAll } from "./commands/exec-all.js";
export type { DiscardedAttempt } from "./commands/finish/discard-others.js";
export { type FinishOptions, type FinishResult, finish } from "./commands/finish/finish.js";
export type { FinishOutcome, FinishStateOptions } from "./commands/finish/options.js";
export { type FinishState, finishState } from "./commands/finish/state.js";
export { type InitResult, init } from "./commands/init/init.js";
export type { Conflict, ListedBranch, ListedPullRequest, ListedWorktree } from "./commands/list/entry.js";
export { type ListOptions, type ListResult, list } from "./commands/list/list.js";
export { type Located, type LocateOptions, locate } from "./commands/locate.js";
export { type LogEntry, type LogOptions, type LogResult, log } from "./commands/log.js";
export type { LogRun } from "./commands/log-runs.js";
export { type LogsOptions, logs } from "./commands/logs.js";
export { type OpenOptions, type OpenResult, open } from "./commands/open.js";
export { type RemoveOptions, type RemoveResult, remove } from "./commands/remove.js";
export type { Resolution, ResolveOptions } from "./commands/resolve/options.js";
export { type Restored, type RestoreOptions, type RestoreResult, restore } from "./commands/restore/restore.js";
export {
  type CommentsResult,
  type NewComment,
  readComments,
  type SaveCommentsOptions,
  saveComments,
} from "./commands/review/comments.js";
export { type ComparedAttempt, type CompareOptions, type CompareResult, compare } from "./commands/review/compare.js";
export { type DiffOptions, type DiffResult, diff } from "./commands/review/diff.js";
export {
  type FeedbackResult,
  readFeedback,
  type SendFeedbackOptions,
  type SendFeedbackResult,
  sendFeedback,
} from "./commands/review/feedback.js";
export type { DiffFile, DiffHunk, DiffLine } from "./commands/review/files.js";
export { type DiffPatchOptions, type DiffPatchResult, diffPatch } from "./commands/review/patch.js";
export { type MarkSeenOptions, markSeen } from "./commands/review/seen.js";
export { type SendCommentsOptions, type SendCommentsResult, sendComments } from "./commands/review/send-comments.js";
export type { ReviewComment } from "./commands/review/store.js";
export { retry, run } from "./commands/run.js";
export { attachService } from "./commands/services/attach.js";
export { type DownOptions, type DownResult, down } from "./commands/services/down.js";
export { type ServiceLogsOptions, type ServiceLogsResult, serviceLogs } from "./commands/services/logs.js";
export type { OneServiceOptions } from "./commands/services/started.js";
export { type UpOptions, type UpResult, up } from "./commands/services/up.js";
export { type AttachResult, attach } from "./commands/sessions/attach.js";
export { type PeekOptions, type PeekResult, peek } from "./commands/sessions/peek.js";
export { type ReportOptions, type ReportResult, report } from "./commands/sessions/report.js";
export { type SendOptions, type SendResult, send } from "./commands/sessions/send.js";
export { type StopOptions, type StopResult, stop } from "./commands/sessions/stop.js";
export { type WaitOptions, type WaitResult, wait } from "./commands/sessions/wait.js";
export type { WorktreeAgent } from "./commands/sessions/worktree.js";
export { type StartAgentOptions, startAgent } from "./commands/start/agent.js";
export { type StartAttemptsOptions, type StartAttemptsResult, startAttempts } from "./commands/start/attempts.js";
export type { Baseline } from "./commands/start/baseline.js";
export type { Carried } from "./commands/start/carry.js";
export type { StartOptions } from "./commands/start/options.js";
export { type StartSessionOptions, type StartSessionResult, startSession } from "./commands/start/session.js";
export { type StartResult, start } from "./commands/start/start.js";
export { type StatusResult, status } from "./commands/status.js";
export { type EverywhereResult, sweepEverywhere } from "./commands/sweep/everywhere.js";
export type { SweepOptions } from "./commands/sweep/options.js";
export { type SweepCounts, type SweepResult, sweep } from "./commands/sweep/sweep.js";
export type { SyncedBranch, SyncOptions, SyncResult } from "./commands/sync/result.js";
export { sync } from "./commands/sync/sync.js";
export { type WarmOptions, type WarmResult, warm } from "./commands/warm.js";
export { worker } from "./commands/worker.js";
export * from "./deprecated.js";
export { type AgentRuleResult, writeAgentRule } from "./integrations/agents-file.js";
export { guardCommand } from "./integrations/guard/guard.js";
export type { Denial, GuardOptions } from "./integrations/guard/types.js";
export { type McpClient, type McpEntry, mcpClients, mcpEntry } from "./integrations/mcp-entry.js";
export { agentRule } from "./integrations/rule.js";
export {
  installSchedule,
  removeSchedule,
  type ScheduleOptions,
  type ScheduleResult,
  type ScheduleStatus,
  scheduleStatus,
} from "./integrations/schedule/schedule.js";
export { type SchedulerName, schedulers } from "./integrations/schedule/scheduler.js";
export type { AgentOptions, RunOptions } from "./run/options.js";
export type { RunReport } from "./run/report/report.js";
export type { RetryOptions, RetryResult } from "./run/retry.js";
export type { RunResult } from "./run/run.js";
export type { WatchOptions } from "./run/state/find-run.js";
export type { WorkerOptions } from "./run/workers/options.js";
export type { WorkerResult } from "./run/workers/worker.js";
export type { WorkerReport } from "./run/workers/worker-list.js";
export type { BranchOutcome, WorktreeOutcome } from "./safety/outcome.js";
export type { Reason } from "./safety/policy.js";
export type { ServiceStatus } from "./sessions/services/status.js";
export type { AgentStatus } from "./sessions/status.js";
export type { SetupReport } from "./setup/run-setup.js";
export type { Spare } from "./setup/spares/store.js";
export type { SetupProblem } from "./setup/state.js";
