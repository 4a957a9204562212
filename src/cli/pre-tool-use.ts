import { textAt } from "../agents/events.js";
import { guardCommand } from "../integrations/guard/guard.js";
import type { HookInput } from "./hook-input.js";

/** Checks an agent's shell command. A denial goes out by exit code and stderr, and as JSON for a caller that drops the code. */
export async function preToolUse(input: HookInput, directory?: string): Promise<void> {
  const command = textAt(input, "tool_input.command");
  if (!command || (input.tool_name ?? "Bash") !== "Bash") return;
  const denial = await guardCommand(command, { cwd: textAt(input, "cwd") ?? directory });
  if (!denial) return;
  const hookSpecificOutput = {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: denial.reason,
  };
  process.stdout.on("error", () => {}).write(`${JSON.stringify({ hookSpecificOutput })}\n`);
  process.stderr.on("error", () => {}).write(`${denial.reason}\n`);
  process.exitCode = 2;
}
