import { type Adapter, detectSignedOut, failureFromMessage, type OutputUpdate, positionalPrompt } from "../adapter.js";
import { numberAt, textAt, toolCall, valueAt } from "../events.js";
import { assistantActivity } from "./claude.js";

function read(event: unknown): OutputUpdate | undefined {
  switch (textAt(event, "type")) {
    case "assistant":
      return { activity: assistantActivity(event) };
    case "tool_call": {
      const [name] = Object.keys(valueAt(event, "tool_call") ?? {});
      return { activity: toolCall(name?.replace(/ToolCall$/, ""), valueAt(event, `tool_call.${name}.args`)) };
    }
    case "result":
      return {
        totalUsage: {
          inputTokens: numberAt(event, "usage.inputTokens"),
          outputTokens: numberAt(event, "usage.outputTokens"),
        },
        failure: valueAt(event, "is_error") === true ? failureFromMessage(textAt(event, "result") ?? "") : undefined,
      };
    default:
      return undefined;
  }
}

export const cursor: Adapter = {
  program: "cursor-agent",
  homes: [{ variable: "HOME", usually: "", own: ".cursor" }],
  projectSettings: { directory: ".cursor" },
  install: "curl -fsS https://cursor.com/install | bash",
  login: "Set CURSOR_API_KEY, or sign in: cursor-agent login",
  // Without --force it only proposes its edits.
  headless: ({ bypassPermissions }) => [
    ...["-p", "--trust", "--force", "--output-format", "stream-json"],
    ...["--sandbox", bypassPermissions ? "disabled" : "enabled"],
  ],
  interactive: positionalPrompt,
  bypass: ["--force"],
  read,
  startupFailure: detectSignedOut(/Authentication required|API key is invalid/i),
};
