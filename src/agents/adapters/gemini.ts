import { type Adapter, faultOf, type Reading } from "../adapter.js";
import { count, field, text, toolCall } from "../events.js";

function read(event: unknown): Reading | undefined {
  switch (text(event, "type")) {
    case "message":
      return text(event, "role") === "assistant" ? { activity: text(event, "content") } : undefined;
    case "tool_use":
      return { activity: toolCall(text(event, "tool_name"), field(event, "parameters")) };
    case "result": {
      const total = {
        inputTokens: count(event, "stats.input_tokens"),
        outputTokens: count(event, "stats.output_tokens"),
      };
      if (text(event, "status") !== "error") return { total, activity: "finished" };
      const message = text(event, "error.message") ?? "";
      return { total, fault: faultOf(Number(/"code": ?(\d{3})/.exec(message)?.[1]), message) };
    }
    default:
      return undefined;
  }
}

const bypass = ["--approval-mode", "yolo"];

export const gemini: Adapter = {
  program: "gemini",
  install: "npm install -g @google/gemini-cli",
  login: "Set GEMINI_API_KEY, or sign in by starting it once: gemini",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions
      ? bypass
      : [
          ...commands.map((command) => `--allowed-tools=run_shell_command(${command})`),
          "--approval-mode",
          "auto_edit",
        ]),
    ...["--skip-trust", "-o", "stream-json"],
  ],
  interactive: (prompt) => [`--prompt-interactive=${prompt}`],
  bypass,
  read,
};
