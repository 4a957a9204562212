import type { Command } from "commander";
import { CoppiceError } from "../../base/errors.js";
import { plural } from "../../base/text.js";
import type { WorkerOptions } from "../../run/workers/options.js";
import { addAgentFlags, extraOperandsHint, splitOperands } from "../agent-flags.js";
import { commaList, wholeNumber } from "../arguments.js";
import type { Invocation } from "../invocation.js";

async function workerAction(operands: readonly string[], flags: WorkerOptions, invocation: Invocation): Promise<void> {
  const { own, agentArgs } = splitOperands(operands);
  if (own.length > 0) throw new CoppiceError("usage", "worker takes no operands.", extraOperandsHint(invocation, 0));
  // SIGTERM asks a worker to finish its tasks and then stop. Unlike for other commands, a second one does not end it.
  const drain = new AbortController();
  process.removeAllListeners("SIGTERM").on("SIGTERM", () => drain.abort());
  const options = { ...flags, ...invocation.options, warm: flags.warm && undefined, agentArgs, drain: drain.signal };
  const { worker } = await import("../../commands/worker.js");
  invocation.result(await worker(options), ({ name, jobs }) => [`${name} has drained, after ${plural(jobs, "job")}.`]);
}

export function addWorker(program: Command, invocation: Invocation): void {
  const command = program
    .command("worker")
    .summary("run tasks for a coordinator elsewhere")
    .description(
      "Take tasks from `coppice run --queue`, and run them in this clone. Whoever can write to the queue can run commands here. SIGTERM finishes the tasks under way; Ctrl-C hands them back.",
    )
    .usage("--queue <url> [options] [-- agent arguments]")
    .allowExcessArguments()
    .requiredOption("--queue <url>", "redis:// or rediss://; a password can be in COPPICE_QUEUE_PASSWORD")
    .option("-j, --max-parallel <n>", "tasks at once (default: 3)", wholeNumber(1))
    .option("--allow-shell", "also take tasks that are shell commands")
    .option(
      "--allow-agents <names>",
      "other agents that a task may ask for, with commas (default: none if it is given an agent, else all installed)",
      commaList,
    );
  addAgentFlags(command)
    .option("--confine", "let agents, setup and tasks write only to their own worktree")
    .option("--no-confine", "do not, although the config says so")
    .option("--no-warm", "check out and install afresh in every worktree")
    .action((flags: WorkerOptions) => workerAction(command.args, flags, invocation));
}
