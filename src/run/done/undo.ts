import { join, relative } from "node:path";
import { editCommand } from "../../base/command-line.js";
import { progress, warn } from "../../base/events.js";
import { realPath } from "../../base/files.js";
import { someOf } from "../../base/text.js";
import { listWorktrees, placeOf, worktreeAround } from "../../git/worktrees.js";
import { readTaskLandings } from "../../land/task-trailers.js";
import type { Project } from "../../repo/project.js";
import type { JournalledLanding } from "../../safety/journal/landings.js";
import { textAt } from "../../safety/ticks/committed.js";
import { knownLists, recordTicks } from "../../safety/ticks/record.js";
import { readSources } from "../../tasks/files.js";
import { sameButForTraces } from "../../tasks/mark-changes.js";
import { readTasks } from "../../tasks/read.js";
import { replaceText, untickTasks } from "../../tasks/tick.js";
import { keyOf } from "./key.js";

/** An untick leaves `completed: false` where there was nothing. If that is the file's only edit, it goes too. */
async function dropTraces(project: Project, file: string): Promise<void> {
  const checkout = worktreeAround(file, await listWorktrees(project));
  const committed = checkout && (await textAt(placeOf(project, checkout), "HEAD", relative(checkout.path, file)));
  const [source] = readSources(file, [file]);
  if (source && committed && sameButForTraces(source.text, committed, file)) replaceText(source, committed);
}

/** Unticks the tasks of a landing that was undone, in each list that this clone has run. Returns whether it had any. */
export async function untickUndone(project: Project, { from, to, remoteTip }: JournalledLanding): Promise<boolean> {
  const undone = await readTaskLandings(project, [to, `^${from}`, `^${remoteTip ?? from}`]);
  for (const list of undone.size > 0 ? knownLists(project) : []) {
    const own = [...undone.values()].filter(({ key }) => key in list.ticks);
    // The record comes first: were the untick there without it, the same work landed again would count as unticked.
    recordTicks(project, list, Object.fromEntries(own.map(({ key, run }) => [key, { run, undone: true }])));
    const listed = await readTasks(list.path, list.format).catch(() => undefined);
    const tasks = listed?.filter((task) => task.completed && undone.has(keyOf(list, task))) ?? [];
    const { missing } = await untickTasks(list.path, tasks, list.format);
    if (missing.length > 0 || (!listed && own.length > 0)) {
      const message = `Could not untick the landing's tasks in ${list.path}, so the next run passes over them.`;
      warn(project.context, message, `Untick them by hand: ${editCommand(list.path)}`);
    } else if (tasks.length > 0) {
      for (const file of new Set(tasks.map(({ origin }) => origin?.file ?? "")))
        await dropTraces(project, realPath(join(list.path, file)));
      progress(project.context, `Unticked ${someOf(tasks.map(({ id }) => id))} in ${list.path}.`);
    }
  }
  return undone.size > 0;
}
