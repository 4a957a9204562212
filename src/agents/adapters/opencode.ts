import { type Adapter, type Call, type Fault, faultIn, faultOf, type Reading } from "../adapter.js";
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

/** It retries a rate limit without any event. Calls marked `small` only name the session. */
function retryNotice(line: string): Fault | undefined {
  const message = /^\S+ level=ERROR \S+ message="stream error" .* small=false .* error\.error="(.*)"/.exec(line)?.[1];
  const fault = faultIn(message ?? "");
  return fault.kind === "rate-limited" ? fault : undefined;
}

/** It checks the paths of these against `external_directory`, and has no other way to move or delete a file. */
const fileCommands = ["mkdir", "mv", "cp", "rm"];

/** By itself it runs any command. A question would end the run, so the rest is denied. The last match wins. */
function permission({ commands }: Call): string {
  const allowed = [...commands, ...fileCommands].map((command) => [`${command} *`, "allow"]);
  const bash = { "*": "deny", ...Object.fromEntries(allowed) };
  return JSON.stringify({ bash, external_directory: "deny", webfetch: "deny" });
}

const bypass = ["--auto"];

export const opencode: Adapter = {
  program: "opencode",
  install: "npm install -g opencode-ai",
  login: "Sign in: opencode auth login",
  headless: ({ cwd, bypassPermissions }) => [
    ...["run", "--dir", cwd, "--format", "json", "--print-logs", "--log-level", "ERROR"],
    ...(bypassPermissions ? bypass : []),
  ],
  env: (call) =>
    call.bypassPermissions ? {} : { OPENCODE_PERMISSION: process.env.OPENCODE_PERMISSION ?? permission(call) },
  interactive: (prompt) => [`--prompt=${prompt}`],
  bypass,
  read,
  retryNotice,
};
