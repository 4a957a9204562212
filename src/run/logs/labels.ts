// Setup, recovery and removal know nothing of tasks, and several tasks go through them at once. So they are given a
// project whose events are put down to their task.

import type { CoppiceEvent } from "../../base/events.js";
import type { Project } from "../../repo/project.js";
import type { AttemptHooks } from "../attempts/job.js";
import { writeNote } from "./notes.js";

const withListener = (project: Project, onEvent: (event: CoppiceEvent) => void): Project => ({
  ...project,
  context: { ...project.context, onEvent },
});

/** Each message begins with whatever `label` returns at the time. */
export const labelled = (project: Project, label: () => string): Project =>
  withListener(project, (event) =>
    project.context.onEvent?.("message" in event ? { ...event, message: `${label()}: ${event.message}` } : event),
  );

/** For the work of one attempt. Its recoveries also go to the task's log, and its warnings to the task's report. */
export function forAttempt(project: Project, taskId: string, { log, signal, onWarning }: AttemptHooks): Project {
  const { context } = labelled(project, () => taskId);
  return withListener(project, (event) => {
    if (event.type === "recovery") writeNote(log, `recovered: ${event.message}`);
    // What is said while a run stops, such as that a worktree is left for the resume, does not stay true.
    if (event.type === "warning" && onWarning && !signal.aborted) onWarning(event.message, event.hint);
    else context.onEvent?.(event);
  });
}
