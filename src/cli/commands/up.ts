import type { Command } from "commander";
import { duration, SERVICES_FLAG, WORKTREE_HELP } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printToStderr } from "../output.js";

interface Flags {
  service?: string[];
  restart?: boolean;
  wait?: number;
}

export function addUp(program: Command, invocation: Invocation): void {
  program
    .command("up")
    .summary("start a worktree's services, and print their addresses")
    .description(
      "Start the [services] of the config in a worktree, in tmux, and print their addresses. One that runs is left alone, unless its command or its variables have changed.",
    )
    .argument("[worktree]", `${WORKTREE_HELP} (default: the one you are in)`)
    .option(...SERVICES_FLAG)
    .option("--restart", "also start anew those that run")
    .option(
      "--wait <duration>",
      "how long to wait for each to listen (default: until it has been quiet for 5s, at most 20s)",
      duration,
    )
    .action(async (worktree: string | undefined, { service, ...flags }: Flags) => {
      const { up } = await import("../../commands/services/up.js");
      const { failureLines, serviceLine } = await import("../views/services.js");
      const result = await up({ ...flags, ...invocation.options, worktree, services: service });
      invocation.result(result, ({ services }) => services.filter(({ state }) => state === "running").map(serviceLine));
      if (!result.error) return;
      printToStderr(...failureLines(result.services));
      invocation.printUndone(result.error);
    });
}
