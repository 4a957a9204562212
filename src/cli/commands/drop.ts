import type { Command } from "commander";
import { plural } from "../../base/text.js";
import { formatBytes } from "../../base/units.js";
import { duration } from "../arguments.js";
import type { Invocation } from "../invocation.js";

export function addDrop(program: Command, invocation: Invocation): void {
  program
    .command("drop")
    .summary("give up saved files and pinned commits, for good")
    .description("Delete the saved files and the pinned commits of entries in the log. This cannot be undone.")
    .argument("[id...]", "ids from coppice log")
    .option("--older-than <duration>", "every entry of at least this age", duration)
    .action(async (ids: string[], { olderThan }: { olderThan?: number }) => {
      const { drop } = await import("../../commands/drop.js");
      invocation.result(await drop({ ...invocation.options, ids, olderThan }), ({ dropped, freedBytes }) => [
        `Dropped ${plural(dropped.length, "entry", "entries")}, and freed ${formatBytes(freedBytes)}.`,
      ]);
    });
}
