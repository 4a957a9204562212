import { type Command, InvalidArgumentError } from "commander";
import { CoppiceError, type CoppiceEvent, type RunOptions, type RunResult, run } from "../../index.js";
import { duration, wholeNumber } from "../arguments.js";
import { isTerminal, tell } from "../output.js";
import type { Session } from "../invocation.js";
import { eventLine, planLines, runLines } from "../views/tasks.js";
import { addRalphyFlags, fromRalphyFlags } from "./ralphy.js";

type Flags = Omit<RunOptions, "retryDelay"> & { retryDelay?: number; maxParallel?: number };

function dollars(text: string): number {
  if (/^\$?\d*\.?\d+$/.test(text)) return Number(text.replace("$", ""));
  throw new InvalidArgumentError("Give a number of dollars, such as 20 or 2.50.");
}

/** The flags that choose an agent, which `run` and `worker` share. */
export function addAgentFlags(command: Command): Command {
  return command
    .option(
      "--agent <name>",
      "claude, codex, gemini, opencode, cursor, copilot, qwen, droid or aider (default: config, else the first installed)",
    )
    .option("--agent-command <cmd>", "any program as the agent: run by sh -c, with the prompt on stdin")
    .option("--model <model>", "the agent's model")
    .option("--bypass-permissions", "turn off the agent's permission checks and sandbox");
}

/** Splits a command's operands at `--`: what follows it is for the agent. */
export function splitOperands(operands: readonly string[]): { own: string[]; agentArgs: string[] | undefined } {
  const cut = process.argv.indexOf("--");
  const agentArgs = cut < 0 ? [] : process.argv.slice(cut + 1);
  return {
    own: operands.slice(0, operands.length - agentArgs.length),
    agentArgs: agentArgs.length > 0 ? agentArgs : undefined,
  };
}

async function watched(options: RunOptions, session: Session): Promise<RunResult> {
  const live = isTerminal(process.stderr) && !session.verbose && !options.dryRun;
  const table = live ? new (await import("../views/live-table.js")).LiveTable() : undefined;
  const onEvent = (event: CoppiceEvent): void => {
    if (table?.take(event)) return;
    if (event.type === "task") tell(eventLine(event.task));
    else if (event.type !== "overlap") session.show(event);
    else session.show({ type: "warning", message: `${event.ids.join(" and ")} are both editing ${event.path}.` });
  };
  try {
    return await run({ ...options, ...session.options, onEvent });
  } finally {
    table?.close();
  }
}

async function runAction(operands: readonly string[], flags: Flags, session: Session): Promise<void> {
  const { own, agentArgs } = splitOperands(operands);
  if (own.length > 1)
    throw new CoppiceError(
      "usage",
      `run takes one task file or folder, and got ${own.length}.`,
      "Put arguments for the agent after --",
    );
  const { retryDelay: _seconds, warm, ...given } = flags;
  const borrowed = fromRalphyFlags({ ...flags } as Parameters<typeof fromRalphyFlags>[0]);
  const result = await watched(
    { ...borrowed, ...given, warm: warm && undefined, tasks: own[0] ?? borrowed.tasks, agentArgs },
    session,
  );
  session.result(result, () => (result.waves ? planLines(result, result.waves) : runLines(result)));
  if (result.error) session.complain(new CoppiceError(result.error.code, result.error.message, result.error.hint));
  else if (!result.ok && !flags.abandon) process.exitCode = 1;
}

export function addRun(program: Command, session: Session): void {
  const command = program
    .command("run")
    .summary("run a task list in parallel worktrees, and land the results")
    .description(
      "Run each task in a worktree of its own, land it as one commit, and remove the worktree. Arguments after -- go to the agent. ralphy's flags are accepted too.",
    )
    .usage("[options] [tasks] [-- agent arguments]")
    .argument("[tasks]", "a Markdown, YAML or JSON file, or a folder of Markdown files (default: PRD.md)")
    .allowExcessArguments();
  addAgentFlags(command)
    .option(
      "-j, --max-parallel <n>",
      "tasks at once (default: 3; with --queue, as many as the workers take)",
      wholeNumber(1),
    )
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
    .option("--push", "push the base when the work has landed, and close the tasks' issues")
    .option("--keep-failed", "leave a failed task's worktree in place")
    .option("--github [owner/name]", "take the tasks from open issues: those with --label, else the collaborators'")
    .option("--label <label>", "with --github, the label of the issues to take")
    .option("--queue <url>", "hand the tasks to coppice worker processes, through Valkey or Redis")
    .option("--no-fetch", "do not fetch the base first")
    .option("--no-warm", "install afresh in every worktree")
    .option("-n, --dry-run", "show the plan; change nothing")
    .option("--resume [run]", "continue the latest unfinished run")
    .option("--abandon [run]", "give up the latest unfinished run, and keep its work on branches")
    .action((_tasks: unknown, flags: Flags) => runAction(command.args, flags, session));
  addRalphyFlags(command);
}
