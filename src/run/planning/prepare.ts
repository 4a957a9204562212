import { join } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { type Lock, tryLock, waitForLock } from "../../base/lock.js";
import { newId, shortHash } from "../../base/text.js";
import { baseNamed, startPointOf, tipsOf } from "../../repo/bases.js";
import { fetchBase } from "../../repo/fetch-base.js";
import type { Project } from "../../repo/project.js";
import { settleLiftedTicks } from "../../safety/ticks/settle.js";
import { FORMATS } from "../../tasks/formats.js";
import { freeBranchName } from "../../worktree/ensure.js";
import { markLanded } from "../done/landed.js";
import type { LandedTask } from "../done/unticks.js";
import { type RunOptions, settingsOf } from "../options.js";
import { withoutPassword } from "../report/next-commands.js";
import type { RunPlan } from "../state/plan.js";
import { chosenTasks } from "./choose-tasks.js";
import { tellOfOtherBranch } from "./other-branch.js";
import { notesOf } from "./plan-notes.js";
import { markUnpushedIssues, pathInCheckout, readSource, refuseMistypedFile, sourceOf } from "./source.js";

export function taskListLock(project: Project, { source, tasks }: Pick<RunPlan, "source" | "tasks">): string {
  const name = `tasks-${shortHash(JSON.stringify([source, tasks.map(({ id, title, run }) => [id, title, run])]))}`;
  return join(project.stateDir, "locks", name);
}

/**
 * Two runs of one list would do each task twice, so the second waits here for the first. Returns whether it had to
 * wait, in which case tasks may have been ticked meanwhile.
 */
export async function lockTaskList(
  project: Project,
  list: Pick<RunPlan, "source" | "tasks">,
  locks: Lock[],
): Promise<boolean> {
  const lock = taskListLock(project, list);
  const free = await tryLock(lock);
  if (!free) progress(project.context, "Another run is working on these tasks. Waiting for it to end.");
  locks.push(free ?? (await waitForLock(lock, project.context.signal)));
  return !free;
}

/** Reads the tasks and settles the base. It changes nothing but remote-tracking refs. A dry run has no `locks`. */
export async function planRun(
  project: Project,
  options: RunOptions,
  locks?: Lock[],
): Promise<{ plan: RunPlan; baseAt: string | undefined; landed: LandedTask[] }> {
  const source = sourceOf(project, options);
  refuseMistypedFile(project, options);
  if (locks) await settleLiftedTicks(project, { wait: true });
  let read = await readSource(project, source, options);
  const waited = locks && (await lockTaskList(project, { source, tasks: read.tasks }, locks));
  if (waited) read = await readSource(project, source, options);
  const { format } = read;
  const tasks = chosenTasks(read.tasks, source, options);
  if (format) progress(project.context, `Read ${options.tasks ?? "PRD.md"} as ${FORMATS[format]}.`);
  const nothingWillRun = options.dryRun || tasks.every(({ completed }) => completed);
  const { refs, name } = await fetchBase(project, { base: options.base, fetch: !nothingWillRun && options.fetch });
  const mode = options.pr ? "pull-requests" : options.skipMerge ? "branches" : "merge";
  const { base, commit, ref } = await startPointOf(project, refs, name, mode === "merge");
  if (!base)
    throw new CoppiceError(
      "unknown-base",
      `The base ${ref} is not a branch, so nothing can land on it.`,
      "See the branches: git branch --all",
    );
  const tips = baseNamed(project, refs, base);
  await markUnpushedIssues(project, source, tasks, tips);
  const taskList = await pathInCheckout(project, source);
  const landed = await markLanded(project, { source, taskList, format, tasks, base }, tipsOf(tips));
  const notes = await notesOf(project, { ...read, tasks }, { base, commit });
  if (tasks.some(({ completed }) => !completed)) await tellOfOtherBranch(project, source, options, tips);
  const id = newId();
  const branch = await freeBranchName(project, refs, `${project.config.branchPrefix}run-${id}`);
  const list = { source, taskList, format, tasks, notes };
  const given = { label: options.label, base: options.base, fetch: options.fetch, only: options.only };
  const settings = { ...settingsOf(options), queue: withoutPassword(options.queue) };
  const plan: RunPlan = { id, startedAt: Date.now(), ...list, given, settings, mode, base, start: commit, branch };
  return { plan, baseAt: tips.local, landed };
}
