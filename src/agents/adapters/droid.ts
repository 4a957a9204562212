import { type Adapter, detectSignedOut, failureFromStatus, type OutputUpdate, positionalPrompt } from "../adapter.js";
import { numberAt, textAt, toolCall, valueAt } from "../events.js";

function read(event: unknown): OutputUpdate | undefined {
  switch (textAt(event, "type")) {
    case "message":
      return textAt(event, "role") === "assistant" ? { activity: textAt(event, "text") } : undefined;
    case "tool_call":
      return { activity: toolCall(textAt(event, "toolName"), valueAt(event, "parameters")) };
    case "completion":
      return {
        activity: "finished",
        totalUsage: {
          inputTokens: numberAt(event, "usage.input_tokens"),
          outputTokens: numberAt(event, "usage.output_tokens"),
        },
      };
    case "error": {
      const message = textAt(event, "message") ?? "";
      const status = /^(Error: )?Authentication failed/.test(message) ? 401 : Number(/^\d{3}\b/.exec(message)?.[0]);
      return { failure: failureFromStatus(status, message) };
    }
    default:
      return undefined;
  }
}

export const droid: Adapter = {
  program: "droid",
  homes: [{ variable: "HOME", usually: "", own: ".factory", logins: ["auth.json"] }],
  projectSettings: { directory: ".factory" },
  install: "npm install -g droid",
  login: "Set FACTORY_API_KEY, or sign in by starting it once: droid",
  // The level below medium edits files but runs no tests.
  headless: ({ bypassPermissions }) => [
    ...["exec", "--output-format", "stream-json"],
    ...(bypassPermissions ? ["--skip-permissions-unsafe"] : ["--auto", "medium"]),
  ],
  interactive: positionalPrompt,
  bypass: [],
  read,
  startupFailure: detectSignedOut(/Authentication failed/),
};
