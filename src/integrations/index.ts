export { type AgentRuleResult, writeAgentRule } from "./agents-file.js";
export { type Denial, type GuardOptions, guardCommand } from "./guard.js";
export { detachSweep, ruleForSession, startForClaude, sweepAfterSession } from "./claude/hooks.js";
export { type McpClient, type McpEntry, mcpClients, mcpEntry } from "./mcp-entry.js";
export { agentRule } from "./rule.js";
export {
  installSchedule,
  removeSchedule,
  type ScheduleOptions,
  type ScheduleResult,
  type ScheduleStatus,
  scheduleStatus,
} from "./schedule/schedule.js";
export { type SchedulerName, schedulers } from "./schedule/scheduler.js";
