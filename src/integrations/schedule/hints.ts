// The `schedule install` commands that hints offer. An install replaces all of the earlier one's flags, so a hint that
// dropped `--conservative` would make the sweep remove more than the user chose.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { exactDuration } from "../../base/units.js";
import { CRON_INTERVALS } from "./cron.js";
import type { SchedulerName } from "./scheduler.js";

export interface InstallFlags {
  every?: number | undefined;
  scheduler?: SchedulerName | undefined;
  conservative?: boolean | undefined;
}

export function installCommand({ every, scheduler, conservative }: InstallFlags): string {
  return coppiceCommand(["schedule", "install"], {
    "--every": every && exactDuration(every),
    "--scheduler": scheduler,
    "--conservative": conservative,
  });
}

/** Refuses an interval, and offers the nearest one that every scheduler can keep. */
export function intervalError(message: string, flags: InstallFlags): CoppiceError {
  const distance = (interval: number): number => Math.abs(interval - (flags.every ?? 0));
  const every = CRON_INTERVALS.reduce((best, interval) => (distance(interval) < distance(best) ? interval : best));
  return new CoppiceError("usage", message, `Choose one, such as: ${installCommand({ ...flags, every })}`);
}
