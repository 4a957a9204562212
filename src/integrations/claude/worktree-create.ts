// With the second plugin, Claude Code's own worktrees are made by `start`, so that they get included files and setup.
// The hook replaces all of Claude's logic and is told only a name, so it must choose the commit that Claude would:
//
// 1. The name `pr-7`, which `claude -w '#7'` sends, is that pull request.
// 2. If Claude's `worktree.baseRef` is `head`, the worktree starts at the session's commit and lands on its branch.
// 3. Otherwise it starts at the base, as any other does.

import { CoppiceError } from "../../base/errors.js";
import { type CommonOptions, warn } from "../../base/events.js";
import { realPath } from "../../base/files.js";
import type { StartOptions } from "../../commands/start/options.js";
import { startIn } from "../../commands/start/start.js";
import { requireBranchName } from "../../git/branch-name.js";
import { branchTip, resolveCommit } from "../../git/refs.js";
import { listWorktrees, placeOf, worktreeAround } from "../../git/worktrees.js";
import type { Config } from "../../repo/config/config.js";
import { defaultConfig } from "../../repo/config/load.js";
import { openProject, type Project } from "../../repo/project.js";
import { withRecovery } from "../../safety/with-recovery.js";
import { baseRefOf, settingsFiles } from "./settings.js";

/** Claude Code gives the worktree `NAME` the branch `worktree-NAME`. */
export const CLAUDE_PREFIX = "worktree-";

/** Stands in for a broken config, whose wishes are unknown: so no file is included, and no saved work is evicted. */
const cautiousConfig = (): Config => ({ ...defaultConfig(), include: [], savedLimit: Infinity });

/** The options of `start` that give a new branch the commit which Claude's own worktree would have. */
async function startingPoint(project: Project, name: string, branch: string): Promise<StartOptions> {
  const pr = /^pr-([1-9]\d*)$/.exec(name)?.[1];
  if (pr) return { pr: Number(pr) };
  const sessionDir = realPath(process.env.CLAUDE_PROJECT_DIR || project.cwd);
  if (baseRefOf(settingsFiles(sessionDir, project.root)) === "fresh" || (await branchTip(project, branch))) return {};
  const worktrees = await listWorktrees(project);
  // For `claude -w` in a linked worktree, Claude gives the main checkout as the hook's directory.
  const began = project.cwd === project.root ? worktreeAround(sessionDir, worktrees) : undefined;
  const checkout = began ?? worktreeAround(project.cwd, worktrees);
  const at = await resolveCommit(checkout ? placeOf(project, checkout) : project, "HEAD");
  return at ? { at, base: checkout?.branch, fetch: false } : {};
}

/** Makes the worktree that Claude asks for by name, and returns its path. */
export async function startForClaude(name: string, options: CommonOptions): Promise<string> {
  const branch = CLAUDE_PREFIX + name.replace(/[\s/]+/g, "-");
  requireBranchName(branch);
  const make = async (project: Project, setup: boolean): Promise<string> =>
    (await startIn(project, { ...options, ...(await startingPoint(project, name, branch)), branch, setup })).path;
  try {
    return await withRecovery(options, (project) => make(project, true));
  } catch (error) {
    if (!(error instanceof CoppiceError && error.code === "bad-config")) throw error;
    // With this hook on, Claude has no other way to a worktree, so a broken config must not cost it one.
    warn(options, `${error.message} Making a plain worktree, with no setup.`, error.hint);
    return make(await openProject(options, cautiousConfig()), false);
  }
}
