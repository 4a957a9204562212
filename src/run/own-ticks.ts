import { join } from "node:path";
import type { ScriptSite } from "../apply/environment.js";
import { runGit } from "../git/git.js";
import type { Project } from "../repo/project.js";
import { listDirectory, readText, statOf } from "../base/files.js";
import type { OpenJob } from "./attempts/job.js";

const ticksIn = (text: string): number => text.match(/\[[xX]\]|completed"?: *true/g)?.length ?? 0;

const withoutTicks = (text: string): string =>
  text.replace(/\[[xX]\]/g, "[ ]").replace(/"?completed"?: *(true|false)|[\s,]+/g, "");

/**
 * The task files in which the attempt has, since the time `began`, only ticked tasks. That is no work: it would conflict
 * with the next task's tick, stand in the way of the user's copy, and could tick what has not landed.
 */
export async function onlyTicked(project: Project, site: ScriptSite, job: OpenJob, began: number): Promise<string[]> {
  const { taskList } = job;
  if (taskList === undefined) return [];
  const files = statOf(join(site.path, taskList))?.isDirectory()
    ? listDirectory(join(site.path, taskList)).map((name) => join(taskList, name))
    : [taskList];
  const ticked: string[] = [];
  for (const file of files) {
    const stat = statOf(join(site.path, file));
    if (!stat?.isFile() || stat.mtimeMs < began) continue;
    const { code, stdout } = await runGit(project, ["cat-file", "blob", `${job.from}:${file}`], { expect: "any" });
    const text = readText(join(site.path, file)) ?? "";
    if (code === 0 && ticksIn(text) !== ticksIn(stdout) && withoutTicks(text) === withoutTicks(stdout))
      ticked.push(file);
  }
  return ticked;
}
