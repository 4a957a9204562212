import { type Command, Option } from "commander";
import {
  formatDuration,
  installSchedule,
  parseDuration,
  removeSchedule,
  type ScheduleOptions,
  type ScheduleStatus,
  schedulers,
  scheduleStatus,
} from "../../index.js";
import { duration } from "../arguments.js";
import { type Line, styled } from "../output.js";
import { ownCommand } from "../own-command.js";
import type { Session } from "../invocation.js";

/** Not rounded: 90 minutes is not `1h`. */
const interval = (ms: number): string =>
  parseDuration(formatDuration(ms)) === ms ? formatDuration(ms) : `${ms / 60_000}m`;

function statusLines({ installed, scheduler, every, log, lastRun, problem }: ScheduleStatus): Line[] {
  if (!installed) return ["Not installed. To sweep periodically: coppice schedule install"];
  return [
    `Installed: ${scheduler} runs coppice sweep --everywhere${every ? ` every ${interval(every)}` : ""}.`,
    `Last run: ${lastRun ? `${formatDuration(Date.now() - lastRun)} ago` : "never"}`,
    `Log: ${log}`,
    ...(problem ? [[styled("yellow", "It will not run. "), problem], "  coppice schedule install"] : []),
  ];
}

export function addSchedule(program: Command, session: Session): void {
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
      session.result(await installSchedule({ ...flags, ...session.options, program: ownCommand() }), statusLines);
    });
  schedule
    .command("remove")
    .description("stop the periodic sweep")
    .action(async () => {
      session.result(await removeSchedule(session.options), ({ changed }) => [
        changed ? "Removed the periodic sweep." : "Not installed, so there is nothing to remove.",
      ]);
    });
  schedule
    .command("status")
    .description("show whether it is installed, and when it last ran")
    .action(async () => session.result(await scheduleStatus(session.options), statusLines));
}
