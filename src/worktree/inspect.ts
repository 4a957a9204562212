import { basename, dirname, join } from "node:path";
import { establish } from "../base/fact.js";
import { exists, isEmptied, listDirectory, statOf } from "../base/files.js";
import { isWithin } from "../base/paths.js";
import { git } from "../git/git.js";
import { listIndex } from "../git/index-file.js";
import { linkedMetadata } from "../git/links.js";
import { branchRef, type Refs, resolveCommit } from "../git/refs.js";
import type { Worktree } from "../git/worktrees.js";
import { placeOf } from "../git/worktrees.js";
import { holderOf } from "../repo/find-worktree.js";
import type { Project } from "../repo/project.js";
import { hasLostBranch } from "../safety/facts/lost-branch.js";
import { sizeAndRepositories } from "../safety/facts/measure.js";
import type { WorktreeStatus } from "../safety/facts/status.js";
import { readWorktreeStatuses } from "../safety/facts/status.js";
import { usersByPath } from "../safety/facts/users.js";

/** What is at a path where a new worktree could go. */
export interface PathFacts {
  path: string;
  /** The registration that names this path, if any. */
  occupant: WorktreeStatus | undefined;
  /** `movable` is a directory or file that belongs to no repository, is not in use, and fits in the saved store. */
  obstacle: "none" | "movable" | "fixed";
}

export interface StartFacts {
  branch: string;
  /** `broken` is a ref that is corrupt or points at nothing. */
  ref: "absent" | "sound" | "broken";
  /** The worktree that has the branch checked out. */
  holder: WorktreeStatus | undefined;
  /** The holder lost its `.git` file, but still has tracked files. */
  holderHasFiles: boolean;
}

async function statusOf(
  project: Project,
  all: readonly Worktree[],
  worktree: Worktree | undefined,
): Promise<WorktreeStatus | undefined> {
  return worktree && (await readWorktreeStatuses(project, all, [worktree], { ignoreCaller: true, leaseHeld: true }))[0];
}

export async function inspectStart(
  project: Project,
  all: readonly Worktree[],
  refs: Refs,
  branch: string,
): Promise<StartFacts> {
  const holder = await statusOf(project, all, holderOf(all, branch));
  const tip = refs.get(branchRef(branch));
  const onDisk = statOf(join(project.gitDir, branchRef(branch)))?.isFile();
  const sound = tip !== undefined && (await resolveCommit(project, tip)) !== undefined;
  // An index that cannot be read is no reason to give up on the files.
  const index = holder?.presence === "unlinked" ? await establish(() => listIndex(placeOf(project, holder))) : [];
  // A ref that does not resolve is broken if anything shows that the branch existed, and absent otherwise.
  const hasTraces =
    tip ||
    onDisk ||
    statOf(join(project.gitDir, "logs", branchRef(branch)))?.isFile() ||
    (holder && !holder.main && (await hasLostBranch(project, holder, branch)));
  return {
    branch,
    ref: sound ? "sound" : hasTraces ? "broken" : "absent",
    holder,
    holderHasFiles: !Array.isArray(index) || index.some(({ path }) => exists(join(holder?.path ?? "", path))),
  };
}

async function obstacleAt(
  project: Project,
  path: string,
  all: readonly Worktree[],
  occupant: Worktree | undefined,
  room: number,
): Promise<PathFacts["obstacle"]> {
  if (all.some((other) => other !== occupant && isWithin(other.path, path))) return "fixed";
  const stat = statOf(path);
  if (!stat || (stat.isDirectory() && listDirectory(path).length === 0)) return "none";
  // Beside the main checkout, whatever has the name is somebody's project, not a leftover.
  if (isWithin(project.root, dirname(path))) return "fixed";
  if (!project.bare && isWithin(path, project.root)) {
    const place = { gitDir: project.gitDir, workTree: project.root, context: project.context };
    if (await git(place, ["ls-files", "--", `:(literal)${path}`])) return "fixed";
  }
  const { bytes, repositories } = sizeAndRepositories(dirname(path), [basename(path)], room);
  const gitDir = stat.isDirectory() ? linkedMetadata(path) : undefined;
  // The `.git` file of a checkout that git has lost counts among the repositories, but holds no commits.
  const isOrphan = gitDir ? gitDir === occupant?.gitDir || !exists(gitDir) : isEmptied(join(path, ".git"));
  const users = await (await usersByPath(project.context, true))(path);
  return bytes > room || repositories.length > Number(isOrphan) || users.length > 0 ? "fixed" : "movable";
}

/** `room` is the space left in the saved store. */
export async function inspectPath(
  project: Project,
  all: readonly Worktree[],
  path: string,
  room: () => number,
): Promise<PathFacts> {
  const occupant = all.find((worktree) => worktree.path === path);
  const obstacle = await establish(() => obstacleAt(project, path, all, occupant, exists(path) ? room() : 0));
  return {
    path,
    occupant: await statusOf(project, all, occupant),
    obstacle: typeof obstacle === "string" ? obstacle : "fixed",
  };
}
