// The periodic sweep. coppice has no daemon, so launchd, systemd or cron runs it. An install takes four steps:
//
// 1. Write a script that starts coppice (`script.ts`), because a scheduler gives a program almost no environment.
// 2. Give one scheduler an entry that runs the script. If it refuses, the files are put back as they were.
// 3. Record the choice (`stored.ts`), for `status` to show.
// 4. Take the entry out of any other scheduler. This comes last, so that a failed install leaves the old schedule.
//
// Whether a schedule exists is always asked of the schedulers themselves, since the user can change their entries.

import { join } from "node:path";
import { CoppiceError, messageOf, toCoppiceError } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { warn } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { exists, findProgram, makePrivateDirectory, statOf } from "../../base/files.js";
import { withLock } from "../../base/lock.js";
import { requireSupportedPlatform } from "../../base/platform.js";
import { DAY, HOUR, MINUTE } from "../../base/units.js";
import { userStateDir } from "../../repo/known-repositories.js";
import { CRON_INTERVALS, cron } from "./cron.js";
import { setFiles, withFiles } from "./files.js";
import { installCommand, intervalError } from "./hints.js";
import { launchd } from "./launchd.js";
import { warnOfGuardedRepositories } from "./privacy.js";
import type { SchedulerEntry } from "./scheduler.js";
import { type ScheduledCommand, type SchedulerName, type SystemScheduler, schedulers, succeeds } from "./scheduler.js";
import { sweepScript } from "./script.js";
import { readSchedule, scheduleFile, writeSchedule } from "./stored.js";
import { systemd } from "./systemd.js";

export interface ScheduleOptions extends Context {
  /** The absolute paths of Node and of coppice's command. */
  program: readonly [node: string, script: string];
  /** In milliseconds. Default: 6 hours. */
  every?: number | undefined;
  /** Default: the one in use, else launchd on macOS, else systemd if it runs for this user, else cron. */
  scheduler?: SchedulerName | undefined;
  /** Passed on to the sweep. */
  conservative?: boolean | undefined;
}

export interface ScheduleStatus {
  installed: boolean;
  scheduler: SchedulerName | null;
  every: number | null;
  log: string;
  /** When the log was last written, in milliseconds since the epoch. */
  lastRun: number | null;
  /** Why it will not run, though it is installed. Installing it again repairs that. */
  problem: string | null;
  /** If there is a problem, the command that installs it again with the same flags. */
  repair: string | null;
}

export interface ScheduleResult extends ScheduleStatus {
  changed: boolean;
}

interface FoundEntry extends SchedulerEntry {
  name: SchedulerName;
}

const DEFAULT_INTERVAL = 6 * HOUR;

const schedulerNamed = (name: SchedulerName): SystemScheduler => ({ launchd, systemd, cron })[name];
const scriptFile = (): string => join(userStateDir(), "scheduled-sweep.sh");
const logFile = (): string => join(userStateDir(), "sweep.log");

/**
 * The entries in all schedulers. One that cannot be asked, such as a cron that the user may not use, is an error only if
 * the last install chose it. If the record of that is damaged, it gets a warning.
 */
async function findEntries(context: Context): Promise<FoundEntry[]> {
  const entries = schedulers.map(async (name) => {
    try {
      const entry = await schedulerNamed(name).entry(context);
      return entry ? [{ name, ...entry }] : [];
    } catch (error) {
      const stored = readSchedule();
      if (isUnknown(stored)) {
        warn(context, `${name} may hold an entry of coppice's, but ${messageOf(error)}`, toCoppiceError(error).hint);
      } else if (stored?.scheduler === name) throw error;
      return [];
    }
  });
  return (await Promise.all(entries)).flat();
}

/** The first scheduler that this system runs, among `names`. */
async function firstAvailable(names: readonly SchedulerName[], context: Context): Promise<SchedulerName | undefined> {
  if (names.includes("launchd") && process.platform === "darwin") return "launchd";
  if (names.includes("systemd") && (await succeeds(["systemctl", "--user", "show-environment"], context)))
    return "systemd";
  return names.includes("cron") && findProgram("crontab") ? "cron" : undefined;
}

const canRepeat = (name: SchedulerName, every: number): boolean => name !== "cron" || CRON_INTERVALS.includes(every);

function scheduledCommand(options: ScheduleOptions): ScheduledCommand {
  const { every = DEFAULT_INTERVAL, conservative } = options;
  if (!(every >= MINUTE && every <= 30 * DAY && every % MINUTE === 0)) {
    throw intervalError("The interval must be a whole number of minutes, from 1m to 30d.", options);
  }
  const script = scriptFile();
  if (/\p{Cc}/u.test(script)) {
    throw new CoppiceError(
      "schedule-failed",
      `A scheduler cannot be given a path with a control character in it: ${JSON.stringify(script)}`,
      `Set XDG_STATE_HOME to another directory, then run: ${installCommand(options)}`,
    );
  }
  return { every, command: ["/bin/sh", script, "sweep", "--everywhere", ...(conservative ? ["--conservative"] : [])] };
}

