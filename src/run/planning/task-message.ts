// The text with which a task's work lands: the message of its commit, and the body of its pull request.

import type { Task } from "../../base/task.js";
import { printable } from "../../base/text.js";
import { withTaskTrailers } from "../../land/task-trailers.js";
import type { ListedTask } from "../../tasks/read.js";
import { trailersOf } from "../done/key.js";
import type { RunPlan, TaskSource } from "../state/plan.js";
import { closingLine } from "./source.js";

/** How much of a description goes into a commit message. A description can be a megabyte long. */
const BODY_LIMIT = 4000;

/** The text below a task's title, in its commit and its pull request. */
export function bodyOf(source: TaskSource, task: Task): string {
  // An issue's own text may name other issues in words that would close them.
  if (source.kind === "github") return closingLine(source, task);
  const { description } = task;
  const text = description.length > BODY_LIMIT ? `${description.slice(0, BODY_LIMIT)}…` : description;
  return text.split(/\r?\n/).map(printable).join("\n").trim();
}

export function commitMessage(plan: RunPlan, task: ListedTask): string {
  return withTaskTrailers(`${printable(task.title)}\n\n${bodyOf(plan.source, task)}`, trailersOf(plan, task));
}
