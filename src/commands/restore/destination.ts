import { register } from "../../worktree/checkout.js";
import type { ScriptSite } from "../../apply/environment.js";
import { claimSite, recover } from "../../worktree/recover.js";
import { filesInTheWay } from "../../safety/reset/checkout.js";
import { branchSettings, writeBranchSettings } from "../../git/branch-settings.js";
import { git } from "../../git/git.js";
import { branchesIn, branchRef, isAncestor, readRefs, updateRefs } from "../../git/refs.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import { isClaimed } from "../../inspect/branches.js";
import { readContents } from "../../safety/facts/contents.js";
import type { Change } from "../../safety/journal/history.js";
import type { Project } from "../../repo/project.js";
import { holderOf } from "../../worktree/inspect.js";
import { inspectSurfaces } from "../../safety/facts/status.js";
import { clashingBranch } from "../../git/branch-name.js";
import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import type { Surface } from "../../model/facts.js";
import type { Undoable } from "../../safety/journal/entries.js";
import type { Worktree } from "../../model/worktree.js";
import { planRestore } from "../../safety/undo/plan.js";
import { planStart } from "../../worktree/plan.js";
import { note } from "../../state/journal.js";
import { leaseLock } from "../../state/locks.js";
import { type Lock, tryLock } from "../../base/lock.js";
import { directoryFor, freeBranchName } from "../../worktree/ensure.js";

/** Where an entry comes back to. */
export interface RestoreSite {
  branch: string | undefined;
  /** Undefined for a branch that had no worktree. */
  checkout?: (ScriptSite & { state: "empty" | "half-made" | "complete"; lease: Lock }) | undefined;
}

type Finder = (all: readonly Worktree[]) => Worktree | undefined;

/** The worktree that `find` picks, after the recoveries that a start would make, if it is still usable then. */
async function usableWorktree(project: Project, find: Finder): Promise<Surface | undefined> {
  const all = await listWorktrees(project);
  const found = find(all);
  const [holder] = found ? await inspectSurfaces(project, all, [found], { spareCaller: true }) : [];
  if (!holder || holder.main) return holder;
  const { recoveries, reuse } = planStart({
    branch: holder.branch ?? "HEAD",
    ref: "sound",
    holder,
    holderHasFiles: true,
  });
  for (const recovery of recoveries) await recover(project, recovery);
  return reuse;
}

async function isUntouched(project: Project, entry: Undoable, holder: Surface, tip: string): Promise<boolean> {
  const contents = await establish(() => readContents(project, holder));
  if (isUnknown(contents) || contents.changed.length > 0 || holder.paused) return false;
  return entry.kind !== "reset" || (await filesInTheWay(project, holder.path, tip, entry.head ?? tip)).length === 0;
}

/** Gets the branch back, under a new name if the old one has newer work. Returns the name. */
async function restoreBranch(project: Project, entry: Undoable, branch: string, head: string): Promise<string> {
  const refs = await readRefs(project);
  const tip = refs.get(branchRef(branch));
  const holder = await usableWorktree(project, (all) => holderOf(all, branch));
  const plan = planRestore(entry, {
    tip,
    containsHead: tip !== undefined && (await isAncestor(project, head, tip)),
    clean: !holder || !tip || (await isUntouched(project, entry, holder, tip)),
    idle: !holder || (Array.isArray(holder.users) && holder.users.length === 0),
    unavailable:
      Boolean(
        holder?.leased || (holder?.main && entry.path) || (!tip && clashingBranch(branch, branchesIn(refs), false)),
      ) || (await isClaimed(project, branch)),
  });
  const name = plan === "beside" ? await freeBranchName(project, refs, `${branch}-restored`) : branch;
  if (plan === "beside")
    warn(project.context, `${branch} has newer work or is in use, so the old one comes back as ${name}.`);
  note(project, { kind: "restoring", of: entry.id, branch: name, message: `Restoring ${name}.` });
  if (plan === "rewind") {
    // With a checkout, one git call moves files and branch, so that no kill can come between them.
    if (holder)
      await git(placeOf(project, holder), ["reset", "--quiet", "--hard", "--no-recurse-submodules", head, "--"]);
    else await updateRefs(project, [{ ref: branchRef(branch), to: head, from: tip }], "restored");
  } else if (plan === "beside" || !tip) {
    await writeBranchSettings(project, name, entry.branchSettings ?? branchSettings(project, branch));
    await updateRefs(project, [{ ref: branchRef(name), to: head, from: null }], "restored");
  }
  return name;
}

/** Brings back the entry's branch, and finds or registers its worktree. Needs the repository's lock. */
export async function restoreSite(project: Project, { entry, begun }: Change): Promise<RestoreSite> {
  const { head, detachedAt } = entry;
  let holder = begun?.path
    ? await usableWorktree(project, (all) => all.find(({ path }) => path === begun.path))
    : undefined;
  let branch = holder ? begun?.branch : undefined;
  if (!holder && entry.branch && head) {
    const name = await restoreBranch(project, entry, begun?.branch ?? entry.branch, head);
    holder = await usableWorktree(project, (all) => holderOf(all, name));
    branch = name;
  }
  const on = branch ? { branch } : detachedAt && { commit: detachedAt };
  if (!entry.path || !on) return { branch };

  const wanted = branch && branch !== entry.branch ? directoryFor(project, branch) : entry.path;
  const { path, lease } = holder
    ? { path: holder.path, lease: await tryLock(leaseLock(project, holder.path)) }
    : await claimSite(project, wanted, false);
  if (!lease)
    throw new CoppiceError(
      "preserved",
      `Another coppice command is working in ${path}.`,
      `When it is done: coppice restore ${entry.id}`,
    );
  try {
    note(project, { kind: "restoring", of: entry.id, branch, path, message: `Restoring into ${path}.` });
    if (!holder) return { branch, checkout: { ...(await register(project, path, on)), state: "empty", lease } };
    return {
      branch,
      checkout: {
        path,
        gitDir: holder.gitDir,
        branch,
        state: holder.lockHolder === "half-made" ? "half-made" : "complete",
        lease,
      },
    };
  } catch (error) {
    lease.release();
    throw error;
  }
}
