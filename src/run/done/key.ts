import { createHash } from "node:crypto";
import { join } from "node:path";
import { realPath } from "../../base/files.js";
import type { KnownList } from "../../safety/ticks/record.js";
import { type ListedTask, wordingOf } from "../../tasks/identity.js";
import { formatOfPlan, type RunPlan } from "../state/plan.js";

/** Undefined if the run's tasks come from no file. Such tasks have no key, and run whenever they are asked for. */
export function listOf(plan: Pick<RunPlan, "source" | "format" | "taskList">): KnownList | undefined {
  const { source, taskList } = plan;
  if (source.kind !== "file") return undefined;
  return { path: source.path, name: taskList ?? realPath(source.path), format: formatOfPlan(plan) };
}

/** A task is its file, id and text together. Landed commits hold these keys, so the way to compute one never changes. */
export function keyOf({ name }: KnownList, task: ListedTask): string {
  const parts = [join(name, task.origin?.file ?? ""), task.id, wordingOf(task)];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}

/** The value of the trailer that says that this run landed the task, if it has one. */
export function trailersOf(plan: RunPlan, task: ListedTask | undefined): string[] {
  const list = listOf(plan);
  return list && task ? [`${keyOf(list, task)} ${plan.id}`] : [];
}
