import type { Command } from "commander";
import { CoppiceError } from "../../base/errors.js";
import type { AgentFlags } from "../../commands/start/options.js";
import type { Invocation } from "../invocation.js";
import { isTerminal } from "../output.js";

export function addDash(program: Command, invocation: Invocation): void {
  program
    .command("dash")
    .summary("watch and steer every agent, on one screen")
    .description(
      "Show every worktree and live task, with whoever waits for you first. One key each starts an agent, replies, attaches, reviews, finishes, stops or undoes. q quits, and leaves the agents running.",
    )
    .option("--agent <name>", "the agent that n starts (default: config, else the first installed)")
    .option("--agent-command <cmd>", "any program as that agent: run by sh -c, with the prompt in $COPPICE_PROMPT")
    .option("--model <model>", "that agent's model")
    .action(async ({ agent, agentCommand, model }: AgentFlags) => {
      if (invocation.json) throw new CoppiceError("usage", "dash has no JSON.", "For its facts: coppice list --json");
      if (!process.stdin.isTTY || !isTerminal(process.stdout))
        throw new CoppiceError("usage", "dash needs a terminal.", "For the same facts without one: coppice list");
      const { dash } = await import("../../dash/dash.js");
      await dash(invocation.options, { agent, agentCommand, model });
    });
}
