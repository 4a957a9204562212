import type { Command } from "commander";
import { formatBytes, plural, warm } from "../../index.js";
import { wholeNumber } from "../arguments.js";
import type { Session } from "../invocation.js";

export function addWarm(program: Command, session: Session): void {
  program
    .command("warm")
    .summary("install dependencies ahead of need")
    .description("Have spare dependencies ready for the next worktrees of the base. Those already there count.")
    .argument("[count]", "for how many worktrees", wholeNumber(1), 1)
    .option("--base <ref>", "the branch that they will start from")
    .action(async (count: number, { base }: { base?: string }) => {
      session.result(await warm({ ...session.options, count, base }), ({ made, spares }) => {
        const bytes = spares.reduce((sum, spare) => sum + spare.bytes, 0);
        return [`Made ${plural(made, "spare")}. ${spares.length} ready, holding ${formatBytes(bytes)}.`];
      });
    });
}
