import { type Adapter, faultOf, loggedOut, positional, type Reading } from "../adapter.js";
import { count, field, text, toolCall } from "../events.js";

function read(event: unknown): Reading | undefined {
  switch (text(event, "type")) {
    case "message":
      return text(event, "role") === "assistant" ? { activity: text(event, "text") } : undefined;
    case "tool_call":
      return { activity: toolCall(text(event, "toolName"), field(event, "parameters")) };
    case "completion":
      return {
        activity: "finished",
        total: { inputTokens: count(event, "usage.input_tokens"), outputTokens: count(event, "usage.output_tokens") },
      };
    case "error": {
      const message = text(event, "message") ?? "";
      const status = /^(Error: )?Authentication failed/.test(message) ? 401 : Number(/^\d{3}\b/.exec(message)?.[0]);
      return { fault: faultOf(status, message) };
    }
    default:
      return undefined;
  }
}

export const droid: Adapter = {
  program: "droid",
  install: "npm install -g droid",
  login: "Set FACTORY_API_KEY, or sign in by starting it once: droid",
  // The level below medium edits files but runs no tests.
  headless: ({ bypassPermissions }) => [
    ...["exec", "--output-format", "stream-json"],
    ...(bypassPermissions ? ["--skip-permissions-unsafe"] : ["--auto", "medium"]),
  ],
  interactive: positional,
  bypass: [],
  read,
  refusal: loggedOut(/Authentication failed/),
};
