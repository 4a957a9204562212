import type { Command } from "commander";
import { plural } from "../../base/text.js";
import type { WatchOptions } from "../../run/state/find-run.js";
import { RUN_FLAG } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { pasteable } from "../output.js";

export function addCancel(program: Command, invocation: Invocation): void {
  program
    .command("cancel")
    .summary("stop a task, or a whole run")
    .description(
      "End a task's processes and keep its partial work on its branch. With no task, stop the run; run --resume continues it.",
    )
    .argument("[task]", "a task's id")
    .option(...RUN_FLAG)
    .action(async (task: string | undefined, flags: WatchOptions) => {
      const { cancel } = await import("../../commands/cancel.js");
      invocation.result(await cancel({ ...flags, ...invocation.options, task }), ({ run, cancelled }) => {
        if (run === null) return ["No run is live, so there is nothing to cancel."];
        if (task !== undefined) return [cancelled.length > 0 ? `Cancelled ${task}.` : `${task} has already ended.`];
        return [
          `Stopped the run, with ${plural(cancelled.length, "task")} left. To continue it: ${pasteable(`coppice run --resume ${run}`)}`,
        ];
      });
    });
}
