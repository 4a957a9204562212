// The marks that an attempt makes in its copy of the task list do not land. They could mark a task that has not landed,
// and would conflict with the next task's. Its other edits of the list are work like any other.

import { mkdirSync, renameSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { exists, realPath, statOf } from "../../base/files.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { textAt } from "../../safety/ticks/committed.js";
import { isFolder } from "../../tasks/files.js";
import { withOriginalMarks } from "../../tasks/mark-changes.js";
import { openPlan } from "../../tasks/readers/choose.js";
import { quietParser, replaceText } from "../../tasks/tick.js";
import type { OpenJob } from "./job.js";

/** Takes the marks that the attempt has made since the time `began` out of its worktree, before its work is staged. */
export async function takeBackOwnMarks(
  project: Project,
  location: WorktreeLocation,
  job: OpenJob,
  began: number,
): Promise<void> {
  if (job.taskList === undefined) return;
  const root = realPath(location.path);
  const list = join(root, job.taskList);
  // A link may lead out of the worktree.
  const isTouched = (file: string): boolean => (statOf(file)?.ctimeMs ?? 0) >= began && realPath(file) === file;
  if (!isFolder(list) && !isTouched(list)) return;
  const original = (file: string): Promise<string | undefined> =>
    textAt(placeOf(project, location), job.from, relative(root, file));
  // A list that the attempt has deleted or made unreadable marks nothing.
  const plan = await openPlan(list, undefined).catch(() => undefined);
  if (!plan) return;
  for (const edited of plan.sources.filter(({ file }) => isTouched(file))) {
    const source = { ...edited };
    let text = await original(source.file);
    // Backlog.md also marks a task by moving its file.
    if (text === undefined && plan.format === "backlog" && basename(dirname(source.file)) === "completed") {
      source.file = join(dirname(edited.file), "..", "tasks", basename(edited.file));
      text = exists(source.file) ? undefined : await original(source.file);
      if (text === undefined) continue;
      mkdirSync(dirname(source.file), { recursive: true });
      renameSync(edited.file, source.file);
    }
    if (text !== undefined && text !== source.text)
      replaceText(source, withOriginalMarks(quietParser(plan), { ...source, text }, source));
  }
}
