import { basename, dirname, join } from "node:path";
import { git } from "../git/git.js";
import { listIndex } from "../git/index-file.js";
import { branchRef, type Refs, resolveCommit } from "../git/refs.js";
import { linkedMetadata, listWorktrees, placeOf } from "../git/worktrees.js";
import { establish } from "../base/fact.js";
import type { SiteFacts, StartFacts, Surface } from "../model/facts.js";
import { isWithin } from "../base/paths.js";
import type { Worktree } from "../model/worktree.js";
import { exists, listDirectory, statOf } from "../base/files.js";
import { survey } from "../safety/facts/measure.js";
import { busyBranch } from "../git/paused.js";
import type { Project } from "../repo/project.js";
import { inspectSurfaces } from "../safety/facts/status.js";
import { usersByPath } from "../inspect/users.js";

export const holderOf = (worktrees: readonly Worktree[], branch: string): Worktree | undefined =>
  worktrees.find((worktree) => (worktree.branch ?? busyBranch(worktree.gitDir)) === branch);

async function surfaceOf(
  project: Project,
  all: readonly Worktree[],
  worktree: Worktree | undefined,
): Promise<Surface | undefined> {
  return worktree && (await inspectSurfaces(project, all, [worktree], { spareCaller: true, leaseHeld: true }))[0];
}

export async function inspectStart(project: Project, refs: Refs, branch: string): Promise<StartFacts> {
  const all = await listWorktrees(project);
  const holder = await surfaceOf(project, all, holderOf(all, branch));
  const tip = refs.get(branchRef(branch));
  const onDisk = statOf(join(project.gitDir, branchRef(branch)))?.isFile();
  const sound = tip !== undefined && (await resolveCommit(project, tip)) !== undefined;
  // An index that cannot be read is no reason to give up on the files.
  const index = holder?.presence === "unlinked" ? await establish(() => listIndex(placeOf(project, holder))) : [];
  const logs = [
    join(project.gitDir, "logs", branchRef(branch)),
    holder && !holder.main && join(holder.gitDir, "logs/HEAD"),
  ];
  const hasTraces = tip || onDisk || logs.some((log) => log && statOf(log)?.isFile());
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
): Promise<SiteFacts["obstacle"]> {
  if (all.some((other) => other !== occupant && isWithin(other.path, path))) return "fixed";
  const stat = statOf(path);
  if (!stat || (stat.isDirectory() && listDirectory(path).length === 0)) return "none";
  // Beside the main checkout, whatever has the name is somebody's project, not a leftover.
  if (isWithin(project.root, dirname(path))) return "fixed";
  if (!project.bare && isWithin(path, project.root)) {
    const place = { gitDir: project.gitDir, workTree: project.root, context: project.context };
    if (await git(place, ["ls-files", "--", `:(literal)${path}`])) return "fixed";
  }
  const { bytes, repositories } = survey(dirname(path), [basename(path)], room);
  const gitDir = stat.isDirectory() ? linkedMetadata(path) : undefined;
  const isOrphan = gitDir !== undefined && (gitDir === occupant?.gitDir || !exists(gitDir));
  const users = await (await usersByPath(project.context, true))(path);
  return bytes > room || repositories.length > Number(isOrphan) || users.length > 0 ? "fixed" : "movable";
}

/** `room` is the space left in the saved store. */
export async function inspectSite(project: Project, path: string, room: () => number): Promise<SiteFacts> {
  const all = await listWorktrees(project);
  const occupant = all.find((worktree) => worktree.path === path);
  const obstacle = await establish(() => obstacleAt(project, path, all, occupant, exists(path) ? room() : 0));
  return {
    path,
    occupant: await surfaceOf(project, all, occupant),
    obstacle: typeof obstacle === "string" ? obstacle : "fixed",
  };
}
