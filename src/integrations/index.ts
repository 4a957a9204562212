export { type AgentRuleResult, writeAgentRule } from "./agents-file.js";
export { type McpClient, type McpEntry, mcpClients, mcpEntry } from "./mcp-entry.js";
export { agentRule } from "./rule.js";
