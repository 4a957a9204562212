import { Argument, type Command } from "commander";
import type { ReportOptions } from "../../commands/sessions/report.js";
import { wholeNumber } from "../arguments.js";
import type { Invocation } from "../invocation.js";

export function addReport(program: Command, invocation: Invocation): void {
  program
    .command("report")
    .summary("from an agent or its hook: say what it is doing")
    .description("Record the state of the agent that calls this, in any worktree. It prints nothing.")
    .addArgument(new Argument("<state>", "idle means that its turn is over").choices(["working", "waiting", "idle"]))
    .argument("[message]", "its question, or a word on what it is doing")
    .option("--approval", "with waiting: a dialog is open, so send must type nothing")
    .option("--pid <id>", "the agent's process, if it is not the caller", wholeNumber(1))
    .action(async (state: ReportOptions["state"], message: string | undefined, flags: Partial<ReportOptions>) => {
      const { report } = await import("../../commands/sessions/report.js");
      invocation.result(await report({ ...flags, ...invocation.options, state, message }), () => []);
    });
}
