import { type Command, Option } from "commander";
import { hintIn, withHintsIn } from "../../base/hint-directory.js";
import type { SweepOptions } from "../../commands/sweep/options.js";
import { duration } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printToStderr, styled } from "../output.js";
import { doneLine, sweepLines } from "../views/outcomes.js";

async function sweepAllRepositories(options: SweepOptions, invocation: Invocation): Promise<void> {
  const { sweepEverywhere } = await import("../../commands/sweep/everywhere.js");
  const found = await sweepEverywhere(options);
  // Each hint is about its own repository, wherever the user stands.
  const result = {
    ...found,
    repositories: found.repositories.map((swept) => withHintsIn(swept.root, swept)),
    failures: found.failures.map((failure) => withHintsIn(failure.root, failure)),
  };
  for (const { root, message, hint } of result.failures)
    printToStderr([styled("red", "error: "), `${root}: ${message}`], `  ${hint}`);
  invocation.result(result, ({ repositories, counts }) => [
    ...repositories.flatMap((swept) => [
      styled("blue", swept.root),
      ...sweepLines(swept, (hint) => hintIn(swept.root, hint)),
      "",
    ]),
    doneLine(counts),
  ]);
  if (result.failures.length > 0) process.exitCode = 1;
}

export function addSweep(program: Command, invocation: Invocation): void {
  program
    .command("sweep")
    .summary("remove the worktrees that hold no work, and their landed branches")
    .description(
      "Remove every worktree that holds no work, and delete its branch if that has landed. Whatever is in doubt is preserved, with the reason.",
    )
    .option("-n, --dry-run", "print the same decisions; change nothing")
    .option("--conservative", "also preserve clean worktrees whose branch has not landed")
    .option("--all", "include worktrees outside the managed directories")
    .option("--worktree <path>", "only this one, wherever it is and however recent")
    .option("--keep-branches", "delete no branch")
    .option("--merged-branches", "also delete landed branches that have no worktree")
    .option(
      "--min-age <duration>",
      "preserve worktrees active more recently, unless their commits have landed (default: 15m)",
      duration,
    )
    .option("--base <branch>", "the base of branches that remember none")
    .option("--trim", "delete build output from worktrees that are preserved but idle")
    .addOption(
      new Option("--everywhere", "every repository that coppice has been used in").conflicts(["worktree", "base"]),
    )
    .action(async (flags: SweepOptions & { everywhere?: boolean }) => {
      const options = { ...flags, ...invocation.options };
      if (flags.everywhere) return sweepAllRepositories(options, invocation);
      const { sweep } = await import("../../commands/sweep/sweep.js");
      invocation.result(await sweep(options), (result) => [...sweepLines(result), doneLine(result.counts)]);
    });
}
