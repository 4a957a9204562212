import { type Adapter, faultOf, type Reading } from "../adapter.js";
import { count, field, text } from "../events.js";
import { assistantActivity } from "./claude.js";

function read(event: unknown): Reading | undefined {
  if (text(event, "type") === "assistant") return { activity: assistantActivity(event) };
  if (text(event, "type") !== "result") return undefined;
  const total = { inputTokens: count(event, "usage.input_tokens"), outputTokens: count(event, "usage.output_tokens") };
  if (field(event, "is_error") !== true) return { total };
  const message = text(event, "error.message") ?? "";
  const status = message.startsWith("No auth type") ? 401 : Number(/^\[API Error: (\d{3})\b/.exec(message)?.[1]);
  return { total, fault: faultOf(status, message) };
}

const bypass = ["--approval-mode", "yolo"];

export const qwen: Adapter = {
  program: "qwen",
  install: "npm install -g @qwen-code/qwen-code",
  login: "Set OPENAI_API_KEY, or sign in by starting it once: qwen",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions
      ? bypass
      : [
          ...commands.map((command) => `--allowed-tools=run_shell_command(${command})`),
          "--approval-mode",
          "auto-edit",
        ]),
    ...["--output-format", "stream-json"],
  ],
  interactive: (prompt) => [`--prompt-interactive=${prompt}`],
  bypass,
  read,
};
