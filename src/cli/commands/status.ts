import type { Command } from "commander";
import { someOf } from "../../base/text.js";
import type { StatusResult } from "../../commands/status.js";
import type { WatchOptions } from "../../run/state/find-run.js";
import type { WorkerReport } from "../../run/workers/worker-list.js";
import { RUN_FLAG } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import type { Line } from "../output.js";
import { styled } from "../output.js";
import { runLines } from "../views/run-report.js";

function workerLine({ name, tasks, slots, agent, shell, draining }: WorkerReport): Line {
  const traits = [agent, shell && "shell tasks", draining && "draining"].filter(Boolean).join(", ");
  const work = tasks.length > 0 ? `: ${someOf(tasks, 5)}` : "";
  return [
    styled("cyan", "worker".padEnd(12)),
    name,
    styled("dim", ` (${traits})`),
    ` ${tasks.length} of ${slots} busy${work}`,
  ];
}

function statusLines(result: StatusResult, all: boolean | undefined): Line[] {
  if (result.state === "none") return ["There has been no run here."];
  const workers = result.workers?.length === 0 ? ["No worker is connected."] : (result.workers ?? []).map(workerLine);
  return [styled("bold", `Run ${result.id} is ${result.state}.`), ...runLines(result, { all, afterHolds: workers })];
}

export function addStatus(program: Command, invocation: Invocation): void {
  program
    .command("status")
    .description("show where the latest run stands, and what needs you")
    .option("-a, --all", "list every task, with all of its agent's last message")
    .option(...RUN_FLAG)
    .action(async ({ all, ...flags }: WatchOptions & { all?: boolean }) => {
      if (all && invocation.json) invocation.warn("--all has no effect with --json, which leaves nothing out.");
      const { status } = await import("../../commands/status.js");
      invocation.result(await status({ ...flags, ...invocation.options }), (result) => statusLines(result, all));
    });
}
