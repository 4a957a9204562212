import type { Project } from "../repo/project.js";
import { note } from "../state/journal.js";

/** Tells the user of a repair, and journals it. */
export function recovered(project: Project, message: string): void {
  note(project, { kind: "recover", message });
  project.context.onEvent?.({ type: "recovery", message });
}
