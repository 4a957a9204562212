import type { Command } from "commander";
import { plural } from "../../base/text.js";
import { formatBytes } from "../../base/units.js";
import { wholeNumber } from "../arguments.js";
import type { Invocation } from "../invocation.js";

function summary(kind: string, made: number, spares: readonly { bytes: number }[]): string {
  const bytes = spares.reduce((sum, spare) => sum + spare.bytes, 0);
  return `${kind}: made ${plural(made, "spare")}. ${spares.length} ready, holding ${formatBytes(bytes)}.`;
}

export function addWarm(program: Command, invocation: Invocation): void {
  program
    .command("warm")
    .summary("check out and install ahead of need")
    .description(
      "Have spare checkouts and dependencies ready for the next worktrees of the base. Those already there count.",
    )
    .argument("[count]", "for how many worktrees", wholeNumber(1), 1)
    .option("--base <ref>", "the branch that they will start from")
    .action(async (count: number, { base }: { base?: string }) => {
      const { warm } = await import("../../commands/warm.js");
      invocation.result(await warm({ ...invocation.options, count, base }), (result) => [
        summary("Checkouts", result.madeCheckouts, result.spareCheckouts),
        summary("Dependencies", result.made, result.spares),
      ]);
    });
}
