// What Claude Code's hooks do, as plugin/ sets them up. The hook before each shell command is in `../guard/`.
//
// - When a session starts, the agent is given the rule about worktrees.
// - When it ends, a sweep runs in the background, since the hook has only seconds and the agent still holds its
//   worktree.
// - With the second plugin, Claude's own worktrees are made by `worktree-create.ts`.

import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CommonOptions, Context } from "../../base/events.js";
import { exists, realPath } from "../../base/files.js";
import { launchInBackground } from "../../base/subprocess.js";
import { SECOND } from "../../base/units.js";
import { sweep } from "../../commands/sweep/sweep.js";
import { CONFINED_VARIABLE } from "../../git/confined-mark.js";
import { openRepository } from "../../git/repository.js";
import type { Worktree } from "../../git/worktrees.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import { type Project, withProject } from "../../repo/project.js";
import { lockHolder, usersByPath } from "../../safety/facts/users.js";
import { findSetupProblem, noticeForAgent } from "../../setup/state.js";
import { agentRule, confinedAgentRule } from "../rule.js";
import { CLAUDE_PREFIX } from "./worktree-create.js";

/** How long an agent may take to exit after its last hook. */
const EXIT_MS = 20 * SECOND;

async function setupNotice(project: Project): Promise<string | undefined> {
  const here = worktreeAround(project.cwd, await listWorktrees(project));
  const problem = here && (await findSetupProblem(project, here));
  // A run's agent is told in its prompt, and must leave its worktree to the run.
  return problem && !process.env.COPPICE_TASK_ID ? noticeForAgent(problem, here.branch) : undefined;
}

/** The rule for an agent that works in a repository, and what is wrong with its worktree's setup. Elsewhere it throws. */
export async function ruleForSession(options: CommonOptions): Promise<string> {
  if (process.env[CONFINED_VARIABLE]) return confinedAgentRule;
  await openRepository(options.cwd ?? ".", options);
  // A broken config must not cost the agent the rule.
  const notice = await withProject(options, setupNotice).catch(() => undefined);
  return notice ? `${agentRule}\n\n${notice}` : agentRule;
}

/** Starts `command`, which is to call `sweepAfterSession`, so that it outlives the agent and holds none of its pipes. */
export function detachSweep([file, ...args]: readonly [string, ...string[]], context: Context): void {
  // A run looks after its own agents' worktrees.
  if (!process.env.COPPICE_TASK_ID) launchInBackground(file, args, { cwd: "/", context });
}

const existingPart = (path: string): string => (exists(path) ? path : existingPart(dirname(path)));

/** Waits until no process locks or uses the worktree. False if it is gone, or still in use after `EXIT_MS`. */
async function waitUntilUnused({ path, lock }: Worktree, context: Context): Promise<boolean> {
  for (const deadline = Date.now() + EXIT_MS; Date.now() < deadline && exists(path); await sleep(250)) {
    const locked = (await lockHolder(lock, context, false)) === "process";
    if (!locked && (await (await usersByPath(context, false))(path)).length === 0) return true;
    context.signal?.throwIfAborted();
  }
  return false;
}

/**
 * The conservative sweep at the end of a session in `cwd`. The agent's lock and working directory outlive its last hook,
 * so its worktree gets a second look once it has gone. One that Claude made for the session goes however recent it is.
 */
export function sweepAfterSession(options: CommonOptions): Promise<void> {
  const directory = realPath(resolve(options.cwd ?? "."));
  // Claude may have removed its worktree already.
  return withProject({ ...options, cwd: existingPart(directory) }, async (project) => {
    const worktrees = await listWorktrees(project);
    if (worktrees.every(({ main }) => main)) return;
    const conservative = { ...options, cwd: project.root, conservative: true };
    const own = worktreeAround(directory, worktrees);
    await sweep(conservative);
    if (!own || own.main || !(await waitUntilUnused(own, project.context))) return;
    const madeForSession = own.lock?.startsWith("claude ") || own.branch?.startsWith(CLAUDE_PREFIX);
    await sweep(madeForSession ? { ...conservative, worktree: own.path } : conservative);
  });
}
