import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { callers } from "../../base/processes.js";
import type { Worktree } from "../../git/worktrees.js";
import { listWorktrees } from "../../git/worktrees.js";
import { requireWorktree } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import { withProject } from "../../repo/project.js";
import { hostPlace } from "../../sessions/place.js";
import { agentsIn, liveSession } from "../../sessions/status.js";
import type { WorktreeAgent } from "./worktree.js";
import { withAgent } from "./worktree.js";

export interface WaitOptions extends CommonOptions {
  /** Paths, branch names or directory names. Default: every worktree whose agent is running. */
  worktrees?: readonly string[] | undefined;
  /** Return as soon as one of them is not working. */
  any?: boolean | undefined;
  /** Milliseconds. Default: no limit. */
  timeout?: number | undefined;
}

export interface WaitResult {
  worktrees: WorktreeAgent[];
  timedOut: boolean;
}

const LOOK_EVERY_MS = 150;

/** Each worktree's agent. An agent that calls `wait` is at work until it returns, so it is never waited for. */
async function look(project: Project, worktrees: readonly Worktree[], own: Set<number>): Promise<WorktreeAgent[]> {
  const agents = await agentsIn(project, worktrees);
  return worktrees.map((worktree, at) =>
    withAgent(
      worktree,
      agents[at]?.find(({ pid }) => !own.has(pid ?? 0)),
    ),
  );
}

/** An agent that was just opened has not shown its state yet, but may be about to work on its prompt. */
async function isStarting(project: Project, worktree: Worktree): Promise<boolean> {
  const { status } = (await liveSession(hostPlace(project, worktree))) ?? {};
  return status?.state === "unknown" && status.starting === true;
}

/** Returns when none of the agents is working, or with `any` when one is not. */
export function wait(options: WaitOptions = {}): Promise<WaitResult> {
  return withProject(options, async (project) => {
    const deadline = Date.now() + (options.timeout ?? Infinity);
    const [all, own] = await Promise.all([listWorktrees(project), callers(project.context)]);
    const named = await Promise.all((options.worktrees ?? []).map((name) => requireWorktree(project, all, name)));
    const running = named.length > 0 ? [] : (await look(project, all, own)).map(({ agent }) => agent?.pid);
    const chosen = named.length > 0 ? [...new Set(named)] : all.filter((_, at) => running[at]);
    const isOver = (busy: boolean[]): boolean => !busy.includes(true) || (options.any === true && busy.includes(false));
    for (; ; await sleep(LOOK_EVERY_MS)) {
      throwIfAborted(options.signal);
      // Asked first, so that an agent which begins to work between the two questions is caught by one of them.
      const starting = await Promise.all(chosen.map((worktree) => isStarting(project, worktree)));
      const worktrees = await look(project, chosen, own);
      const working = worktrees.map(({ agent }) => agent?.state === "working");
      if (isOver(working.map((works, at) => works || starting[at] === true))) return { worktrees, timedOut: false };
      if (Date.now() >= deadline) return { worktrees, timedOut: !isOver(working) };
    }
  });
}
