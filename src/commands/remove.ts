import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { type CommonOptions, warn } from "../base/events.js";
import { didYouMean } from "../base/suggest.js";
import { branchRef, readRefs } from "../git/refs.js";
import type { Worktree } from "../git/worktrees.js";
import { listWorktrees } from "../git/worktrees.js";
import { findWorktree, nearestWorktree } from "../repo/find-worktree.js";
import { type Project, withProject } from "../repo/project.js";
import { locator } from "../safety/facts/presence.js";
import type { BranchOutcome, WorktreeOutcome } from "../safety/outcome.js";
import { withRecovery } from "../safety/with-recovery.js";
import { removeWithSessions } from "../sessions/remove.js";

export interface RemoveOptions extends CommonOptions {
  /** Paths, branch names or directory names. */
  worktrees: readonly string[];
  keepBranches?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export interface RemoveResult {
  root: string;
  dryRun: boolean;
  worktrees: WorktreeOutcome[];
  branches: BranchOutcome[];
  /** The names that match no worktree. */
  unmatched: string[];
}

async function removeFrom(project: Project, options: RemoveOptions): Promise<RemoveResult> {
  const all = await listWorktrees(project);
  const result: RemoveResult = {
    root: project.root,
    dryRun: options.dryRun ?? false,
    worktrees: [],
    branches: [],
    unmatched: [],
  };
  // A worktree that was moved by hand can be named by its new path too.
  const located = (): Worktree[] => {
    const locate = locator(project);
    return all.map((worktree) => ({ ...worktree, path: locate(worktree).path }));
  };
  const targets = new Map<string, Worktree>();
  for (const name of options.worktrees) {
    const worktree = findWorktree(project, all, name) ?? findWorktree(project, located(), name);
    if (worktree?.main || worktree?.path === project.mainCheckout) {
      throw new CoppiceError(
        "not-a-worktree",
        `"${name}" is the main checkout, which is never removed.`,
        "See the worktrees: coppice list",
      );
    }
    if (worktree) targets.set(worktree.gitDir, worktree);
    else if ((await readRefs(project)).has(branchRef(name))) {
      result.unmatched.push(name);
      warn(
        project.context,
        `No worktree matches "${name}", so there is nothing to remove. The branch of that name stays.`,
        `To go on with it, or to finish it, give it a worktree: ${coppiceCommand(["start", name])}`,
      );
    } else {
      result.unmatched.push(name);
      const guess = nearestWorktree(
        all.filter(({ main }) => !main),
        name,
      );
      const flags = { "--dry-run": options.dryRun, "--keep-branches": options.keepBranches };
      warn(
        project.context,
        `No worktree matches "${name}", so there is nothing to remove.${didYouMean(guess)}`,
        guess ? `If so: ${coppiceCommand(["remove", guess], flags)}` : "See the worktrees: coppice list",
      );
    }
  }
  for (const target of targets.values()) {
    const { worktree, branch } = await removeWithSessions(project, target, {
      branches: options.keepBranches ? "keep" : "landed",
      dryRun: options.dryRun,
    });
    result.worktrees.push(worktree);
    if (branch) result.branches.push(branch);
  }
  return result;
}

/** Removes the named worktrees by sweep's rules. It returns at once, and the space is freed in the background. */
export function remove(options: RemoveOptions): Promise<RemoveResult> {
  return (options.dryRun ? withProject : withRecovery)(options, (project) => removeFrom(project, options));
}
