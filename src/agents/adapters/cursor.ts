import { type Adapter, faultIn, loggedOut, positional, type Reading } from "../adapter.js";
import { count, field, text, toolCall } from "../events.js";
import { assistantActivity } from "./claude.js";

function read(event: unknown): Reading | undefined {
  switch (text(event, "type")) {
    case "assistant":
      return { activity: assistantActivity(event) };
    case "tool_call": {
      const [name] = Object.keys(field(event, "tool_call") ?? {});
      return { activity: toolCall(name?.replace(/ToolCall$/, ""), field(event, `tool_call.${name}.args`)) };
    }
    case "result":
      return {
        total: { inputTokens: count(event, "usage.inputTokens"), outputTokens: count(event, "usage.outputTokens") },
        fault: field(event, "is_error") === true ? faultIn(text(event, "result") ?? "") : undefined,
      };
    default:
      return undefined;
  }
}

export const cursor: Adapter = {
  program: "cursor-agent",
  install: "curl -fsS https://cursor.com/install | bash",
  login: "Set CURSOR_API_KEY, or sign in: cursor-agent login",
  // Without --force it only proposes its edits.
  headless: ({ bypassPermissions }) => [
    ...["-p", "--trust", "--force", "--output-format", "stream-json"],
    ...["--sandbox", bypassPermissions ? "disabled" : "enabled"],
  ],
  interactive: positional,
  bypass: ["--force"],
  read,
  refusal: loggedOut(/Authentication required|API key is invalid/i),
};
