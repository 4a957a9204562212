import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import type { Worktree } from "../git/worktrees.js";
import { listWorktrees } from "../git/worktrees.js";
import { requireWorktree } from "../repo/find-worktree.js";
import type { Project } from "../repo/project.js";
import { withProject } from "../repo/project.js";
import { locator } from "../safety/facts/presence.js";
import { recoverInterrupted } from "../safety/with-recovery.js";

export interface LocateOptions extends CommonOptions {
  /** A path, a branch name or a directory name. Default: the worktree around `cwd`. */
  worktree?: string | undefined;
}

export interface Located {
  path: string;
  branch: string | null;
}

/** The named worktree, at its real path even if it was moved by hand. Throws if its checkout is not there. */
export async function requirePresent(project: Project, name: string | undefined): Promise<Worktree> {
  const worktree = await requireWorktree(project, await listWorktrees(project), name);
  const { path, presence } = locator(project)(worktree);
  // In a copied repository, git inside the worktree would act on the original until it is repaired.
  if (worktree.movedFrom) await recoverInterrupted(project);
  if (presence === "present") return { ...worktree, path };
  const hint = worktree.branch ? coppiceCommand(["start", worktree.branch]) : "coppice doctor --fix";
  throw new CoppiceError("not-a-worktree", `The checkout at ${path} is missing or damaged.`, hint);
}

/** Where a worktree is. */
export function locate(options: LocateOptions = {}): Promise<Located> {
  return withProject(options, async (project) => {
    const { path, branch = null } = await requirePresent(project, options.worktree);
    return { path, branch };
  });
}
