import { nameOfWorktree } from "../../base/command-line.js";
import { type CommonOptions, warn } from "../../base/events.js";
import { listWorktrees } from "../../git/worktrees.js";
import { requireWorktree } from "../../repo/find-worktree.js";
import { withProjectDespiteConfig } from "../../repo/project.js";
import { withSessionLock } from "../../sessions/open.js";
import { hostPlace } from "../../sessions/place.js";
import { agentsIn } from "../../sessions/status.js";
import { stopSession } from "../../sessions/stop.js";
import type { WorktreeAgent } from "./worktree.js";
import { withAgent } from "./worktree.js";

export interface StopOptions extends CommonOptions {
  /** Paths, branch names or directory names. */
  worktrees: readonly string[];
}

export interface StopResult {
  /** `stopped` is false where nothing of coppice's was running. */
  worktrees: (WorktreeAgent & { stopped: boolean })[];
}

/** Ends each worktree's session, and all that it started. The worktree stays, and `attach` resumes the conversation. */
export function stop(options: StopOptions): Promise<StopResult> {
  return withProjectDespiteConfig(options, async (project) => {
    const all = await listWorktrees(project);
    // A checkout that was deleted by hand can still have an agent.
    const named = new Set(await Promise.all(options.worktrees.map((name) => requireWorktree(project, all, name))));
    const results = [...named].map(async (worktree) => {
      const place = hostPlace(project, worktree);
      const stopped = await withSessionLock(place, () => stopSession(place));
      const [agents = []] = await agentsIn(project, [worktree]);
      for (const { name, pid } of agents.filter(({ hosted, pid }) => !hosted && pid !== null)) {
        const message = `${name} (${pid}) goes on in ${nameOfWorktree(worktree)}: coppice did not start it.`;
        warn(project.context, message, `To end it: kill ${pid}`);
      }
      return { ...withAgent(worktree, agents[0]), stopped };
    });
    return { worktrees: await Promise.all(results) };
  });
}
