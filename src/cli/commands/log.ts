import type { Command } from "commander";
import { coppiceCommand } from "../../base/command-line.js";
import { plural, someOf } from "../../base/text.js";
import { formatBytes, formatDuration } from "../../base/units.js";
import type { LogEntry, LogResult } from "../../commands/log.js";
import type { LogRun } from "../../commands/log-runs.js";
import { wholeNumber } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import type { Line } from "../output.js";
import { pasteable, pasteableMessage, styled } from "../output.js";

const SHOWN = 40;

interface Flags {
  limit?: number;
  all?: boolean;
  run?: string;
}

const ageOf = (at: string): string => `${formatDuration(Date.now() - Date.parse(at))} ago`.padStart(8);

function runEntryLines({ id, at, message, steps, restorable }: LogRun): Line[] {
  const counts = `${plural(steps, "routine step")}${restorable > 0 ? `, ${restorable} restorable` : ""}`;
  const more = pasteable(`${counts}: ${coppiceCommand(["log"], { "--run": id })}`);
  const line = [styled("bold", id), styled("dim", ` ${ageOf(at)}  `), message];
  return steps > 0 ? [line, styled("dim", " ".repeat(id.length + 11) + more)] : [line];
}

function entryLines({ id, at, message, restorable, files, bytes, pins }: LogEntry): Line[] {
  const kept = [
    ...(files.length > 0 ? [`saved ${someOf(files)} (${formatBytes(bytes)})`] : []),
    ...(pins.length > 0 ? [`pinned ${someOf(pins.map((commit) => commit.slice(0, 7)))}`] : []),
  ];
  const line = [
    styled(restorable ? "cyan" : "dim", id),
    styled("dim", ` ${ageOf(at)}  `),
    pasteableMessage(message),
    styled("green", restorable ? " Restorable." : ""),
  ];
  return kept.length > 0 ? [line, styled("dim", `${" ".repeat(id.length + 11)}${kept.join("; ")}`)] : [line];
}

function undoHint(id: string | null): string {
  return id ? pasteable(` To undo an entry, give its id, as in: coppice restore ${id}`) : "";
}

function noEntriesLine(damagedLines: number): string {
  return damagedLines > 0
    ? "The journal is damaged, so what was changed here is not known."
    : "Nothing has been changed here yet.";
}

function logLines({ entries, runs = [], total, store, nextToRestore, damagedLines }: LogResult, flags: Flags): Line[] {
  const shown = [...runs, ...entries].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  const lines = shown.flatMap((item) => ("kind" in item ? entryLines(item) : runEntryLines(item)));
  const everything = coppiceCommand(["log"], { "-n": total, "--all": flags.all, "--run": flags.run });
  return [
    ...(total === 0 ? [noEntriesLine(damagedLines)] : lines),
    ...(total > shown.length ? [styled("dim", pasteable(`${total - shown.length} older: ${everything}`))] : []),
    `The saved store holds ${formatBytes(store.bytes)} of ${formatBytes(store.limit)}.${undoHint(nextToRestore)}`,
  ];
}

export function addLog(program: Command, invocation: Invocation): void {
  program
    .command("log")
    .description("list what coppice changed, and what can be restored")
    .option("-n, --limit <count>", `show this many entries (default: ${SHOWN}; with --json, all)`, wholeNumber(1))
    .option("-a, --all", "list routine steps too, such as those of runs, as --json does")
    .option("--run <id>", "list every entry of one run, and no other")
    .action(async (flags: Flags) => {
      const { limit = invocation.json ? undefined : SHOWN, all, run } = flags;
      const listsSteps = invocation.json || run !== undefined;
      if (all && listsSteps)
        invocation.warn(`--all has no effect with ${invocation.json ? "--json" : "--run"}, which lists every step.`);
      const { log } = await import("../../commands/log.js");
      const result = await log({ ...invocation.options, limit, run, foldRuns: !all && !listsSteps });
      invocation.result(result, () => logLines(result, flags));
    });
}
