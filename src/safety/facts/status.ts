import { join } from "node:path";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import { establish, isUnknown } from "../../base/fact.js";
import type { Surface } from "../../model/facts.js";
import { isWithin } from "../../base/paths.js";
import type { Worktree } from "../../model/worktree.js";
import { leaseLock } from "../../state/locks.js";
import { RECORD_FILE, readRecord } from "../../state/record.js";
import { mountPoints } from "../../base/disk.js";
import { exists, statOf } from "../../base/files.js";
import { isLocked } from "../../base/lock.js";
import { busyBranch, pausedOperation } from "../../git/paused.js";
import { isManaged, locator } from "./presence.js";
import type { Project } from "../../repo/project.js";
import { lockHolder, usersByPath } from "../../inspect/users.js";

export interface Viewpoint {
  /** The shell or agent that runs the command does not count as using a worktree. */
  spareCaller?: boolean | undefined;
  /** The caller holds the worktree's lease. */
  leaseHeld?: boolean | undefined;
}

function lastActivity({ gitDir }: Worktree, path: string): number {
  const files = ["HEAD", "index", "logs/HEAD", RECORD_FILE].map((name) => join(gitDir, name));
  return Math.max(...[path, ...files].map((file) => statOf(file)?.mtimeMs ?? 0));
}

/** Git translates the reason of its own lock, but a first index that was never finished says it in any language. */
function wasCutShort({ gitDir, lock }: Worktree): boolean {
  return lock !== undefined && !exists(join(gitDir, "index")) && exists(join(gitDir, "index.lock"));
}

/** Looks at `chosen`, which are some of `all`, without running git. */
export async function inspectSurfaces(
  project: Project,
  all: readonly Worktree[],
  chosen: readonly Worktree[],
  { spareCaller = false, leaseHeld = false }: Viewpoint = {},
): Promise<Surface[]> {
  const { context } = project;
  const locate = locator(project);
  const usersOf = await establish(() => usersByPath(context, spareCaller));
  const mounts = await establish(() => mountPoints(context));
  const current = worktreeAround(project.cwd, all);

  async function look(worktree: Worktree): Promise<Surface> {
    const where = await establish(() => locate(worktree));
    const { path, movedFrom } = isUnknown(where) ? { path: worktree.path, movedFrom: undefined } : where;
    const paused = await establish(() => pausedOperation(worktree.gitDir));
    const inside = (other: string): boolean => other !== path && isWithin(other, path) && exists(other);
    const isHome = worktree.main || path === project.home;
    return {
      ...worktree,
      path,
      movedFrom,
      place: isHome ? "main" : isManaged(project, path) ? "managed" : "outside",
      current: movedFrom ? isWithin(project.cwd, path) : worktree.gitDir === current?.gitDir,
      presence: isUnknown(where) ? where : where.presence,
      lockHolder: await establish(() =>
        wasCutShort(worktree) ? "half-made" : lockHolder(worktree.lock, context, spareCaller),
      ),
      leased: !leaseHeld && (await establish(() => isLocked(leaseLock(project, path)))),
      users: isUnknown(usersOf) ? usersOf : await establish(() => usersOf(path)),
      paused,
      busyBranch: typeof paused === "string" ? busyBranch(worktree.gitDir) : undefined,
      nested: isUnknown(mounts)
        ? mounts
        : await establish(() => [...all.map((other) => other.path), project.gitDir, ...mounts].filter(inside)),
      record: await establish(() => readRecord(worktree.gitDir)),
      lastActivity: await establish(() => lastActivity(worktree, path)),
    };
  }
  return Promise.all(chosen.map(look));
}

/** One worktree as it is now. Undefined if it is no longer registered. */
export async function surfaceOf(project: Project, gitDir: string, viewpoint?: Viewpoint): Promise<Surface | undefined> {
  const all = await listWorktrees(project);
  const chosen = all.filter((worktree) => worktree.gitDir === gitDir);
  return chosen.length > 0 ? (await inspectSurfaces(project, all, chosen, viewpoint))[0] : undefined;
}
