// Removes a worktree that the user has named, in which an agent or services of coppice's own may still run.
//
// 1. An agent that is not idle preserves the worktree.
// 2. An idle one, and the services, are ended only if the gate would let the worktree go without them. So a refused
//    removal costs no session and no service.
// 3. The removal then runs the teardown and passes the gate like any other, which sees whatever they wrote as they ended.

import { coppiceCommand, nameOfWorktree } from "../base/command-line.js";
import { progress, warn } from "../base/events.js";
import { callers } from "../base/processes.js";
import { someOf } from "../base/text.js";
import type { Worktree } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import type { RemovalOutcome } from "../safety/outcome.js";
import type { RemoveWorktreeOptions } from "../worktree/remove.js";
import { removeWorktree } from "../worktree/remove.js";
import { withSessionLock } from "./open.js";
import { hostPlace } from "./place.js";
import { hasServices, stopServices, withServicesLock } from "./services/stop.js";
import { servicesMark } from "./services/store.js";
import type { LiveSession } from "./status.js";
import { liveSession } from "./status.js";
import { stopSession } from "./stop.js";
import { sessionMark } from "./store.js";

type Named = Pick<Worktree, "path" | "gitDir" | "branch">;

function heldByAgent(worktree: Named, { status }: LiveSession): RemovalOutcome {
  const { path, branch = null } = worktree;
  const name = nameOfWorktree(worktree);
  const hints: Partial<Record<string, string>> = {
    working: `Wait for it: ${coppiceCommand(["wait", name])}`,
    waiting: `Answer it: ${coppiceCommand(["attach", name])}`,
  };
  const detail = `its agent, ${status.name}, ${status.state === "unknown" ? "may be working" : `is ${status.state}`}`;
  const hint = hints[status.state] ?? `End it: ${coppiceCommand(["stop", name])}`;
  return { worktree: { path, branch, action: "preserved", reason: "in-use", detail, hint, saved: [] }, trash: [] };
}

/** Stops the services, and removes the worktree. A teardown or the gate's last look can still preserve it. */
async function stopServicesAndRemove(
  project: Project,
  worktree: Named,
  options: RemoveWorktreeOptions,
): Promise<RemovalOutcome> {
  const place = hostPlace(project, worktree);
  // The lock is not held over the teardown, which may call `down` itself.
  const stopped = hasServices(place) ? await withServicesLock(place, () => stopServices(place)) : [];
  if (stopped.length > 0) progress(project.context, `Stopped ${someOf(stopped)}`);
  const outcome = await removeWorktree(project, worktree, options);
  if (stopped.length > 0 && outcome.worktree.action === "preserved") {
    const name = nameOfWorktree(worktree);
    const hint = `To start them again: ${coppiceCommand(["up", name])}`;
    warn(project.context, `${name} stays, but its services have been stopped.`, hint);
  }
  return outcome;
}

/** `removeWorktree`, which first ends an idle agent and the services. */
export async function removeWithSessions(
  project: Project,
  worktree: Named,
  options: RemoveWorktreeOptions,
): Promise<RemovalOutcome> {
  const place = hostPlace(project, worktree);
  const open = await liveSession(place);
  const plan = (...marks: string[]): Promise<RemovalOutcome> =>
    removeWorktree(project, worktree, { ...options, dryRun: true, ending: [servicesMark(place.gitDir), ...marks] });
  const isFinal = (planned: RemovalOutcome): boolean =>
    options.dryRun === true || planned.worktree.action === "preserved";
  // An agent that finishes its own worktree is the caller, which never counts as a user.
  if (!open || (await callers(project.context)).has(open.status.pid)) {
    if (!hasServices(place)) return removeWorktree(project, worktree, options);
    const planned = await plan();
    return isFinal(planned) ? planned : stopServicesAndRemove(project, worktree, options);
  }
  // Under this lock no message is typed, and no agent is opened.
  return withSessionLock(place, async () => {
    if (open.status.state !== "idle") return heldByAgent(worktree, open);
    const planned = await plan(sessionMark(open.openedIn));
    if (isFinal(planned)) return planned;
    // The user may have typed to it while the gate looked.
    const now = await liveSession(place);
    if (now && now.status.state !== "idle") return heldByAgent(worktree, now);
    if (await stopSession(place)) progress(project.context, `Ended the idle ${open.status.name}`);
    return stopServicesAndRemove(project, worktree, options);
  });
}
