import { once } from "node:events";
import { type Command, Option } from "commander";
import { printableLines } from "../../agents/lines.js";
import { printable } from "../../base/text.js";
import type { WatchOptions } from "../../run/state/find-run.js";
import { RUN_FLAG } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { isTerminal, printJson } from "../output.js";

type Flags = WatchOptions & { follow?: boolean; transcript?: boolean; raw?: boolean; service?: string };

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain").catch(() => process.exit());
}

async function printServiceLogs(
  invocation: Invocation,
  options: { worktree: string | undefined; service: string; follow: boolean | undefined },
): Promise<void> {
  const { serviceLogs } = await import("../../commands/services/logs.js");
  const pieces: string[] = [];
  const onText = invocation.json ? (text: string): void => void pieces.push(text) : write;
  const result = await serviceLogs({ ...invocation.options, ...options, onText });
  if (invocation.json) printJson({ ...result, logs: [{ id: options.service, text: pieces.join("") }] });
}

export function addLogs(program: Command, invocation: Invocation): void {
  program
    .command("logs")
    .description("print the output of a run's tasks, or of a service")
    .argument("[task]", "a task's id (default: all); with --service, a worktree (default: the one you are in)")
    .addOption(new Option("-s, --service <name>", "a service's output instead").conflicts(["run", "transcript", "raw"]))
    .option("-f, --follow", "go on until the task, the run or the service has ended")
    .addOption(
      new Option("--transcript", "what was said and done, readably (the default on a terminal)").conflicts("raw"),
    )
    .option("--raw", "the output as it came (the default in a pipe, and with --json)")
    .option(...RUN_FLAG)
    .action(async (task: string | undefined, { raw, service, ...flags }: Flags) => {
      if (service !== undefined) return printServiceLogs(invocation, { worktree: task, service, follow: flags.follow });
      const transcript = flags.transcript ?? (!raw && !invocation.json && isTerminal(process.stdout));
      const texts = new Map<string, string>();
      let current = task;
      const print = async (id: string, text: string): Promise<void> => {
        const heading = id === current ? "" : `${current === undefined ? "" : "\n"}==> ${printable(id)} <==\n`;
        current = id;
        await write(heading + printableLines(text));
      };
      const collect = (id: string, text: string): void => void texts.set(id, (texts.get(id) ?? "") + text);
      const { logs } = await import("../../commands/logs.js");
      await logs({ ...flags, ...invocation.options, task, transcript, onText: invocation.json ? collect : print });
      if (invocation.json) printJson({ logs: [...texts].map(([id, text]) => ({ id, text })) });
    });
}
