import {
  type Adapter,
  type AgentFailure,
  failureFromMessage,
  failureFromStatus,
  type OutputUpdate,
} from "../adapter.js";
import { numberAt, textAt, toolCall, valueAt } from "../events.js";
import { geminiSession } from "../sessions/gemini.js";

function retryNotice(line: string): AgentFailure | undefined {
  const [, notice, status] = /^(Attempt \d+ failed(?: with status (\d{3}))?.*?)\. Retrying/.exec(line) ?? [];
  if (notice === undefined) return undefined;
  return status ? failureFromStatus(Number(status), notice) : failureFromMessage(notice);
}

function read(event: unknown): OutputUpdate | undefined {
  switch (textAt(event, "type")) {
    case "message":
      return textAt(event, "role") === "assistant" ? { activity: textAt(event, "content") } : undefined;
    case "tool_use":
      return { activity: toolCall(textAt(event, "tool_name"), valueAt(event, "parameters")) };
    case "result": {
      const totalUsage = {
        inputTokens: numberAt(event, "stats.input_tokens"),
        outputTokens: numberAt(event, "stats.output_tokens"),
      };
      if (textAt(event, "status") !== "error") return { totalUsage, activity: "finished" };
      const message = textAt(event, "error.message") ?? "";
      // With a Google account, this is all that it says of a wrong model.
      if (message.includes("Requested entity was not found"))
        return { totalUsage, failure: failureFromStatus(404, message) };
      // Google answers a bad key with 400.
      return {
        totalUsage,
        failure: /API key (not valid|expired)/.test(message)
          ? failureFromStatus(401, message)
          : failureFromMessage(message),
      };
    }
    default:
      return undefined;
  }
}

const bypass = ["--approval-mode", "yolo"];

export const gemini: Adapter = {
  program: "gemini",
  homes: [{ variable: "GEMINI_CLI_HOME", usually: "", own: ".gemini", logins: ["oauth_creds.json"] }],
  projectSettings: { directory: ".gemini" },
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
  session: geminiSession,
  bypass,
  read,
  retryNotice,
  // Gemini exits with 41 when it has no credentials, and otherwise with the HTTP status modulo 256.
  exitCodes: { 41: "credentials", [401 % 256]: "credentials", [429 % 256]: "rate-limited" },
};
