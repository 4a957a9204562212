import { type Adapter, type Fault, faultIn, faultOf, positional, type Reading } from "../adapter.js";
import { count, text } from "../events.js";

/** Its error events hold only a sentence, in which it names the HTTP status first. */
function apiFault(message = ""): Fault {
  const status = /\bstatus:? (\d{3})\b/.exec(message)?.[1];
  if (status) return faultOf(Number(status), message);
  const noAccess = /access token could not be refreshed|^Missing environment variable|^Quota exceeded/.test(message);
  return noAccess ? faultOf(401, message) : faultIn(message);
}

function read(event: unknown): Reading | undefined {
  switch (text(event, "type")) {
    case "item.started":
    case "item.completed":
      // An item of this type is a warning.
      if (text(event, "item.type") === "error") return undefined;
      return {
        activity: text(event, "item.command") ?? text(event, "item.changes.0.path") ?? text(event, "item.text"),
      };
    case "turn.completed":
      return {
        activity: "finished",
        spent: { inputTokens: count(event, "usage.input_tokens"), outputTokens: count(event, "usage.output_tokens") },
      };
    case "error":
      return { retrying: apiFault(text(event, "message")) };
    case "turn.failed":
      return { fault: apiFault(text(event, "error.message")) };
    default:
      return undefined;
  }
}

const bypass = ["--dangerously-bypass-approvals-and-sandbox"];

export const codex: Adapter = {
  program: "codex",
  install: "npm install -g @openai/codex",
  login: "Set CODEX_API_KEY, or sign in: codex login",
  headless: ({ bypassPermissions }) => [
    "exec",
    "--json",
    ...(bypassPermissions ? bypass : ["-s", "workspace-write"]),
    "-",
  ],
  interactive: positional,
  bypass,
  read,
};
