import type { Command } from "commander";
import type { Invocation } from "../invocation.js";

export function addCompare(program: Command, invocation: Invocation): void {
  program
    .command("compare")
    .summary("set several attempts at one prompt side by side")
    .description(
      "Show the size, verify result and cost of each attempt that start made with several agents. Each is taken as it stands, with its uncommitted work.",
    )
    .argument(
      "[name]",
      "the name that they were started with (default: that of the attempt you are in, or the only one)",
    )
    .option("--verify <cmd>", "run on each attempt, in a fresh checkout (default: config)")
    .option("--no-verify", "run nothing")
    .action(async (name: string | undefined, flags: { verify?: string | false }) => {
      const { compare } = await import("../../commands/review/compare.js");
      const { compareLines } = await import("../views/review.js");
      const result = await compare({ ...invocation.options, name, verify: flags.verify === false ? "" : flags.verify });
      invocation.result(result, () => compareLines(result, process.stdout.columns || Infinity, flags.verify));
    });
}
