import { type Adapter, type Fault, faultOf, positional, type Reading } from "../adapter.js";
import { count, field, list, sum, text, toolCall } from "../events.js";

/** What an `assistant` event shows the model doing. Other agents have adopted the same format. */
export function assistantActivity(event: unknown): string | undefined {
  const block = list(event, "message.content").at(-1);
  if (text(block, "type") === "tool_use") return toolCall(text(block, "name"), field(block, "input"));
  return text(block, "text") ?? "thinking";
}

function usage(event: unknown): Reading["total"] {
  const inputs = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
  return {
    inputTokens: sum(...inputs.map((name) => count(event, `usage.${name}`))),
    outputTokens: count(event, "usage.output_tokens"),
    costUsd: count(event, "total_cost_usd"),
  };
}

/** Older versions give an error's text alone. */
function statusIn(message: string): number | undefined {
  if (/^(Invalid API key|Not logged in)/.test(message)) return 401;
  return /^Claude AI usage limit/.test(message) ? 429 : Number(/^API Error: (\d{3})\b/.exec(message)?.[1]);
}

function apiFault(event: unknown, message: string): Fault {
  const named = { authentication_failed: 401, billing_error: 401, rate_limit: 429 }[text(event, "error") ?? ""];
  const status = named ?? count(event, "error_status") ?? count(event, "api_error_status") ?? statusIn(message);
  return faultOf(status, message, count(event, "retry_delay_ms"));
}

function read(event: unknown): Reading | undefined {
  switch (text(event, "type")) {
    case "system":
      if (text(event, "subtype") !== "api_retry") return undefined;
      return { retrying: apiFault(event, [count(event, "error_status"), text(event, "error")].join(" ")) };
    case "assistant":
      if (!text(event, "error")) return { activity: assistantActivity(event) };
      return { fault: apiFault(event, assistantActivity(event) ?? "") };
    case "rate_limit_event":
      if (text(event, "rate_limit_info.status") !== "rejected") return undefined;
      return { resetsAt: 1000 * (count(event, "rate_limit_info.resetsAt") ?? 0) };
    case "result": {
      if (field(event, "is_error") !== true) return { total: usage(event), activity: "finished" };
      const message = text(event, "result") ?? text(event, "errors.0") ?? text(event, "subtype") ?? "";
      return { total: usage(event), fault: apiFault(event, message) };
    }
    default:
      return undefined;
  }
}

const bypass = ["--dangerously-skip-permissions"];

export const claude: Adapter = {
  program: "claude",
  install: "npm install -g @anthropic-ai/claude-code",
  login: "Set ANTHROPIC_API_KEY, or sign in: claude auth login",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions
      ? bypass
      : ["--allowedTools", ...commands.map((command) => `Bash(${command}:*)`), "--permission-mode", "acceptEdits"]),
    ...["-p", "--output-format", "stream-json", "--verbose"],
  ],
  interactive: positional,
  bypass,
  read,
};
