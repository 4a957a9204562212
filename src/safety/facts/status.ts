import { join } from "node:path";
import { mountPoints } from "../../base/disk.js";
import type { Fact } from "../../base/fact.js";
import { establish, isUnknown } from "../../base/fact.js";
import { exists, statOf } from "../../base/files.js";
import { isLocked } from "../../base/lock.js";
import { isWithin } from "../../base/paths.js";
import { busyBranch, pausedOperation } from "../../git/paused.js";
import type { Worktree } from "../../git/worktrees.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import { leaseLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeRecord } from "../../repo/worktree-record.js";
import { RECORD_FILE, readRecord } from "../../repo/worktree-record.js";
import { damagedIntents } from "../journal/intents.js";
import type { Presence } from "./presence.js";
import { heldCheckout, isManaged, locator } from "./presence.js";
import type { LockHolder, WorktreeUser } from "./users.js";
import { lastingUsers, lockHolder, usersByPath } from "./users.js";

/** The facts about a worktree that are cheap to establish, because git need not look at its files. */
export interface WorktreeStatus extends Worktree {
  place: "main" | "managed" | "outside";
  /** The command runs inside it. */
  current: boolean;
  /** Where git thinks it is, if it was found at `path` instead. */
  movedFrom: string | undefined;
  presence: Fact<Presence>;
  lockHolder: Fact<LockHolder>;
  /** A live coppice command is making it or working in it. */
  leased: Fact<boolean>;
  users: Fact<WorktreeUser[]>;
  /** The git operation that stopped half-way, if any. */
  paused: Fact<string | undefined>;
  /** The branch that a paused rebase or bisect will return to. */
  busyBranch: string | undefined;
  /** Other worktrees and mount points inside it. */
  nested: Fact<string[]>;
  record: Fact<WorktreeRecord>;
  lastActivity: Fact<number>;
}

export interface CallerOptions {
  /** The shell or agent that runs the command does not count as using a worktree. */
  ignoreCaller?: boolean | undefined;
  /** The caller holds the worktree's lease. */
  leaseHeld?: boolean | undefined;
  /** For a dry run: the marks of processes that the caller will end before it removes the worktree. */
  ending?: readonly string[] | undefined;
}

function lastActivity({ gitDir }: Worktree, path: string): number {
  const files = ["HEAD", "index", "logs/HEAD", "reftable/tables.list", RECORD_FILE].map((name) => join(gitDir, name));
  return Math.max(...[path, ...files].map((file) => statOf(file)?.mtimeMs ?? 0));
}

/**
 * Whether `git worktree add` was killed. Its lock's reason is translated, and a power cut can empty it, so the
 * unfinished first index is the sign.
 */
function wasCutShort({ gitDir, lock }: Worktree): boolean {
  return lock !== undefined && !exists(join(gitDir, "index")) && (lock === "" || exists(join(gitDir, "index.lock")));
}

/**
 * A checkout that a killed removal renamed away only seems to be gone. With its intent damaged, it waits for `doctor`.
 */
function unlessHeld(project: Project, worktree: Worktree, presence: Presence): Fact<Presence> {
  if (presence === "present") return presence;
  const intent = damagedIntents(project).find(({ id }) => heldCheckout(project, id, worktree));
  return intent ? { unknown: `its removal was interrupted, and ${intent.path} is damaged` } : presence;
}

/** Looks at `chosen`, which are some of `all`, without running git. */
export async function readWorktreeStatuses(
  project: Project,
  all: readonly Worktree[],
  chosen: readonly Worktree[],
  { ignoreCaller = false, leaseHeld = false, ending = [] }: CallerOptions = {},
): Promise<WorktreeStatus[]> {
  const { context } = project;
  const locate = locator(project);
  const usersOf = await establish(() => usersByPath(context, ignoreCaller));
  const mounts = await establish(() => mountPoints(context));
  const current = worktreeAround(project.cwd, all);

  async function look(worktree: Worktree): Promise<WorktreeStatus> {
    const where = await establish(() => locate(worktree));
    const { path, movedFrom } = isUnknown(where) ? { path: worktree.path, movedFrom: undefined } : where;
    const paused = await establish(() => pausedOperation(worktree.gitDir));
    const inside = (other: string): boolean => other !== path && isWithin(other, path) && exists(other);
    const isMain = worktree.main || path === project.mainCheckout;
    return {
      ...worktree,
      path,
      movedFrom,
      place: isMain ? "main" : isManaged(project, path) ? "managed" : "outside",
      current: movedFrom ? isWithin(project.cwd, path) : worktree.gitDir === current?.gitDir,
      presence: isUnknown(where) ? where : await establish(() => unlessHeld(project, worktree, where.presence)),
      lockHolder: await establish(() =>
        wasCutShort(worktree) ? "half-made" : lockHolder(worktree.lock, context, ignoreCaller),
      ),
      leased: !leaseHeld && (await establish(() => isLocked(leaseLock(project, path)))),
      users: isUnknown(usersOf)
        ? usersOf
        : await establish(async () => lastingUsers(project, path, await usersOf(path), ending)),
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
export async function readWorktreeStatus(
  project: Project,
  gitDir: string,
  caller?: CallerOptions,
): Promise<WorktreeStatus | undefined> {
  const all = await listWorktrees(project);
  const chosen = all.filter((worktree) => worktree.gitDir === gitDir);
  return chosen.length > 0 ? (await readWorktreeStatuses(project, all, chosen, caller))[0] : undefined;
}
