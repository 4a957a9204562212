import type { Command } from "commander";
import {
  drop,
  formatBytes,
  formatDuration,
  type LogEntry,
  log,
  plural,
  type Restored,
  restore,
  someOf,
} from "../../index.js";
import { duration, wholeNumber } from "../arguments.js";
import { type Line, styled } from "../output.js";
import type { Session } from "../invocation.js";

const SHOWN = 40;

function entryLines({ id, at, message, restorable, files, bytes, pins }: LogEntry): Line[] {
  const age = `${formatDuration(Date.now() - Date.parse(at))} ago`.padStart(8);
  const kept = [
    ...(files.length > 0 ? [`saved ${someOf(files)} (${formatBytes(bytes)})`] : []),
    ...(pins.length > 0 ? [`pinned ${someOf(pins.map((commit) => commit.slice(0, 7)))}`] : []),
  ];
  const line = [
    styled(restorable ? "cyan" : "dim", id),
    styled("dim", ` ${age}  `),
    message,
    styled("green", restorable ? " Restorable." : ""),
  ];
  return kept.length > 0 ? [line, styled("dim", `${" ".repeat(id.length + 11)}${kept.join("; ")}`)] : [line];
}

export function addLog(program: Command, session: Session): void {
  program
    .command("log")
    .description("list what coppice changed, and what can be restored")
    .option("-n, --limit <count>", `show this many entries (default: ${SHOWN}; with --json, all)`, wholeNumber(1))
    .action(async ({ limit = session.json ? undefined : SHOWN }: { limit?: number }) => {
      session.result(await log({ ...session.options, limit }), ({ entries, total, store }) => [
        ...(total === 0 ? ["Nothing has been changed here yet."] : entries.flatMap(entryLines)),
        ...(total > entries.length ? [styled("dim", `${total - entries.length} older: coppice log -n ${total}`)] : []),
        `The saved store holds ${formatBytes(store.bytes)} of ${formatBytes(store.limit)}. To undo an entry: coppice restore <id>`,
      ]);
    });
}

function restoredLines({ branch, path, remote, files, left }: Restored): Line[] {
  const what = remote ? `${branch} on ${remote}` : [branch, path].filter(Boolean).join(" in ");
  return [
    [styled("green", "restored "), what, files.length > 0 ? `, with ${someOf(files)}` : ""],
    ...left.map((file): Line => [styled("yellow", "not overwritten: "), `a newer file is in the way of ${file}`]),
  ];
}

export function addRestore(program: Command, session: Session): void {
  program
    .command("restore")
    .summary("undo a removal, a reset or a discard")
    .description(
      "Bring back a branch, its checkout and the files saved with it. Newer work is never overwritten; if that leaves files in the store, it exits with 1.",
    )
    .argument("[id-or-branch]", "default: the latest command that removed or reset something")
    .action(async (target: string | undefined) => {
      const result = await restore({ ...session.options, target });
      session.result(result, ({ restored }) =>
        restored.length > 0 ? restored.flatMap(restoredLines) : ["Nothing to restore."],
      );
      if (result.restored.some(({ left }) => left.length > 0)) process.exitCode = 1;
    });
}

export function addDrop(program: Command, session: Session): void {
  program
    .command("drop")
    .summary("give up saved files and pinned commits, for good")
    .description("Delete the saved files and the pinned commits of entries in the log. This cannot be undone.")
    .argument("[id...]", "ids from coppice log")
    .option("--older-than <duration>", "every entry of at least this age", duration)
    .action(async (ids: string[], { olderThan }: { olderThan?: number }) => {
      session.result(await drop({ ...session.options, ids, olderThan }), ({ dropped, freedBytes }) => [
        `Dropped ${plural(dropped.length, "entry", "entries")}, and freed ${formatBytes(freedBytes)}.`,
      ]);
    });
}
