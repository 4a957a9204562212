import { type Adapter, detectSignedOut, failureFromStatus, type OutputUpdate } from "../adapter.js";
import { numberAt, textAt, toolCall, valueAt } from "../events.js";

function read(event: unknown): OutputUpdate | undefined {
  switch (textAt(event, "type")) {
    case "assistant.message":
      return { activity: textAt(event, "data.content") };
    case "tool.execution_start":
      return { activity: toolCall(textAt(event, "data.toolName"), valueAt(event, "data.arguments")) };
    case "model.call_failure": {
      // Copilot answers a 401 by renewing its token, and gives up within seconds if that fails, so it need not be
      // stopped.
      const failure = failureFromStatus(numberAt(event, "data.statusCode"), textAt(event, "data.errorMessage") ?? "");
      return failure.kind === "rate-limited" ? { retrying: failure } : undefined;
    }
    case "session.error": {
      const status = { authentication: 401, quota: 402, rate_limit: 429 }[textAt(event, "data.errorType") ?? ""];
      return {
        failure: failureFromStatus(numberAt(event, "data.statusCode") ?? status, textAt(event, "data.message") ?? ""),
      };
    }
    default:
      return undefined;
  }
}

/** Copilot's rules match a program and a subcommand, and no other argument. */
function shellRule(command: string): string {
  return `--allow-tool=shell(${/^\S+( [a-z][\w-]*(?= |$))?/.exec(command)?.[0]}:*)`;
}

const bypass = ["--allow-all"];

export const copilot: Adapter = {
  program: "copilot",
  homes: [{ variable: "COPILOT_HOME", usually: ".copilot", own: "" }],
  install: "npm install -g @github/copilot",
  login: "Set COPILOT_GITHUB_TOKEN, or sign in: copilot login",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions ? bypass : ["--allow-tool=write", ...new Set(commands.map(shellRule))]),
    ...["--no-ask-user", "--output-format", "json"],
  ],
  interactive: (prompt) => [`--interactive=${prompt}`],
  bypass,
  read,
  startupFailure: detectSignedOut(/No authentication information found|Authentication failed/i),
};
