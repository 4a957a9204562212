import {
  type Adapter,
  type AgentFailure,
  failureFromMessage,
  failureFromStatus,
  type OutputUpdate,
} from "../adapter.js";
import { numberAt, textAt, valueAt } from "../events.js";
import { assistantActivity } from "./claude.js";

function apiFailure(message: string): AgentFailure {
  if (message.startsWith("No auth type")) return failureFromStatus(401, message);
  const status = /^\[API Error: (\d{3})\b/.exec(message)?.[1];
  return status ? failureFromStatus(Number(status), message) : failureFromMessage(message);
}

function read(event: unknown): OutputUpdate | undefined {
  if (textAt(event, "type") === "assistant") {
    // Qwen reports an API error as an answer that took no tokens, and then reports success.
    const said = assistantActivity(event) ?? "";
    const failed = said.startsWith("[API Error: ") && !numberAt(event, "message.usage.output_tokens");
    return failed ? { failure: apiFailure(said) } : { activity: said };
  }
  if (textAt(event, "type") !== "result") return undefined;
  return {
    totalUsage: {
      inputTokens: numberAt(event, "usage.input_tokens"),
      outputTokens: numberAt(event, "usage.output_tokens"),
    },
    failure: valueAt(event, "is_error") === true ? apiFailure(textAt(event, "error.message") ?? "") : undefined,
  };
}

/** Edits are allowed by rule, because Qwen's auto-edit mode would write outside the worktree too. */
function permissions(commands: readonly string[]): string[] {
  const rules = ["edit(./**)", "write_file(./**)", ...commands.map((command) => `run_shell_command(${command})`)];
  return [...rules.map((rule) => `--allowed-tools=${rule}`), "--approval-mode", "default"];
}

const bypass = ["--approval-mode", "yolo"];

export const qwen: Adapter = {
  program: "qwen",
  homes: [{ variable: "HOME", usually: "", own: ".qwen", logins: ["oauth_creds.json"] }],
  projectSettings: { directory: ".qwen" },
  install: "npm install -g @qwen-code/qwen-code",
  login: "Set OPENAI_API_KEY, or sign in by starting it once: qwen",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions ? bypass : permissions(commands)),
    ...["--output-format", "stream-json"],
  ],
  interactive: (prompt) => [`--prompt-interactive=${prompt}`],
  bypass,
  read,
};
