import { basename } from "node:path";
import { tally } from "../../base/task.js";
import type { Project } from "../../repo/project.js";
import { appendNote } from "../../safety/journal/journal.js";
import type { RunPlan } from "../state/plan.js";
import type { RunReport } from "./report.js";

/**
 * Marks all that this call journals as the run's, so that `log` can show it as one entry. The latest such note is that
 * entry's text, so a call writes one when it begins, in case it is killed, and another with its `report`.
 */
export function noteRun(project: Project, { id, source }: RunPlan, report?: RunReport): void {
  const name = source.kind === "file" ? `Run of ${basename(source.path)}` : "Run";
  const message = `${name}: ${report ? tally(report.tasks) : "begun, and not ended"}.`;
  try {
    appendNote(project, { kind: "start", run: id, message });
  } catch {
    // The note is only for reading. A full disk must not keep the run from giving its report.
  }
}
