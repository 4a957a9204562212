import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { withProject } from "../../repo/project.js";
import { withSessionLock } from "../../sessions/open.js";
import { hostPlace } from "../../sessions/place.js";
import { hostedAgent, liveSession } from "../../sessions/status.js";
import { requireTmux, showPane, surroundingSocket } from "../../sessions/tmux.js";
import type { LocateOptions } from "../locate.js";
import { requirePresent } from "../locate.js";
import type { WorktreeAgent } from "./worktree.js";
import { resumeSession, withAgent } from "./worktree.js";

export interface AttachResult extends WorktreeAgent {
  /** No agent was running, so the last one was opened again. */
  resumed: boolean;
}

/**
 * Shows the worktree's agent, after resuming its last conversation if none is running. Inside the agent's own tmux it
 * switches windows and returns. Elsewhere it needs `interactive`, and returns when the user detaches.
 */
export function attach(options: LocateOptions = {}): Promise<AttachResult> {
  return withProject(options, async (project) => {
    const worktree = await requirePresent(project, options.worktree);
    const place = hostPlace(project, worktree);
    const peek = coppiceCommand(["peek", nameOfWorktree(worktree)]);
    requireTmux();
    const running = await liveSession(place);
    if (!options.interactive && (!running || running.pane.socket !== surroundingSocket()))
      throw new CoppiceError("usage", "attach needs a terminal.", `To read the agent's screen without one: ${peek}`);
    if (!running) await withSessionLock(place, () => resumeSession(project, worktree));
    const session = running ?? (await liveSession(place));
    if (!session) throw new CoppiceError("no-agent", "The agent exited as soon as it was opened.", `See why: ${peek}`);
    await showPane(session.pane, project.context);
    return { ...withAgent(worktree, await hostedAgent(place)), resumed: !running };
  });
}
