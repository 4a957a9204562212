import type { Command } from "commander";
import { SERVICES_FLAG, WORKTREE_HELP } from "../arguments.js";
import type { Invocation } from "../invocation.js";

export function addDown(program: Command, invocation: Invocation): void {
  program
    .command("down")
    .summary("stop a worktree's services")
    .description("End a worktree's services and all that they started, and delete their output. Its agent goes on.")
    .argument("[worktree]", `${WORKTREE_HELP} (default: the one you are in)`)
    .option(...SERVICES_FLAG)
    .action(async (worktree: string | undefined, { service }: { service?: string[] }) => {
      const { down } = await import("../../commands/services/down.js");
      invocation.result(await down({ ...invocation.options, worktree, services: service }), ({ stopped }) =>
        stopped.length > 0 ? stopped.map((name) => `${name} stopped`) : ["No service to stop."],
      );
    });
}
