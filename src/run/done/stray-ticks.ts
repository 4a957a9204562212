// An agent can reach past its worktree, and tick the user's own copy of the list. Nothing tells that from a tick of the
// user's. So a tick is taken back only from a task that has just run without landing, and any other gets a warning.

import { join } from "node:path";
import { editCommand } from "../../base/command-line.js";
import { warn } from "../../base/events.js";
import { realPath, statOf } from "../../base/files.js";
import { someOf } from "../../base/text.js";
import { readTaskLandings } from "../../land/task-trailers.js";
import type { KnownList } from "../../safety/ticks/record.js";
import type { ListedTask } from "../../tasks/identity.js";
import { tickedAmong, untickTasks } from "../../tasks/tick.js";
import type { Run } from "../context.js";
import { keyOf, listOf } from "./key.js";
import { tipsOfBase } from "./landed.js";

/** Those of the tasks that have got a tick since the run began, and no landing, not even by another command. */
async function strayAmong({ project, state }: Run, list: KnownList, tasks: ListedTask[]): Promise<ListedTask[]> {
  const { startedAt, start } = state.plan;
  const savedAt = ({ origin }: ListedTask): number =>
    statOf(realPath(join(list.path, origin?.file ?? "")))?.mtimeMs ?? 0;
  const ticked = await tickedAmong(
    list.path,
    tasks.filter((task) => savedAt(task) >= startedAt),
    list.format,
  );
  if (ticked.length === 0) return [];
  const tips = await tipsOfBase(project, state.plan);
  const landings = await readTaskLandings(project, [...tips, `^${start}`]);
  return ticked.filter((task) => !landings.has(keyOf(list, task)));
}

/** For a task whose attempts have just ended, and whose work is not on its way to the base. */
export async function takeBackStrayTick(run: Run, task: ListedTask): Promise<void> {
  const list = listOf(run.state.plan);
  if (!list || (await strayAmong(run, list, [task])).length === 0) return;
  if ((await untickTasks(list.path, [task], list.format)).missing.length > 0) return;
  const cause = `It was ticked in ${list.path} during the run, perhaps by an agent, but has not landed.`;
  run.warn(task.id, `${cause} The tick was taken back. If it was yours, make it again.`);
}

/** At the end of a run. */
export async function warnOfStrayTicks(run: Run): Promise<void> {
  const { project, state } = run;
  const list = listOf(state.plan);
  const unlanded = state.plan.tasks.filter(({ id }) => !["landed", "skipped"].includes(state.task(id).stage.status));
  const stray = list ? await strayAmong(run, list, unlanded) : [];
  if (!list || stray.length === 0) return;
  const message = `Ticked in ${list.path} during the run, but not landed: ${someOf(stray.map(({ id }) => id))}. Later runs skip what is ticked.`;
  warn(project.context, message, `If an agent did that, untick them: ${editCommand(list.path)}`);
}
