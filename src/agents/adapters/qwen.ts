import { type Adapter, type Fault, faultIn, faultOf, type Reading } from "../adapter.js";
import { count, field, text } from "../events.js";
import { assistantActivity } from "./claude.js";

function apiFault(message: string): Fault {
  if (message.startsWith("No auth type")) return faultOf(401, message);
  const status = /^\[API Error: (\d{3})\b/.exec(message)?.[1];
  return status ? faultOf(Number(status), message) : faultIn(message);
}

function read(event: unknown): Reading | undefined {
  if (text(event, "type") === "assistant") {
    // It passes an API error off as an answer, one that took no tokens, and then reports success.
    const said = assistantActivity(event) ?? "";
    const failed = said.startsWith("[API Error: ") && !count(event, "message.usage.output_tokens");
    return failed ? { fault: apiFault(said) } : { activity: said };
  }
  if (text(event, "type") !== "result") return undefined;
  return {
    total: { inputTokens: count(event, "usage.input_tokens"), outputTokens: count(event, "usage.output_tokens") },
    fault: field(event, "is_error") === true ? apiFault(text(event, "error.message") ?? "") : undefined,
  };
}

/** Its auto-edit mode would write outside the worktree too. */
function permissions(commands: readonly string[]): string[] {
  const rules = ["edit(./**)", "write_file(./**)", ...commands.map((command) => `run_shell_command(${command})`)];
  return [...rules.map((rule) => `--allowed-tools=${rule}`), "--approval-mode", "default"];
}

const bypass = ["--approval-mode", "yolo"];

export const qwen: Adapter = {
  program: "qwen",
  install: "npm install -g @qwen-code/qwen-code",
  login: "Set OPENAI_API_KEY, or sign in by starting it once: qwen",
  headless: ({ commands, bypassPermissions }) => [
    ...(bypassPermissions ? bypass : permissions(commands)),
    ...["--output-format", "stream-json"],
  ],
  interactive: (prompt) => [`--prompt-interactive=${prompt}`],
  bypass,
  read,
};
