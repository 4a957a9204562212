import type { Command } from "commander";
import type { RemoveOptions } from "../../commands/remove.js";
import { leaveIfRemoved } from "../cd.js";
import type { Invocation } from "../invocation.js";
import { outcomeLines } from "../views/outcomes.js";

export function addRemove(program: Command, invocation: Invocation): void {
  program
    .command("remove")
    .summary("remove the named worktrees, by sweep's rules")
    .description(
      "Remove worktrees by sweep's rules, however recent they are and wherever. Exits with 1 if one is preserved.",
    )
    .argument("<worktree...>", "paths, branch names or directory names")
    .option("-n, --dry-run", "print the same decisions; change nothing")
    .option("--keep-branches", "delete no branch")
    .action(async (worktrees: string[], flags: Partial<RemoveOptions>) => {
      const { remove } = await import("../../commands/remove.js");
      const result = await leaveIfRemoved(() => remove({ ...flags, ...invocation.options, worktrees }));
      invocation.result(result, () => outcomeLines(result, result.root));
      if (result.worktrees.some(({ action }) => action === "preserved")) process.exitCode = 1;
    });
}
