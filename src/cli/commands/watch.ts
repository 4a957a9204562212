import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import type { Command } from "commander";
import {
  cancel,
  logs,
  plural,
  printable,
  type StatusResult,
  someOf,
  status,
  type WatchOptions,
  type WorkerReport,
} from "../../index.js";
import { type Line, sayJson, styled } from "../output.js";
import type { Session } from "../invocation.js";
import { runLines } from "../views/tasks.js";

const WHICH_RUN = ["--run <id>", "which run (default: the latest live one, else the latest)"] as const;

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

function statusLines(result: StatusResult): Line[] {
  if (result.state === "none") return ["There has been no run here."];
  const workers = result.workers?.length === 0 ? ["No worker is connected."] : (result.workers ?? []).map(workerLine);
  return [styled("bold", `Run ${result.id} is ${result.state}.`), ...workers, ...runLines(result)];
}

export function addStatus(program: Command, session: Session): void {
  program
    .command("status")
    .description("show where the latest run stands")
    .option(...WHICH_RUN)
    .action(async (flags: WatchOptions) => session.result(await status({ ...flags, ...session.options }), statusLines));
}

const harmless = (text: string): string => stripVTControlCharacters(text).replace(/[^\n\t]+/g, printable);

export function addLogs(program: Command, session: Session): void {
  program
    .command("logs")
    .description("print the output of a run's tasks")
    .argument("[task]", "a task's id (default: all)")
    .option("-f, --follow", "go on until the task, or the run, has ended")
    .option(...WHICH_RUN)
    .action(async (task: string | undefined, flags: WatchOptions & { follow?: boolean }) => {
      const texts = new Map<string, string>();
      let current = task;
      const print = async (id: string, text: string): Promise<void> => {
        const heading = id === current ? "" : `${current === undefined ? "" : "\n"}==> ${printable(id)} <==\n`;
        current = id;
        if (!process.stdout.write(heading + harmless(text)))
          await once(process.stdout, "drain").catch(() => process.exit());
      };
      const collect = (id: string, text: string): void => void texts.set(id, (texts.get(id) ?? "") + text);
      await logs({ ...flags, ...session.options, task, onText: session.json ? collect : print });
      if (session.json) sayJson({ logs: [...texts].map(([id, text]) => ({ id, text })) });
    });
}

export function addCancel(program: Command, session: Session): void {
  program
    .command("cancel")
    .summary("stop a task, or a whole run")
    .description(
      "End a task's processes and keep its partial work on its branch. With no task, stop the run; run --resume continues it.",
    )
    .argument("[task]", "a task's id")
    .option(...WHICH_RUN)
    .action(async (task: string | undefined, flags: WatchOptions) => {
      session.result(await cancel({ ...flags, ...session.options, task }), ({ run, cancelled }) => {
        if (run === null) return ["No run is live, so there is nothing to cancel."];
        if (task !== undefined) return [cancelled.length > 0 ? `Cancelled ${task}.` : `${task} has already ended.`];
        return [`Stopped the run, with ${plural(cancelled.length, "task")} left. To continue it: coppice run --resume`];
      });
    });
}
