import { type Command, Option } from "commander";
import { exactDuration, formatDuration } from "../../base/units.js";
import type { ScheduleOptions, ScheduleStatus } from "../../integrations/schedule/schedule.js";
import { schedulers } from "../../integrations/schedule/scheduler.js";
import { duration } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { type Line, styled } from "../output.js";
import { ownCommand } from "../own-command.js";

function statusLines({ installed, scheduler, every, log, lastRun, problem, repair }: ScheduleStatus): Line[] {
  if (!installed) return ["Not installed. To sweep periodically: coppice schedule install"];
  return [
    `Installed: ${scheduler} runs coppice sweep --everywhere${every ? ` every ${exactDuration(every)}` : ""}.`,
    `Last run: ${lastRun ? `${formatDuration(Date.now() - lastRun)} ago` : "never"}`,
    `Log: ${log}`,
    ...(problem ? [[styled("yellow", "It will not run. "), problem], `  ${repair}`] : []),
  ];
}

export function addSchedule(program: Command, invocation: Invocation): void {
  const schedule = program
    .command("schedule")
    .summary("sweep every repository periodically")
    .description("Have launchd, a systemd user timer or cron run coppice sweep --everywhere.");
  schedule
    .command("install")
    .description("start the periodic sweep, or change it")
    .option("--every <duration>", "how often (default: 6h)", duration)
    .addOption(new Option("--scheduler <name>", "which to use (default: the system's own)").choices(schedulers))
    .option("--conservative", "also preserve clean worktrees whose branch has not landed")
    .action(async (flags: Partial<ScheduleOptions>) => {
      const { installSchedule } = await import("../../integrations/schedule/schedule.js");
      invocation.result(await installSchedule({ ...flags, ...invocation.options, program: ownCommand() }), statusLines);
    });
  schedule
    .command("remove")
    .description("stop the periodic sweep")
    .action(async () => {
      const { removeSchedule } = await import("../../integrations/schedule/schedule.js");
      invocation.result(await removeSchedule(invocation.options), ({ changed }) => [
        changed ? "Removed the periodic sweep." : "Not installed, so there is nothing to remove.",
      ]);
    });
  schedule
    .command("status")
    .description("show whether it is installed, and when it last ran")
    .action(async () => {
      const { scheduleStatus } = await import("../../integrations/schedule/schedule.js");
      invocation.result(await scheduleStatus(invocation.options), statusLines);
    });
}
