import type { CommonOptions } from "../base/events.js";
import { withProject } from "../repo/project.js";
import { findRun } from "../run/state/find-run.js";

/** The ids of the tasks of the live or latest run, for a shell to complete. */
export function taskIds(options: CommonOptions): Promise<string[]> {
  return withProject(options, async (project) => [...((await findRun(project, undefined))?.tasks.keys() ?? [])]);
}
