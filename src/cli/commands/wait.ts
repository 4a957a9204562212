import type { Command } from "commander";
import { exactDuration } from "../../base/units.js";
import type { WaitOptions } from "../../commands/sessions/wait.js";
import { duration } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printToStderr } from "../output.js";
import { agentLine } from "../views/agents.js";

export function addWait(program: Command, invocation: Invocation): void {
  program
    .command("wait")
    .summary("wait until agents are no longer working")
    .description("Wait until none of the agents is working, and print their states. Exits with 1 at the timeout.")
    .argument("[worktree...]", "paths, branch names or directory names (default: all with a running agent)")
    .option("--any", "return as soon as one of them is not working")
    .option("--timeout <duration>", "give up after this long", duration)
    .action(async (worktrees: string[], flags: WaitOptions) => {
      const { wait } = await import("../../commands/sessions/wait.js");
      const result = await wait({ ...flags, ...invocation.options, worktrees });
      invocation.result(result, () =>
        result.worktrees.length > 0 ? result.worktrees.map(agentLine) : ["No agent is running."],
      );
      if (!result.timedOut) return;
      printToStderr(`Still working after ${exactDuration(flags.timeout ?? 0)}.`);
      process.exitCode = 1;
    });
}