async function chooseScheduler(options: ScheduleOptions, inUse: SchedulerName | undefined): Promise<SchedulerName> {
  const name = options.scheduler ?? inUse ?? (await firstAvailable(schedulers, options));
  if (!name) {
    throw new CoppiceError(
      "schedule-failed",
      "There is no scheduler here: systemd runs no user session, and crontab is not installed.",
      `Install cron, then run: ${installCommand(options)}`,
    );
  }
  if (canRepeat(name, options.every ?? DEFAULT_INTERVAL)) return name;
  const message = "cron can repeat only by minutes that divide an hour, hours that divide a day, a day or a week.";
  throw intervalError(message, options);
}

/** Returns whether anything changed. If the scheduler refuses, the hint offers another that this system runs. */
async function installEntry(
  name: SchedulerName,
  scheduled: ScheduledCommand,
  options: ScheduleOptions,
): Promise<boolean> {
  try {
    return await schedulerNamed(name).install(scheduled, options);
  } catch (error) {
    if (!(error instanceof CoppiceError && ["schedule-failed", "missing-program"].includes(error.code))) throw error;
    const others = schedulers.filter((other) => other !== name && canRepeat(other, scheduled.every));
    const scheduler = await firstAvailable(others, options);
    const hint = scheduler
      ? `Fix that, or use ${scheduler}: ${installCommand({ ...options, scheduler })}`
      : `Fix that, then run: ${installCommand(options)}`;
    throw new CoppiceError(error.code, error.message, hint, { cause: error });
  }
}

/** Makes a change under the schedule's lock. `change` returns whether it changed anything. */
async function changeSchedule(context: Context, change: () => Promise<boolean>): Promise<ScheduleResult> {
  try {
    requireSupportedPlatform();
    makePrivateDirectory(userStateDir());
    return await withLock(join(userStateDir(), "schedule.lock"), context.signal, async () => {
      const changed = await change();
      return { ...(await scheduleStatus(context)), changed };
    });
  } catch (error) {
    throw toCoppiceError(error);
  }
}

/** Has the system run `sweep --everywhere` periodically, in place of any earlier schedule. */
export function installSchedule(options: ScheduleOptions): Promise<ScheduleResult> {
  return changeSchedule(options, async () => {
    const scheduled = scheduledCommand(options);
    const stored = readSchedule();
    const before = (await findEntries(options)).map(({ name }) => name);
    const scheduler = await chooseScheduler(options, before[0]);
    const changed = await withFiles(
      { [scriptFile()]: sweepScript(options.program, logFile()) },
      async (rewritten) => (await installEntry(scheduler, scheduled, options)) || rewritten,
    );
    writeSchedule({ scheduler, every: scheduled.every, script: options.program[1] });
    if (isUnknown(stored)) warn(options, `${stored.unknown}. It has been written again.`);
    const others = before.filter((name) => name !== scheduler);
    for (const name of others) await schedulerNamed(name).remove(options);
    return changed || others.length > 0 || isUnknown(stored);
  });
}

/** Takes coppice's entry out of every scheduler. The log stays. */
export function removeSchedule(context: Context = {}): Promise<ScheduleResult> {
  return changeSchedule(context, async () => {
    const stored = readSchedule();
    const entries = await findEntries(context);
    for (const { name } of entries) await schedulerNamed(name).remove(context);
    setFiles({ [scriptFile()]: undefined, [scheduleFile()]: undefined });
    if (isUnknown(stored)) warn(context, `${stored.unknown}. It has been deleted.`);
    return entries.length > 0;
  });
}

/** The command that installs an entry again as it is. Only the entry itself tells whether its sweep is conservative. */
function reinstallCommand({ name, text }: FoundEntry, every: number | undefined): string {
  return installCommand({ every, scheduler: name, conservative: text.includes("--conservative") });
}

function problemOf({ name, active }: FoundEntry, program: string | undefined): string | null {
  if (!active) return `${name} has the entry, but it is turned off.`;
  const missing = [scriptFile(), program].find((path) => path && !exists(path));
  return missing ? `It runs ${missing}, which is gone.` : null;
}

export async function scheduleStatus(context: Context = {}): Promise<ScheduleStatus> {
  const [entry] = await findEntries(context);
  const read = readSchedule();
  if (isUnknown(read) && entry) {
    const hint = `Install it again, adding --every for an interval other than 6h: ${reinstallCommand(entry, undefined)}`;
    warn(context, `${read.unknown}. The interval is unknown.`, hint);
  } else if (isUnknown(read)) warn(context, `${read.unknown}.`, "Delete it: coppice schedule remove");
  if (entry) warnOfGuardedRepositories(entry.name, context);
  const stored = entry && !isUnknown(read) ? read : undefined;
  const problem = entry ? problemOf(entry, stored?.script) : null;
  return {
    installed: entry !== undefined,
    scheduler: entry?.name ?? null,
    every: stored?.every ?? null,
    log: logFile(),
    lastRun: statOf(logFile())?.mtime.getTime() ?? null,
    problem,
    repair: entry && problem ? reinstallCommand(entry, stored?.every) : null,
  };
}
