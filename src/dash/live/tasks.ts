import { statOf } from "../../base/files.js";
import type { TaskReport } from "../../base/task.js";
import type { Project } from "../../repo/project.js";
import { isLive, reportOf } from "../../run/state/find-run.js";
import { RunState, runIds, runPaths } from "../../run/state/state.js";
import type { LiveTask } from "../rows.js";

const AT_WORK: readonly TaskReport["status"][] = [
  "running",
  "queued",
  "verifying",
  "resolving",
  "fixing",
  "backing-off",
];

/** Follows the tasks of every live run. A run's journal is read only when it has grown. */
export class TaskWatch {
  /** Only a live run has `tasks`. */
  #runs = new Map<string, { size: number | undefined; tasks?: LiveTask[] }>();

  async look(project: Project): Promise<LiveTask[]> {
    const before = this.#runs;
    this.#runs = new Map();
    for (const run of runIds(project)) {
      const size = statOf(runPaths(project, run).journal)?.size;
      const known = before.get(run);
      const isSame = known !== undefined && known.size === size;
      if ((isSame && !known.tasks) || !(await isLive(project, run))) this.#runs.set(run, { size });
      else this.#runs.set(run, isSame ? known : { size, tasks: await tasksAtWork(project, run) });
    }
    return [...this.#runs.values()].flatMap(({ tasks = [] }) => tasks);
  }
}

async function tasksAtWork(project: Project, run: string): Promise<LiveTask[]> {
  const state = RunState.load(project, run);
  const tasks = state ? (await reportOf(project, state)).tasks : [];
  return tasks.filter(({ status }) => AT_WORK.includes(status)).map((task) => ({ ...task, run }));
}
