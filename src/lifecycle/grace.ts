import { projectScripts } from "../repo/config/scripts.js";
import { type Project, uninterruptible } from "../repo/project.js";
import { SECOND } from "../base/units.js";

/** A script that then ignores SIGTERM takes a second more, and the command must be gone within five. */
const GRACE = 2 * SECOND;

/**
 * For the removals that follow an interrupt. They go on, but the project's `teardown` gets only a moment: the worktree
 * then stays, for the next command to remove. Call it before the interrupt, from which the moment is counted.
 */
export function withGrace(project: Project): Project {
  const { signal } = project.context;
  if (!signal || !projectScripts(project.home, project.config).teardown?.command) return uninterruptible(project);
  const over = new AbortController();
  const count = (): void => void setTimeout(() => over.abort(), GRACE).unref();
  if (signal.aborted) count();
  else signal.addEventListener("abort", count, { once: true });
  return { ...project, context: { ...project.context, signal: over.signal } };
}
