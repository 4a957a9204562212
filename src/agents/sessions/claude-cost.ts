// Claude tells what a conversation has cost only to its status line. So a session gets a status line that saves its
// input, and passes it on to the user's own.

import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { orUndefined } from "../../base/errors.js";
import { readText } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import { numberAt, parseEvent, textAt, valueAt } from "../events.js";
import type { InteractiveLaunch } from "../interactive.js";

const savedInput = (directory: string): string => join(directory, "status-line.json");

/** Claude reads only one `--settings`, and the others of these choose which settings count. */
const CHOOSES_SETTINGS = /^--(settings|setting-sources|bare|safe-mode)(=|$)/;

/** Whether a project above the path has a status line. Which of several would win is for Claude to decide. */
function hasProjectStatusLine(path: string, usersFiles: string[]): boolean {
  const parts = path.split("/");
  return parts
    .flatMap((_, at) =>
      ["", ".local"].map((kind) => `${parts.slice(0, at + 1).join("/")}/.claude/settings${kind}.json`),
    )
    .some((file) => !usersFiles.includes(file) && orUndefined(() => readText(file))?.includes('"statusLine"'));
}

/** The arguments that make Claude tell its cost. There are none where they might displace a setting of the user's. */
export function costArguments(home: string, { cwd, directory, userArgs }: InteractiveLaunch): string[] {
  const usersFile = join(home, "settings.json");
  const text = orUndefined(() => readText(usersFile)) ?? "";
  const own = valueAt(parseEvent(text.trim()), "statusLine");
  const ownCommand = textAt(own, "command");
  // The launch's directory lies in the main checkout, whose local settings count in its worktrees too.
  const mayDisplace =
    userArgs.some((word) => CHOOSES_SETTINGS.test(word)) ||
    [cwd, directory].some((path) =>
      hasProjectStatusLine(path, [usersFile, join(homedir(), ".claude/settings.json")]),
    ) ||
    (text.includes('"statusLine"') && !ownCommand);
  if (mayDisplace) return [];
  const save = `tee ${shellWord(savedInput(directory))} 2>/dev/null`;
  const command = ownCommand ? `${save} | (\n${ownCommand}\n)` : `${save} >/dev/null; :`;
  const file = join(directory, "settings.json");
  writeFileSync(file, JSON.stringify({ statusLine: { ...(own as object), type: "command", command } }));
  return ["--settings", file];
}

/** What the status line was last told. */
export function statusLineInput(directory: string): { conversation: string | undefined; costUsd: number | undefined } {
  const input = parseEvent(readText(savedInput(directory)) ?? "");
  return { conversation: textAt(input, "session_id"), costUsd: numberAt(input, "cost.total_cost_usd") };
}
