import { type Adapter, faultOf, loggedOut, type Reading } from "../adapter.js";
import { count, field, text, toolCall } from "../events.js";

function read(event: unknown): Reading | undefined {
  switch (text(event, "type")) {
    case "assistant.message":
      return { activity: text(event, "data.content") };
    case "tool.execution_start":
      return { activity: toolCall(text(event, "data.toolName"), field(event, "data.arguments")) };
    case "model.call_failure": {
      // It answers a 401 by renewing its token, and gives up within seconds if that fails.
      const fault = faultOf(count(event, "data.statusCode"), text(event, "data.errorMessage") ?? "");
      return fault.kind === "rate-limited" ? { retrying: fault } : undefined;
    }
    case "session.error": {
      const status = { authentication: 401, rate_limit: 429 }[text(event, "data.errorType") ?? ""];
      return { fault: faultOf(count(event, "data.statusCode") ?? status, text(event, "data.message") ?? "") };
    }
    default:
      return undefined;
  }
}

/** Its rules see a program and a subcommand, and no other argument. */
function shellRule(command: string): string {
  return `--allow-tool=shell(${/^\S+( [a-z][\w-]*(?= |$))?/.exec(command)?.[0]}:*)`;
}

const bypass = ["--allow-all"];

export const copilot: Adapter = {
  program: "copilot",
  install: "npm install -g @github/copilot",
  login: "Set COPILOT_GITHUB_TOKEN, or sign in: copilot login",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions ? bypass : ["--allow-tool=write", ...new Set(commands.map(shellRule))]),
    ...["--no-ask-user", "--output-format", "json"],
  ],
  interactive: (prompt) => [`--interactive=${prompt}`],
  bypass,
  read,
  refusal: loggedOut(/No authentication information found|Authentication failed/i),
};
