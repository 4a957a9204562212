import {
  type Adapter,
  type AgentFailure,
  failureFromMessage,
  failureFromStatus,
  type OutputUpdate,
  positionalPrompt,
} from "../adapter.js";
import { numberAt, textAt } from "../events.js";
import { codexSession } from "../sessions/codex.js";

/** Codex's error events hold only a sentence, in which the HTTP status comes first. */
function apiFailure(message = ""): AgentFailure {
  const status = /\bstatus:? (\d{3})\b/.exec(message)?.[1];
  if (status) return failureFromStatus(Number(status), message);
  const noAccess = /access token could not be refreshed|^Missing environment variable|^Quota exceeded/.test(message);
  return noAccess ? failureFromStatus(401, message) : failureFromMessage(message);
}

function read(event: unknown): OutputUpdate | undefined {
  switch (textAt(event, "type")) {
    case "item.started":
    case "item.completed":
      // An item of this type is a warning.
      if (textAt(event, "item.type") === "error") return undefined;
      return {
        activity: textAt(event, "item.command") ?? textAt(event, "item.changes.0.path") ?? textAt(event, "item.text"),
      };
    case "turn.completed":
      return {
        activity: "finished",
        addedUsage: {
          inputTokens: numberAt(event, "usage.input_tokens"),
          outputTokens: numberAt(event, "usage.output_tokens"),
        },
      };
    case "error":
      return { retrying: apiFailure(textAt(event, "message")) };
    case "turn.failed":
      return { failure: apiFailure(textAt(event, "error.message")) };
    default:
      return undefined;
  }
}

const bypass = ["--dangerously-bypass-approvals-and-sandbox"];

export const codex: Adapter = {
  program: "codex",
  homes: [{ variable: "CODEX_HOME", usually: ".codex", own: "", logins: ["auth.json"] }],
  projectSettings: { directory: ".codex" },
  install: "npm install -g @openai/codex",
  login: "Set CODEX_API_KEY, or sign in: codex login",
  headless: ({ bypassPermissions }) => [
    "exec",
    "--json",
    ...(bypassPermissions ? bypass : ["-s", "workspace-write"]),
    "-",
  ],
  interactive: positionalPrompt,
  session: codexSession,
  bypass,
  read,
};
