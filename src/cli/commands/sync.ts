import type { Command } from "commander";
import { hasFailed, type SyncOptions } from "../../commands/sync/result.js";
import { addResolveFlags } from "../agent-flags.js";
import type { Invocation } from "../invocation.js";
import { syncLines } from "../views/sync.js";

export function addSync(program: Command, invocation: Invocation): void {
  const command = program
    .command("sync")
    .summary("rebase worktrees onto their parents or bases")
    .description(
      "Fetch, then rebase each worktree onto its parent or base, parents first, without what has landed. One with uncommitted work, a paused operation or a working agent is left alone. A conflict changes nothing there, and exits with 1. `coppice restore` undoes it all.",
    )
    .argument("[worktree...]", "paths, branch names or directory names (default: the one you are in)")
    .option("--all", "every worktree")
    .option("--onto <base>", "move their own commits to this base or parent, and remember it")
    .option("--push", "push each afterwards, replacing only commits that were yours")
    .option("--no-fetch", "use what is here already")
    .option("--no-setup", "leave an outdated setup for the next start")
    .optionsGroup("Conflicts:");
  addResolveFlags(command)
    .option("--verify <cmd>", "must pass on what the agent resolved (default: config)")
    .action(async (worktrees: string[], flags: Partial<SyncOptions>) => {
      const { sync } = await import("../../commands/sync/sync.js");
      const { syncCommand } = await import("../../commands/sync/choose.js");
      const result = await sync({ ...flags, ...invocation.options, worktrees });
      const withAgent = flags.resolve ? undefined : syncCommand({ ...flags, worktrees, resolve: true });
      invocation.result(result, () => syncLines(result, withAgent));
      if (result.branches.some(hasFailed)) process.exitCode = 1;
    });
}
