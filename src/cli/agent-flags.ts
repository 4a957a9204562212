import type { Command } from "commander";
import { duration } from "./arguments.js";
import type { Invocation } from "./invocation.js";

/** The flags that choose an agent that works unattended. `byDefault` says which it is without them. */
export function addAgentFlags(command: Command, byDefault = "config, else the first installed"): Command {
  return command
    .option(
      "--agent <name>",
      `claude, codex, gemini, opencode, cursor, copilot, qwen, droid or aider (default: ${byDefault})`,
    )
    .option("--agent-command <cmd>", "any program as the agent: run by sh -c, with the prompt on stdin")
    .option("--model <model>", "the agent's model")
    .option("--bypass-permissions", "turn off the agent's permission checks and sandbox");
}

/** `--resolve` and the flags that go with it, which `sync` and `finish` share. */
export function addResolveFlags(command: Command): Command {
  command.option("--resolve", "give a conflict to an agent, and take its result if verify passes");
  return addAgentFlags(command, "the worktree's own, else as in a run").option(
    "--timeout <duration>",
    "for each call of the agent",
    duration,
  );
}

/** Splits a command's operands at `--`: what follows it is for the agent. */
export function splitOperands(operands: readonly string[]): { own: string[]; agentArgs: string[] | undefined } {
  const cut = process.argv.indexOf("--");
  const agentArgs = cut < 0 ? [] : process.argv.slice(cut + 1);
  return {
    own: operands.slice(0, operands.length - agentArgs.length),
    agentArgs: agentArgs.length > 0 ? agentArgs : undefined,
  };
}

/** A hint that ends with the user's command, with only its first `count` operands. */
export function extraOperandsHint(invocation: Invocation, count: number): string {
  let seen = 0;
  return invocation.correctedHint("Put arguments for the agent after --, or leave them out", ({ role }) =>
    role === "operand" && ++seen > count ? [] : undefined,
  );
}
