// The tasks of a run with `--only` or `--task`.

import { CoppiceError } from "../../base/errors.js";
import { didYouMean, nearest } from "../../base/suggest.js";
import type { Task } from "../../base/task.js";
import { printable, slug } from "../../base/text.js";
import { withNeeds } from "../../tasks/graph.js";
import type { RunOptions } from "../options.js";
import { newRunCommand, sourceArguments } from "../report/next-commands.js";
import type { TaskSource } from "../state/plan.js";

/** The tasks that `--only` names, and the open ones that they wait for. Without it, all. */
export function chosenTasks<T extends Task>(tasks: T[], source: TaskSource, options: RunOptions): T[] {
  if (options.only === undefined) return tasks;
  const ids = new Set(tasks.map(({ id }) => id));
  // An id may have a comma of its own.
  const wanted = options.only.flatMap((text) =>
    ids.has(text) ? text : text.split(",").flatMap((id) => id.trim() || []),
  );
  const unknown = wanted.find((id) => !ids.has(id));
  if (unknown === undefined && wanted.length > 0) return withNeeds(tasks, wanted);
  const command = (changed: RunOptions): string => newRunCommand(sourceArguments(source), { ...options, ...changed });
  const guess = (id: string): string | undefined => (ids.has(id) ? id : nearest(id, ids));
  const corrected = wanted.flatMap((id) => guess(id) ?? []);
  const hint =
    unknown !== undefined && corrected.length === wanted.length
      ? `If so: ${command({ only: corrected })}`
      : `See the ids: ${command({ only: undefined, dryRun: true })}`;
  const message =
    unknown === undefined ? "--only names no task." : `The list has no task "${unknown}".${didYouMean(guess(unknown))}`;
  throw new CoppiceError("usage", printable(message), hint);
}

/** As much as a commit's subject should have. */
const TITLE_LENGTH = 72;

/** The text's first line is the title. If that is too long, the description repeats it, so that nothing is cut off. */
export function taskOfText(text: string): Task {
  const [first = "", ...rest] = text.trim().split(/\r\n?|\n/);
  const letters = [...first.trim()];
  const isLong = letters.length > TITLE_LENGTH;
  const title = isLong
    ? `${letters
        .slice(0, TITLE_LENGTH)
        .join("")
        .replace(/\s+\S*$/, "")}…`
    : first.trim();
  const description = (isLong ? [first, ...rest] : rest).join("\n").trim();
  return { id: slug(title), title, description, dependsOn: [], allowEmpty: false, completed: false };
}
