import type { Command } from "commander";
import type { Invocation } from "../invocation.js";
import { restoredLines } from "../views/restore.js";

export function addRestore(program: Command, invocation: Invocation): void {
  program
    .command("restore")
    .summary("undo a removal, a reset, a discard or a carry")
    .description(
      "Bring back a branch, its checkout and the files saved with it. Newer work is never overwritten; if that leaves files in the store, it exits with 1. Given the id of a landing that is still the unpushed tip of its base, it moves that base back too.",
    )
    .argument("[id-or-branch]", "default: the latest command that removed or reset something")
    .action(async (target: string | undefined) => {
      const { restore } = await import("../../commands/restore/restore.js");
      const result = await restore({ ...invocation.options, target });
      invocation.result(result, ({ restored }) =>
        restored.length > 0 ? restored.flatMap(restoredLines) : ["Nothing to restore."],
      );
      if (result.restored.some(({ left }) => left.length > 0)) process.exitCode = 1;
    });
}
