import { retry } from "../../base/retry.js";
import { isContention } from "../../git/git.js";
import type { Project } from "../../repo/project.js";
import { appendNote } from "./journal.js";

/** Tells the user of a repair, and journals it. */
export function reportRecovery(project: Project, message: string): void {
  appendNote(project, { kind: "recover", message });
  project.context.onEvent?.({ type: "recovery", message });
}

export function reportRetry(project: Project): (error: unknown, pauseMs: number) => void {
  return (_, pause) => reportRecovery(project, `Another git process holds a lock: trying again in ${pause} ms.`);
}

/** Tries again when another git process is in the way, and says so. */
export function retryOnGitLock<T>(project: Project, work: () => Promise<T>): Promise<T> {
  return retry(work, isContention, reportRetry(project));
}
