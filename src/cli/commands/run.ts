import { type Command, InvalidArgumentError, Option } from "commander";
import { CoppiceError } from "../../base/errors.js";
import type { RunOptions } from "../../run/options.js";
import { FORMAT_NAMES } from "../../tasks/formats.js";
import { addAgentFlags, extraOperandsHint, splitOperands } from "../agent-flags.js";
import { duration, wholeNumber } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { addRalphyFlags, fromRalphyFlags, type ParsedFlags } from "../ralphy-flags.js";
import { withRunProgress } from "../run-progress.js";
import { runLines } from "../views/run-report.js";
import { planLines } from "../views/tasks.js";

type Flags = RunOptions & ParsedFlags;

function dollars(text: string): number {
  if (/^\$?\d*\.?\d+$/.test(text)) return Number(text.replace("$", ""));
  throw new InvalidArgumentError("Give a number of dollars, such as 20 or 2.50.");
}

async function runAction(operands: readonly string[], flags: Flags, invocation: Invocation): Promise<void> {
  const { own, agentArgs } = splitOperands(operands);
  if (own.length > 1)
    throw new CoppiceError(
      "usage",
      `run takes one task file or folder, and got ${own.length}.`,
      extraOperandsHint(invocation, 1),
    );
  // The parser makes `warm` true unless --no-warm is given, which would override the config.
  const options = { ...flags, ...fromRalphyFlags(flags, own[0], invocation), warm: flags.warm && undefined, agentArgs };
  if (options.retryDelay && options.maxRetries === 0)
    invocation.warn("--retry-delay has no effect with --max-retries 0.");
  const { run } = await import("../../commands/run.js");
  const result = await withRunProgress(invocation, !options.dryRun, (onEvent) =>
    run({ ...options, ...invocation.options, onEvent }),
  );
  // A run that leaves nothing to resume, as on a failing base, says why only once: in the error below.
  const shown = result.state === "finished" && result.error ? { ...result, holds: [] } : result;
  invocation.result(result, () => (result.waves ? planLines(result, result.waves) : runLines(shown)));
  if (result.error) invocation.printUndone(result.error);
  else if (!result.ok && !flags.abandon) process.exitCode = 1;
}

export function addRun(program: Command, invocation: Invocation): void {
  const command = program
    .command("run")
    .summary("run a task list in parallel worktrees, and land the results")
    .description(
      "Run each task in a worktree of its own, land it as one commit, and remove the worktree. Arguments after -- go to the agent. ralphy's flags are accepted too.",
    )
    .usage("[options] [tasks] [-- agent arguments]")
    .argument(
      "[tasks]",
      "a Markdown, YAML or JSON file, a folder of Markdown files, or another tool's plan (default: PRD.md)",
    )
    .allowExcessArguments();
  addAgentFlags(command)
    .option(
      "-j, --max-parallel <n>",
      "tasks at once (default: 3; with --queue, as many as the workers take)",
      wholeNumber(1),
    )
    .option(
      "--only <ids>",
      "only these tasks, with commas between them, and the open tasks that they depend on",
      (text: string, earlier: string[] = []) => [...earlier, text],
    )
    .option("--task <text>", "one task for the agent, in place of a file")
    .option("--verify <cmd>", "must pass on the merged result before a task lands")
    .option("--allow-failing-base", "start although verify fails on the base")
    .option("--max-retries <n>", "fresh starts for a task that fails (default: 1)", wholeNumber(0))
    .option("--timeout <duration>", "for each attempt, and each verify", duration)
    .option("--max-cost <dollars>", "start no new task once the run has cost this much", dollars)
    .option("--max-tasks <n>", "start no more tasks than this", wholeNumber(1))
    .option("--base <branch>", "where the work lands (default: config, else the default branch)")
    .option("--skip-merge", "leave the base alone, and keep a branch for each task")
    .option("--pr", "leave the base alone, and open a pull request for each task")
    .option("--draft", "with --pr, open drafts")
    .option("--review <agent>", "have a second agent read each task's diff before it lands")
    .option("--land-each", "move the base as each task passes, not once at the end")
    .option("--push", "push the base when the work has landed, and close the tasks' issues")
    .option("--keep-failed", "leave a failed task's worktree in place")
    .addOption(new Option("--format <name>", "read the tasks as this, whatever they look like").choices(FORMAT_NAMES))
    .option("--issues [owner/name]", "take the tasks from open issues: those with --label, else the collaborators'")
    .option("--github [owner/name]", "the same, but always from GitHub")
    .option("--label <label>", "with --issues, the label of the issues to take")
    .option("--queue <url>", "hand the tasks to coppice worker processes, through Valkey or Redis")
    .option("--confine", "let agents, setup, tasks and verify write only to their own worktree")
    .option("--no-confine", "do not, although the config says so")
    .option("--no-fetch", "do not fetch the base first")
    .option("--no-warm", "check out and install afresh in every worktree")
    .option("-n, --dry-run", "show the plan; change nothing")
    .option("--resume [run]", "continue the latest unfinished run")
    .option("--abandon [run]", "give up the latest unfinished run, and keep its work on branches")
    .action((_tasks: unknown, flags: Flags) => runAction(command.args, flags, invocation));
  addRalphyFlags(command, invocation);
}
