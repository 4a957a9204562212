import {
  type Adapter,
  type AgentFailure,
  failureFromMessage,
  failureFromStatus,
  type HeadlessOptions,
  type OutputUpdate,
} from "../adapter.js";
import { numberAt, sum, textAt, toolCall, valueAt } from "../events.js";
import { opencodeSession } from "../sessions/opencode.js";

function read(event: unknown): OutputUpdate | undefined {
  switch (textAt(event, "type")) {
    case "text":
      return { activity: textAt(event, "part.text") };
    case "tool_use":
      return { activity: toolCall(textAt(event, "part.tool"), valueAt(event, "part.state.input")) };
    case "step_finish": {
      const tokens = (...names: string[]): number | undefined =>
        sum(...names.map((name) => numberAt(event, `part.tokens.${name}`)));
      const inputTokens = tokens("input", "cache.read", "cache.write");
      return {
        addedUsage: { inputTokens, outputTokens: tokens("output", "reasoning"), costUsd: numberAt(event, "part.cost") },
      };
    }
    case "error": {
      const name = textAt(event, "error.name");
      const status = name === "ProviderAuthError" ? 401 : numberAt(event, "error.data.statusCode");
      return { failure: failureFromStatus(status, textAt(event, "error.data.message") ?? name ?? "") };
    }
    default:
      return undefined;
  }
}

/**
 * opencode retries a rate limit without any event, and its event for an unknown model gives no cause, so its log is read.
 * Calls marked `small` only name the session.
 */
function retryNotice(line: string): AgentFailure | undefined {
  const noModel = /^\S+ level=ERROR \S+ message=failed \S+ error="ProviderModelNotFoundError: ([^"]*)/.exec(line)?.[1];
  if (noModel) return failureFromStatus(404, noModel);
  const message = /^\S+ level=ERROR \S+ message="stream error" .* small=false .* error\.error="(.*)"/.exec(line)?.[1];
  const failure = failureFromMessage(message ?? "");
  return failure.kind === "rate-limited" ? failure : undefined;
}

/** opencode has no other way to move or delete a file. It checks the paths of these against `external_directory`. */
const fileCommands = ["mkdir", "mv", "cp", "rm"];

/**
 * By default opencode runs any command. Other commands are denied outright, since asking would end an unattended call.
 * The last rule that matches wins.
 */
function permission({ commands }: HeadlessOptions): string {
  const allowed = [...commands, ...fileCommands].map((command) => [`${command} *`, "allow"]);
  const bash = { "*": "deny", ...Object.fromEntries(allowed) };
  return JSON.stringify({ bash, external_directory: "deny", webfetch: "deny" });
}

const bypass = ["--auto"];

export const opencode: Adapter = {
  program: "opencode",
  homes: [
    { variable: "XDG_DATA_HOME", usually: ".local/share", own: "opencode", logins: ["auth.json"] },
    { variable: "XDG_STATE_HOME", usually: ".local/state", own: "opencode" },
    { variable: "XDG_CONFIG_HOME", usually: ".config", own: "opencode" },
  ],
  projectSettings: { directory: ".opencode", files: ["opencode.json", "opencode.jsonc"] },
  reportsCost: true,
  install: "npm install -g opencode-ai",
  login: "Sign in: opencode auth login",
  headless: ({ cwd, bypassPermissions }) => [
    ...["run", "--dir", cwd, "--format", "json", "--print-logs", "--log-level", "ERROR"],
    ...(bypassPermissions ? bypass : []),
  ],
  env: (call) =>
    call.bypassPermissions ? {} : { OPENCODE_PERMISSION: process.env.OPENCODE_PERMISSION ?? permission(call) },
  interactive: (prompt) => [`--prompt=${prompt}`],
  session: opencodeSession,
  bypass,
  read,
  retryNotice,
};
