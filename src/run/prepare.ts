import { join, resolve } from "node:path";
import { baseNamed, startPointOf } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { freeBranchName } from "../worktree/ensure.js";
import { fetchBase } from "../lifecycle/fetch-base.js";
import { CoppiceError } from "../base/errors.js";
import { progress } from "../base/events.js";
import { newId, shortHash } from "../base/text.js";
import { realPath } from "../base/files.js";
import { type Lock, tryLock, waitForLock } from "../base/lock.js";
import type { RunOptions } from "./options.js";
import { commandFor, markUnpushedIssues, pathInCheckout, readSource, sourceOf } from "./planning/source.js";
import { isUnderWay, type RunPlan, RunState, runPaths } from "./state.js";

/** Locks that are released when the run ends. */
export type Held = Lock[];

/** Reads the tasks and settles the base. It changes nothing but remote-tracking refs. */
export async function planRun(
  project: Project,
  options: RunOptions,
  held?: Held,
): Promise<{ plan: RunPlan; baseAt: string | undefined }> {
  const source = sourceOf(project, options);
  let tasks = await readSource(project, source, options.label);
  if (held) {
    // Two runs of one list would do each task twice, so the second waits and then reads the ticks.
    const lock = join(
      project.stateDir,
      "locks",
      `tasks-${shortHash(JSON.stringify([source, tasks.map(({ id, title, run }) => [id, title, run])]))}`,
    );
    const free = await tryLock(lock);
    if (!free) progress(project.context, "Another run is working on these tasks. Waiting for it to end.");
    held.push(free ?? (await waitForLock(lock, project.context.signal)));
    if (!free) tasks = await readSource(project, source, options.label);
  }
  const idle = options.dryRun || tasks.every(({ completed }) => completed);
  const { refs, name } = await fetchBase(project, { base: options.base, fetch: !idle && options.fetch });
  const { base, commit, ref } = await startPointOf(project, refs, name);
  if (!base)
    throw new CoppiceError(
      "unknown-base",
      `The base ${ref} is not a branch, so nothing can land on it.`,
      "See the branches: git branch --all",
    );
  const tips = baseNamed(project, refs, base);
  await markUnpushedIssues(project, source, tasks, tips);
  const id = newId();
  const mode = options.pr ? "pull-requests" : options.skipMerge ? "branches" : "merge";
  const branch = await freeBranchName(project, refs, `${project.config.branchPrefix}run-${id}`);
  const list = { source, taskList: await pathInCheckout(project, source), tasks, again: commandFor(source, options) };
  return { plan: { id, startedAt: Date.now(), ...list, mode, base, start: commit, branch }, baseAt: tips.local };
}

/**
 * Takes over the latest unfinished run, or the one that `id` names by its id or its task file. If there is none, it
 * returns the latest that has finished.
 */
export async function takeOver(project: Project, id: string | true, held: Held): Promise<RunState> {
  const isMeant = ({ id: own, source }: RunPlan): boolean =>
    id === true ||
    id === own ||
    (source.kind === "file" && realPath(source.path) === realPath(resolve(project.cwd, id)));
  let live: string | undefined;
  let latest: RunState | undefined;
  for (const found of RunState.all(project)) {
    const { plan, finished } = found;
    if (!isMeant(plan)) continue;
    latest ??= found;
    const lock = finished ? undefined : await tryLock(runPaths(project, plan.id).lock);
    if (!finished && !lock) live ??= plan.id;
    if (!lock) continue;
    held.push(lock);
    // It may have gone on, or finished, between the first reading and the lock.
    const state = RunState.load(project, plan.id);
    if (state) return state;
  }
  if (live) throw new CoppiceError("run-active", `The run ${live} is still going.`, "Watch it: coppice status");
  if (latest) return latest;
  throw new CoppiceError(
    "no-run",
    id === true ? "There has been no run here." : `There is no run ${id}.`,
    "Start one: coppice run <tasks>",
  );
}

/** Skips the tasks that were ticked while the run stood still, by the user or by another run. */
export async function skipTicked(project: Project, state: RunState): Promise<void> {
  const { source } = state.plan;
  const quiet = { ...project, context: {} };
  const ticked =
    source.kind === "file"
      ? (await readSource(quiet, source, undefined).catch(() => [])).filter(({ completed }) => completed)
      : [];
  const tasks = ticked.flatMap(({ id, title }) => {
    const task = state.tasks.get(id);
    return task?.title === title && isUnderWay(task.status) && !task.job ? [{ id, status: "skipped" as const }] : [];
  });
  if (tasks.length > 0) state.commit({ tasks });
}
