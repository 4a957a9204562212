// Keeps a confined worktree's private repository and the real one in step. It runs before and after each confined
// command, and now and then during one. Where neither side has changed, it starts no process. Else `settle.ts` moves the
// commits. Then the copies of the other refs and of the config are brought up to date.

import { warn } from "../../base/events.js";
import { exists } from "../../base/files.js";
import { withLock } from "../../base/lock.js";
import { branchRef, branchTip, type Refs, readRefs } from "../../git/refs.js";
import { placeOf, readHead } from "../../git/worktrees.js";
import { exchangeLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeLocation } from "../target.js";
import { type Head, isSameHead, readAgreement, stampOf, writeAgreement } from "./agreement.js";
import { DamagedRepository } from "./git-inside.js";
import {
  copyRefsIn,
  copySettingsIn,
  makePrivateRepository,
  pointAtPrivateRepository,
  setAside,
} from "./private-repository.js";
import { settle } from "./settle.js";
import { privateGitDir } from "./state.js";

export interface ExchangeOptions {
  /** A command is about to start, so the private repository is made if need be. With a base, it is shown no other branch. */
  launch?: { onlyBase: string | undefined } | undefined;
  /** Copy the other refs in too, for which each must be read. A launch always does. */
  refs?: boolean | undefined;
  /** Confined code is at work, and may be half-way through a change. So a failure is not taken for damage. */
  live?: boolean | undefined;
}

async function realHead(project: Project, worktree: WorktreeLocation): Promise<Head> {
  const { branch, detachedAt } = await readHead(placeOf(project, worktree));
  return { branch, commit: branch ? await branchTip(project, branch) : detachedAt };
}

/** A task is shown no other branch than its base, so that it cannot mix the user's other work into its own. */
async function otherRefs(project: Project, { branch }: Head, onlyBase: string | undefined): Promise<Refs> {
  const all = await readRefs(project, ["refs/heads", "refs/remotes", "refs/tags"]);
  const isShown = (ref: string): boolean =>
    onlyBase === undefined || ref.startsWith("refs/tags/") || ref.endsWith(`/${onlyBase}`);
  return new Map([...all].filter(([ref]) => ref !== branchRef(branch ?? "") && isShown(ref)));
}

async function exchangeOnce(project: Project, worktree: WorktreeLocation, options: ExchangeOptions): Promise<void> {
  const { gitDir } = worktree;
  // A removal may have held the worktree until now.
  if (!exists(gitDir)) return;
  const last = readAgreement(gitDir);
  const onlyBase = (options.launch ?? last)?.onlyBase;
  let head = await realHead(project, worktree);
  const isNew = !exists(privateGitDir(gitDir));
  if (isNew) makePrivateRepository(project, gitDir, head);
  pointAtPrivateRepository(gitDir);
  if (isNew || options.launch) await copySettingsIn(project, worktree);
  // The stamp is taken first, so that a commit which is made during this exchange leads to another.
  const stamp = stampOf(gitDir, (isNew ? head : (last ?? head)).branch);
  if (isNew || stamp !== last?.stamp || !isSameHead(head, last)) {
    if (!isNew) head = await settle(project, worktree, head, last);
    writeAgreement(gitDir, { ...head, stamp, onlyBase });
  } else if (onlyBase !== last.onlyBase) writeAgreement(gitDir, { ...last, onlyBase });
  if (isNew || options.launch || options.refs) copyRefsIn(gitDir, await otherRefs(project, head, onlyBase));
}

/** Damage that a second try still meets must not leave the worktree stuck, so git begins afresh there. */
async function exchangeOrMend(project: Project, worktree: WorktreeLocation, options: ExchangeOptions): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await exchangeOnce(project, worktree, options);
    } catch (error) {
      if (options.live || tries > 2 || !(error instanceof DamagedRepository)) throw error;
      if (tries === 1) continue;
      const place = setAside(project, worktree.gitDir);
      warn(project.context, error.message, `Its files are as it left them. What git had there is now in ${place}`);
    }
  }
}

/** It does nothing in a worktree where no confined code has run. */
export async function exchange(
  project: Project,
  worktree: WorktreeLocation,
  options: ExchangeOptions = {},
): Promise<void> {
  const { gitDir } = worktree;
  if (!options.launch && !exists(privateGitDir(gitDir))) return;
  const last = options.launch || options.refs ? undefined : readAgreement(gitDir);
  if (last?.stamp === stampOf(gitDir, last?.branch) && isSameHead(await realHead(project, worktree), last)) return;
  await withLock(exchangeLock(project, gitDir), undefined, () => exchangeOrMend(project, worktree, options));
}

/** Takes what confined code has committed since the last exchange, as when its coppice was killed. */
export async function takeLateCommits(project: Project, worktree: WorktreeLocation): Promise<void> {
  const { gitDir, path } = worktree;
  if (!exists(privateGitDir(gitDir)) || !exists(`${path}/.git`)) return;
  const last = readAgreement(gitDir);
  if (!last || last.stamp !== stampOf(gitDir, last.branch)) await exchange(project, worktree);
}
