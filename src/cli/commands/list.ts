import type { Command } from "commander";
import type { ListOptions } from "../../commands/list/list.js";
import type { Invocation } from "../invocation.js";

export function addList(program: Command, invocation: Invocation): void {
  program
    .command("list")
    .alias("ls")
    .summary("show every worktree, and what it would conflict with")
    .description(
      "Show every worktree: how far it is from its base, its edits, who is in it, whether it has landed, what sweep would do, and what it would conflict with, uncommitted edits included. Stacks are drawn as a tree, and unlanded branches that have no worktree are shown too. It takes no lock, and without --fetch it writes only its own cache and stays offline.",
    )
    .option("--fetch", "fetch the bases first, and ask the forge for each pull request, its checks and its review")
    .option("--size", "measure each worktree on disk")
    .option("--base <branch>", "the base of branches that remember none")
    .action(async (flags: ListOptions) => {
      const { list } = await import("../../commands/list/list.js");
      const { listLines } = await import("../views/list.js");
      const result = await list({ ...flags, ...invocation.options });
      invocation.result(result, () => listLines(result, process.stdout.columns || Infinity, flags.base));
    });
}
