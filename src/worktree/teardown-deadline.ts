import { SECOND } from "../base/units.js";
import { teardownScript } from "../repo/config/scripts.js";
import { type Project, uninterruptible } from "../repo/project.js";

/** An interrupted command must exit within five seconds, and a teardown that ignores SIGTERM adds one to this. */
const DEADLINE = 2 * SECOND;

/**
 * A project for the removals that must still happen after an interrupt. If the project's `teardown` outlasts the
 * deadline, it is ended and its worktree stays for the next command. Call this early: the time counts from the interrupt.
 */
export function withTeardownDeadline(project: Project): Project {
  const { signal } = project.context;
  if (!signal || !teardownScript(project.mainCheckout, project.config)?.command) return uninterruptible(project);
  const expired = new AbortController();
  const startTimer = (): void => void setTimeout(() => expired.abort(), DEADLINE).unref();
  if (signal.aborted) startTimer();
  else signal.addEventListener("abort", startTimer, { once: true });
  return { ...project, context: { ...project.context, signal: expired.signal } };
}
