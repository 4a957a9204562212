import { join } from "node:path";
import * as z from "zod/mini";
import type { Fact } from "../../base/fact.js";
import { userStateDir } from "../../repo/known-repositories.js";
import type { Format } from "../../repo/stored.js";
import { readStored, writeStored } from "../../repo/stored.js";
import type { SchedulerName } from "./scheduler.js";
import { schedulers } from "./scheduler.js";

/** What the last install chose. It only describes the schedule: the scheduler's own entry decides what runs. */
export interface StoredSchedule {
  scheduler: SchedulerName;
  /** In milliseconds. */
  every: number;
  /** The path of coppice's command, which is gone if coppice has moved since. */
  script: string;
}

const SCHEDULE_FORMAT: Format<StoredSchedule> = {
  version: 1,
  schema: z.object({ scheduler: z.enum(schedulers), every: z.int().check(z.positive()), script: z.string() }),
};

export const scheduleFile = (): string => join(userStateDir(), "schedule.json");

export function readSchedule(): Fact<StoredSchedule> | undefined {
  return readStored(SCHEDULE_FORMAT, scheduleFile());
}

export function writeSchedule(schedule: StoredSchedule): void {
  writeStored(SCHEDULE_FORMAT, scheduleFile(), schedule);
}
