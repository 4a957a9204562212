import type { Command } from "commander";
import { type ListOptions, list } from "../../index.js";
import type { Session } from "../invocation.js";

export function addList(program: Command, session: Session): void {
  program
    .command("list")
    .alias("ls")
    .summary("show every worktree, and what it would conflict with")
    .description(
      "Show every worktree: how far it is from its base, its edits, who is in it, whether it has landed, what sweep would do, and what it would conflict with, uncommitted edits included. It changes nothing and takes no lock.",
    )
    .option("--size", "measure each worktree on disk")
    .option("--base <branch>", "the base of branches that remember none")
    .action(async (flags: ListOptions) => {
      const [result, { listLines }] = await Promise.all([
        list({ ...flags, ...session.options }),
        import("../views/list.js"),
      ]);
      session.result(result, () => listLines(result, process.stdout.columns || Infinity));
    });
}
