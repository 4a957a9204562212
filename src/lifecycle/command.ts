import { settleLeftovers } from "../apply/settle.js";
import { emptyTrashInBackground } from "../safety/trash.js";
import { type Project, withProject } from "../repo/project.js";
import type { CommonOptions } from "../base/events.js";

/** The frame of a library call that changes something: it first finishes what killed commands left undone. */
export function changing<T>(options: CommonOptions, work: (project: Project) => Promise<T>): Promise<T> {
  return withProject(options, async (project) => {
    await settleLeftovers(project);
    emptyTrashInBackground(project);
    return work(project);
  });
}
