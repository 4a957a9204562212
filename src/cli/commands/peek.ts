import type { Command } from "commander";
import { WORKTREE_HELP, wholeNumber } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printToStderr, styled } from "../output.js";

export function addPeek(program: Command, invocation: Invocation): void {
  program
    .command("peek")
    .description("print the end of an agent's screen")
    .argument("[worktree]", `${WORKTREE_HELP} (default: the one you are in)`)
    .option("-n, --lines <count>", "how many lines (default: 40)", wholeNumber(1))
    .action(async (worktree: string | undefined, flags: { lines?: number }) => {
      const { peek } = await import("../../commands/sessions/peek.js");
      const result = await peek({ ...flags, ...invocation.options, worktree });
      invocation.result(result, ({ screen }) => screen.split("\n"));
      if (result.agent?.state === "exited" && !invocation.json)
        printToStderr(styled("dim", "The agent has exited. That was its last screen."));
    });
}
