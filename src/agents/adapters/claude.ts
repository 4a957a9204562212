import { type Adapter, type AgentFailure, failureFromStatus, type OutputUpdate, positionalPrompt } from "../adapter.js";
import { listAt, numberAt, sum, textAt, toolCall, valueAt } from "../events.js";
import { claudeSession } from "../sessions/claude.js";

/** What an `assistant` event shows the model doing. Other agents have adopted the same format. */
export function assistantActivity(event: unknown): string | undefined {
  const block = listAt(event, "message.content").at(-1);
  if (textAt(block, "type") === "tool_use") return toolCall(textAt(block, "name"), valueAt(block, "input"));
  return textAt(block, "text") ?? "thinking";
}

function usage(event: unknown): OutputUpdate["totalUsage"] {
  const inputs = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
  return {
    inputTokens: sum(...inputs.map((name) => numberAt(event, `usage.${name}`))),
    outputTokens: numberAt(event, "usage.output_tokens"),
    costUsd: numberAt(event, "total_cost_usd"),
  };
}

/** Older versions give an error's text alone. */
function statusIn(message: string): number | undefined {
  if (/^(Invalid API key|Not logged in)/.test(message)) return 401;
  return /^Claude AI usage limit/.test(message) ? 429 : Number(/^API Error: (\d{3})\b/.exec(message)?.[1]);
}

function apiFailure(event: unknown, message: string): AgentFailure {
  const named = { authentication_failed: 401, billing_error: 401, rate_limit: 429 }[textAt(event, "error") ?? ""];
  const status = named ?? numberAt(event, "error_status") ?? numberAt(event, "api_error_status") ?? statusIn(message);
  return failureFromStatus(status, message, numberAt(event, "retry_delay_ms"));
}

function read(event: unknown): OutputUpdate | undefined {
  switch (textAt(event, "type")) {
    case "system":
      if (textAt(event, "subtype") !== "api_retry") return undefined;
      return { retrying: apiFailure(event, [numberAt(event, "error_status"), textAt(event, "error")].join(" ")) };
    case "assistant":
      if (!textAt(event, "error")) return { activity: assistantActivity(event) };
      return { failure: apiFailure(event, assistantActivity(event) ?? "") };
    case "rate_limit_event":
      if (textAt(event, "rate_limit_info.status") !== "rejected") return undefined;
      return { resetsAt: 1000 * (numberAt(event, "rate_limit_info.resetsAt") ?? 0) };
    case "result": {
      if (valueAt(event, "is_error") !== true) return { totalUsage: usage(event), activity: "finished" };
      const message = textAt(event, "result") ?? textAt(event, "errors.0") ?? textAt(event, "subtype") ?? "";
      return { totalUsage: usage(event), failure: apiFailure(event, message) };
    }
    default:
      return undefined;
  }
}

const bypass = ["--dangerously-skip-permissions"];

export const claude: Adapter = {
  program: "claude",
  homes: [
    {
      variable: "CLAUDE_CONFIG_DIR",
      usually: ".claude",
      own: "",
      logins: [".credentials.json"],
      beside: ".claude.json",
      // It would otherwise ask in each confined worktree whether its permission checks may be off.
      added: { file: "settings.json", settings: { skipDangerousModePermissionPrompt: true } },
    },
  ],
  projectSettings: { directory: ".claude", files: [".mcp.json"] },
  reportsCost: true,
  install: "npm install -g @anthropic-ai/claude-code",
  login: "Set ANTHROPIC_API_KEY, or sign in: claude auth login",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions
      ? bypass
      : ["--allowedTools", ...commands.map((command) => `Bash(${command}:*)`), "--permission-mode", "acceptEdits"]),
    ...["-p", "--output-format", "stream-json", "--verbose"],
  ],
  interactive: positionalPrompt,
  session: claudeSession,
  bypass,
  read,
};
