import { join } from "node:path";
import { CoppiceError, toCoppiceError } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { DAY, HOUR, MINUTE } from "../../base/units.js";
import { userStateDir } from "../../state/repositories.js";
import { readDocument, writeDocument } from "../../state/stored.js";
import { exists, findProgram, makePrivateDirectory, statOf } from "../../base/files.js";
import { withLock } from "../../base/lock.js";
import { cron } from "./cron.js";
import { setFiles, withFiles } from "./files.js";
import { launchd } from "./launchd.js";
import { sweepScript } from "./script.js";
import { systemd } from "./systemd.js";
import { type Job, type Scheduler, type SchedulerName, schedulers, succeeds } from "./scheduler.js";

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
}

export interface ScheduleResult extends ScheduleStatus {
  changed: boolean;
}

interface Stored {
  scheduler: SchedulerName;
  every: number;
  script: string;
}

const backend = (name: SchedulerName): Scheduler => ({ launchd, systemd, cron })[name];
const own = (name: string): string => join(userStateDir(), name);
const readStored = (): Stored | undefined => readDocument<Stored>(own("schedule.json"));

/** The schedulers that hold an entry. One that cannot be asked matters only if it is the one last installed. */
async function findEntries(context: Context): Promise<{ name: SchedulerName; active: boolean }[]> {
  const entries = schedulers.map(async (name) => {
    try {
      const state = await backend(name).state(context);
      return state === "absent" ? [] : [{ name, active: state === "active" }];
    } catch (error) {
      if (readStored()?.scheduler === name) throw error;
      return [];
    }
  });
  return (await Promise.all(entries)).flat();
}

async function usualScheduler(context: Context): Promise<SchedulerName> {
  if (process.platform === "darwin") return "launchd";
  if (await succeeds(["systemctl", "--user", "show-environment"], context)) return "systemd";
  if (findProgram("crontab")) return "cron";
  throw new CoppiceError(
    "schedule-failed",
    "There is no scheduler here: systemd runs no user session, and crontab is not installed.",
    "Install cron, then run: coppice schedule install",
  );
}

function jobFor({ every = 6 * HOUR, conservative }: ScheduleOptions): Job {
  if (!(every >= MINUTE && every <= 30 * DAY && every % MINUTE === 0)) {
    throw new CoppiceError(
      "usage",
      "The interval must be a whole number of minutes, from 1m to 30d.",
      "Choose one, such as: coppice schedule install --every 6h",
    );
  }
  const script = own("scheduled-sweep.sh");
  if (/\p{Cc}/u.test(script)) {
    throw new CoppiceError(
      "schedule-failed",
      `A scheduler cannot be given a path with a control character in it: ${JSON.stringify(script)}`,
      "Set XDG_STATE_HOME to another directory.",
    );
  }
  return { every, command: ["/bin/sh", script, "sweep", "--everywhere", ...(conservative ? ["--conservative"] : [])] };
}

async function changeSchedule(context: Context, change: () => Promise<boolean>): Promise<ScheduleResult> {
  try {
    makePrivateDirectory(userStateDir());
    return await withLock(own("schedule.lock"), context.signal, async () => {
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
    const job = jobFor(options);
    const before = (await findEntries(options)).map(({ name }) => name);
    const scheduler = options.scheduler ?? before[0] ?? (await usualScheduler(options));
    const changed = await withFiles(
      { [own("scheduled-sweep.sh")]: sweepScript(options.program, own("sweep.log")) },
      async (rewritten) => (await backend(scheduler).install(job, options)) || rewritten,
    );
    writeDocument(own("schedule.json"), { scheduler, every: job.every, script: options.program[1] } satisfies Stored);
    const others = before.filter((name) => name !== scheduler);
    for (const name of others) await backend(name).remove(options);
    return changed || others.length > 0;
  });
}

/** Takes coppice's entry out of every scheduler. The log stays. */
export function removeSchedule(context: Context = {}): Promise<ScheduleResult> {
  return changeSchedule(context, async () => {
    const entries = await findEntries(context);
    for (const { name } of entries) await backend(name).remove(context);
    setFiles({ [own("scheduled-sweep.sh")]: undefined, [own("schedule.json")]: undefined });
    return entries.length > 0;
  });
}

export async function scheduleStatus(context: Context = {}): Promise<ScheduleStatus> {
  const [entry] = await findEntries(context);
  const stored = entry && readStored();
  const missing = [own("scheduled-sweep.sh"), stored?.script].find((path) => path && !exists(path));
  let problem: string | null = null;
  if (entry && !entry.active) problem = `${entry.name} has the entry, but it is turned off.`;
  else if (entry && missing) problem = `It runs ${missing}, which is gone.`;
  const log = own("sweep.log");
  return {
    installed: entry !== undefined,
    scheduler: entry?.name ?? null,
    every: stored?.every ?? null,
    log,
    lastRun: statOf(log)?.mtime.getTime() ?? null,
    problem,
  };
}
