import { type Command, Option } from "commander";
import { type RemoveOptions, remove, type SweepOptions, sweep, sweepEverywhere } from "../../index.js";
import { duration } from "../arguments.js";
import { backingOut } from "../cd.js";
import { styled, tell } from "../output.js";
import type { Session } from "../invocation.js";
import { doneLine, outcomeLines, sweepLines } from "../views/outcomes.js";

async function sweepAllRepositories(options: SweepOptions, session: Session): Promise<void> {
  const result = await sweepEverywhere(options);
  for (const { root, message, hint } of result.failures)
    tell([styled("red", "error: "), `${root}: ${message}`], `  ${hint}`);
  session.result(result, ({ repositories, counts }) => [
    ...repositories.flatMap((swept) => [styled("blue", swept.root), ...sweepLines(swept), ""]),
    doneLine(counts),
  ]);
  if (result.failures.length > 0) process.exitCode = 1;
}

export function addSweep(program: Command, session: Session): void {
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
      const options = { ...flags, ...session.options };
      if (flags.everywhere) await sweepAllRepositories(options, session);
      else session.result(await sweep(options), (result) => [...sweepLines(result), doneLine(result.counts)]);
    });
}

export function addRemove(program: Command, session: Session): void {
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
      const result = await backingOut(() => remove({ ...flags, ...session.options, worktrees }));
      session.result(result, () => outcomeLines(result, result.root));
      if (result.worktrees.some(({ action }) => action === "preserved")) process.exitCode = 1;
    });
}
