import { withProject } from "../../repo/project.js";
import { hostPlace } from "../../sessions/place.js";
import { screenOf } from "../../sessions/screen.js";
import { hostedAgent } from "../../sessions/status.js";
import type { LocateOptions } from "../locate.js";
import { requirePresent } from "../locate.js";
import type { WorktreeAgent } from "./worktree.js";
import { noSession, withAgent } from "./worktree.js";

export interface PeekOptions extends LocateOptions {
  /** How many lines, counted from the end. Default: 40. */
  lines?: number | undefined;
}

export interface PeekResult extends WorktreeAgent {
  /** Plain text. For an agent that has exited, the last that it showed. */
  screen: string;
}

/** The end of the agent's screen. */
export function peek(options: PeekOptions = {}): Promise<PeekResult> {
  return withProject(options, async (project) => {
    const worktree = await requirePresent(project, options.worktree);
    const place = hostPlace(project, worktree);
    const screen = await screenOf(place, options.lines ?? 40);
    if (screen === undefined) throw await noSession(project, worktree);
    return { ...withAgent(worktree, await hostedAgent(place)), screen };
  });
}
