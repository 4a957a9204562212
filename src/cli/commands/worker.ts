import type { Command } from "commander";
import { CoppiceError, plural, type WorkerOptions, worker } from "../../index.js";
import { wholeNumber } from "../arguments.js";
import type { Session } from "../invocation.js";
import { addAgentFlags, splitOperands } from "./run.js";

async function workerAction(operands: readonly string[], flags: WorkerOptions, session: Session): Promise<void> {
  const { own, agentArgs } = splitOperands(operands);
  if (own.length > 0)
    throw new CoppiceError("usage", "worker takes no operands.", "Put arguments for the agent after --");
  // For a worker, SIGTERM is no interruption, however often it comes.
  const drain = new AbortController();
  process.removeAllListeners("SIGTERM").on("SIGTERM", () => drain.abort());
  const options = { ...flags, ...session.options, warm: flags.warm && undefined, agentArgs, drain: drain.signal };
  session.result(await worker(options), ({ name, jobs }) => [`${name} has drained, after ${plural(jobs, "job")}.`]);
}

export function addWorker(program: Command, session: Session): void {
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
    .option("--allow-shell", "also take tasks that are shell commands");
  addAgentFlags(command)
    .option("--no-warm", "install afresh in every worktree")
    .action((flags: WorkerOptions) => workerAction(command.args, flags, session));
}
