import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git } from "../../git/git.js";
import { openRepository } from "../../git/repository.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import { withProject } from "../../repo/project.js";
import { lockHolder, usersByPath } from "../../inspect/users.js";
import { start } from "../../lifecycle/start.js";
import { sweep } from "../../commands/sweep/sweep.js";
import { requireBranchName } from "../../git/branch-name.js";
import { CoppiceError } from "../../base/errors.js";
import { type CommonOptions, type Context, warn } from "../../base/events.js";
import { SECOND } from "../../base/units.js";
import type { Worktree } from "../../model/worktree.js";
import { launchInBackground } from "../../base/subprocess.js";
import { exists, realPath } from "../../base/files.js";
import { agentRule } from "../rule.js";

/** Claude Code names the branch of a worktree `NAME` so. */
const CLAUDE_PREFIX = "worktree-";

/** How long an agent may take to exit after its last hook. */
const EXIT_MS = 20 * SECOND;

/** The rule for an agent that works in a repository. Elsewhere it throws. */
export async function ruleForSession(options: CommonOptions): Promise<string> {
  await openRepository(options.cwd ?? ".", options);
  return agentRule;
}

/** Starts `command`, which is to call `sweepAfterSession`, so that it outlives the agent and holds none of its pipes. */
export function detachSweep([file, ...args]: readonly [string, ...string[]], context: Context): void {
  // A run looks after its own agents' worktrees.
  if (!process.env.COPPICE_TASK_ID) launchInBackground(file, args, { cwd: "/", context });
}

const existingPart = (path: string): string => (exists(path) ? path : existingPart(dirname(path)));

async function vacated({ path, lock }: Worktree, context: Context): Promise<boolean> {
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
    if (!own || own.main || !(await vacated(own, project.context))) return;
    const madeForSession = own.lock?.startsWith("claude ") || own.branch?.startsWith(CLAUDE_PREFIX);
    await sweep(madeForSession ? { ...conservative, worktree: own.path } : conservative);
  });
}

/** Makes the worktree that Claude asks for by name, and returns its path. */
export async function startForClaude(name: string, options: CommonOptions): Promise<string> {
  const branch = CLAUDE_PREFIX + name.replace(/[\s/]+/g, "-");
  requireBranchName(branch);
  try {
    return (await start({ ...options, branch })).path;
  } catch (error) {
    if (!(error instanceof CoppiceError && error.code === "bad-config")) throw error;
    // With this hook on, Claude has no other way to a worktree, so a broken config must not cost it one.
    warn(options, `${error.message} Making a plain worktree, with no setup.`, error.hint);
    const repository = await openRepository(options.cwd ?? ".", options);
    const made = (await listWorktrees(repository)).find((worktree) => worktree.branch === branch);
    const path = made?.path ?? join(repository.root, ".claude/worktrees", branch);
    if (!made) await git(repository, ["worktree", "add", "--no-track", "-b", branch, path]);
    return path;
  }
}
