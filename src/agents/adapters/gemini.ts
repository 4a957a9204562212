import { type Adapter, type Fault, faultIn, faultOf, type Reading } from "../adapter.js";
import { count, field, text, toolCall } from "../events.js";

function retryNotice(line: string): Fault | undefined {
  const [, notice, status] = /^(Attempt \d+ failed(?: with status (\d{3}))?.*?)\. Retrying/.exec(line) ?? [];
  if (notice === undefined) return undefined;
  return status ? faultOf(Number(status), notice) : faultIn(notice);
}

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
      // Google answers a bad key with 400.
      return { total, fault: /API key (not valid|expired)/.test(message) ? faultOf(401, message) : faultIn(message) };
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
  retryNotice,
  // It exits with 41 when it has no credentials, and otherwise with the HTTP status modulo 256.
  exitCodes: { 41: "credentials", [401 % 256]: "credentials", [429 % 256]: "rate-limited" },
};
