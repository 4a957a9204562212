import type { Context } from "../../base/events.js";
import { findProgram } from "../../base/files.js";
import { launch, outputClosed } from "../../base/subprocess.js";
import { shellWord } from "../../base/text.js";
import { DAY, HOUR, MINUTE } from "../../base/units.js";
import { runOrThrow, type ScheduledCommand, type SystemScheduler, schedulerError } from "./scheduler.js";

const MARK = "# coppice schedule, format 1";

const isOurs = (line: string): boolean => / # coppice schedule, format \d+\s*$/.test(line);

/** The intervals that cron can repeat evenly: minutes that divide an hour, hours that divide a day, a day and a week. */
export const CRON_INTERVALS: readonly number[] = [
  ...[1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 4, 6, 8, 12].map((hours) => hours * HOUR),
  DAY,
  7 * DAY,
];

/** The five time fields for one of `CRON_INTERVALS`. */
function timeFields(every: number): string {
  if (every < HOUR) return `*/${every / MINUTE} * * * *`;
  if (every < DAY) return `17 */${every / HOUR} * * *`;
  // At noon, because cron does not catch up on what a sleeping machine missed.
  return `17 12 * * ${every === DAY ? "*" : "1"}`;
}

/** cron ends a command at a bare `%`, even between quotes, and some crons halve a pair of backslashes. */
const cronWord = (word: string): string =>
  shellWord(word)
    .replace(/\\(?=\\)/g, "\\''")
    .replaceAll("%", "'\\%'");

/** The crontab's lines, each with its ending. They are read as latin1, so that other entries go back byte for byte. */
async function readTable(context: Context): Promise<string[]> {
  const { child, exited } = launch("crontab", ["-l"], { cwd: "/", context, env: { LC_ALL: "C" } }, "pipe");
  let [table, stderr] = ["", ""];
  child.stdout?.setEncoding("latin1").on("data", (text: string) => {
    table += text;
  });
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
  });
  const code = await exited;
  await outputClosed(child);
  // A crontab that cannot be read must not count as empty, or the next write would erase it.
  const absent = code === 1 && table === "" && /no crontab|no such file|^$/i.test(stderr);
  if (code !== 0 && !absent) throw schedulerError(["crontab", "-l"], stderr);
  return table.match(/[^\n]+\n?|\n/g) ?? [];
}

const writeTable = (lines: readonly string[], context: Context): Promise<void> =>
  runOrThrow(["crontab", "-"], context, Buffer.from(lines.join(""), "latin1"));

function entryFor({ every, command }: ScheduledCommand): string {
  return Buffer.from(`${timeFields(every)} ${command.map(cronWord).join(" ")} ${MARK}\n`).toString("latin1");
}

export const cron: SystemScheduler = {
  async install(scheduled, context) {
    const lines = await readTable(context);
    const entry = entryFor(scheduled);
    if (lines.filter(isOurs).join("") === entry) return false;
    const others = lines.filter((line) => !isOurs(line)).map((line) => (line.endsWith("\n") ? line : `${line}\n`));
    await writeTable([...others, entry], context);
    return true;
  },
  async remove(context) {
    await writeTable(
      (await readTable(context)).filter((line) => !isOurs(line)),
      context,
    );
  },
  async entry(context) {
    const text = findProgram("crontab") && (await readTable(context)).find(isOurs);
    return text ? { text, active: !/^\s*#/.test(text) } : undefined;
  },
};
