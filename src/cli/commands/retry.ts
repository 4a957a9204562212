import type { Command } from "commander";
import { coppiceCommand } from "../../base/command-line.js";
import type { RetryOptions } from "../../run/retry.js";
import { RUN_FLAG } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { pasteable } from "../output.js";
import { withRunProgress } from "../run-progress.js";
import { runLines } from "../views/run-report.js";

async function retryAction(task: string, flags: Omit<RetryOptions, "task">, invocation: Invocation): Promise<void> {
  const { retry } = await import("../../commands/run.js");
  const result = await withRunProgress(invocation, true, (onEvent) =>
    retry({ ...flags, ...invocation.options, task, onEvent }),
  );
  invocation.result(result, ({ action, id }) => {
    const watch = pasteable(coppiceCommand(["status"], { "--run": id ?? undefined }));
    if (action === "handed-over") return [`The run has taken ${task} up again. To watch it: ${watch}`];
    return action === "ran" ? runLines(result) : [];
  });
  if (result.error) invocation.printUndone(result.error);
  else if (!result.ok) process.exitCode = 1;
}

export function addRetry(program: Command, invocation: Invocation): void {
  program
    .command("retry")
    .summary("try a task of a run again")
    .description(
      "Try one task of the live or latest run again, as its file now has it, and then the tasks that it blocked. It keeps the run's settings. A live run takes the request over, and this returns at once.",
    )
    .argument("<task>", "a task's id")
    .option("--prompt <text>", "more for the agent to go on, such as the answer to its question")
    .option(...RUN_FLAG)
    .action((task: string, flags: Omit<RetryOptions, "task">) => retryAction(task, flags, invocation));
}
