import { CoppiceError } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import { DAY, HOUR, MINUTE } from "../../base/units.js";
import { drained, launch } from "../../base/subprocess.js";
import { findProgram } from "../../base/files.js";
import { demand, type Job, refusal, type Scheduler } from "./scheduler.js";

const MARK = "# coppice schedule, format 1";

const isOurs = (line: string): boolean => / # coppice schedule, format \d+\s*$/.test(line);

function timeFields(every: number): string {
  if (every < HOUR && HOUR % every === 0) return `*/${every / MINUTE} * * * *`;
  if (every < DAY && DAY % every === 0 && every % HOUR === 0) return `17 */${every / HOUR} * * *`;
  // At noon, because cron does not catch up on what a sleeping machine missed.
  if (every === DAY || every === 7 * DAY) return `17 12 * * ${every === DAY ? "*" : "1"}`;
  throw new CoppiceError(
    "usage",
    "cron can repeat only by minutes that divide an hour, hours that divide a day, a day or a week.",
    "Choose one, such as: coppice schedule install --every 6h",
  );
}

/** cron ends a command at a bare `%`, even between quotes, and some crons halve a pair of backslashes. */
const cronWord = (word: string): string =>
  shellWord(word)
    .replace(/\\(?=\\)/g, "\\''")
    .replaceAll("%", "'\\%'");

/** Each line with its ending. It is read as latin1, so that other entries go back byte for byte. */
async function readTable(context: Context): Promise<string[]> {
  const { child, exited } = launch("crontab", ["-l"], { cwd: "/", context, env: { LC_ALL: "C" } }, "pipe");
  let [table, complaint] = ["", ""];
  child.stdout?.setEncoding("latin1").on("data", (text: string) => {
    table += text;
  });
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    complaint += text;
  });
  const code = await exited;
  await drained(child);
  // To take a table that cannot be read for an empty one would erase it.
  const absent = code === 1 && table === "" && /no crontab|no such file|^$/i.test(complaint);
  if (code !== 0 && !absent) throw refusal(["crontab", "-l"], complaint);
  return table.match(/[^\n]+\n?|\n/g) ?? [];
}

const writeTable = (lines: readonly string[], context: Context): Promise<void> =>
  demand(["crontab", "-"], context, Buffer.from(lines.join(""), "latin1"));

function entryFor({ every, command }: Job): string {
  return Buffer.from(`${timeFields(every)} ${command.map(cronWord).join(" ")} ${MARK}\n`).toString("latin1");
}

export const cron: Scheduler = {
  async install(job, context) {
    const lines = await readTable(context);
    const entry = entryFor(job);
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
  async state(context) {
    const entry = findProgram("crontab") && (await readTable(context)).find(isOurs);
    if (!entry) return "absent";
    return /^\s*#/.test(entry) ? "inactive" : "active";
  },
};
