import { type Adapter, faultOf, type Reading } from "../adapter.js";
import { count, field, sum, text, toolCall } from "../events.js";

function read(event: unknown): Reading | undefined {
  switch (text(event, "type")) {
    case "text":
      return { activity: text(event, "part.text") };
    case "tool_use":
      return { activity: toolCall(text(event, "part.tool"), field(event, "part.state.input")) };
    case "step_finish": {
      const tokens = (...names: string[]): number | undefined =>
        sum(...names.map((name) => count(event, `part.tokens.${name}`)));
      const inputTokens = tokens("input", "cache.read", "cache.write");
      return {
        spent: { inputTokens, outputTokens: tokens("output", "reasoning"), costUsd: count(event, "part.cost") },
      };
    }
    case "error": {
      const name = text(event, "error.name");
      const status = name === "ProviderAuthError" ? 401 : count(event, "error.data.statusCode");
      return { fault: faultOf(status, text(event, "error.data.message") ?? name ?? "") };
    }
    default:
      return undefined;
  }
}

export const opencode: Adapter = {
  program: "opencode",
  install: "npm install -g opencode-ai",
  login: "Sign in: opencode auth login",
  headless: ({ cwd }) => ["run", "--dir", cwd, "--format", "json"],
  interactive: (prompt) => [`--prompt=${prompt}`],
  bypass: [],
  read,
};
