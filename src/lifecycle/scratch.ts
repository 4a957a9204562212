import { join } from "node:path";
import { checkOut, register } from "../worktree/checkout.js";
import type { ScriptSite } from "../apply/environment.js";
import { claimSite } from "../worktree/recover.js";
import { exclusively } from "../apply/settle.js";
import { git } from "../git/git.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { warn } from "../base/events.js";
import { ignorePattern } from "../base/paths.js";
import { newId, shortHash } from "../base/text.js";
import { leaseLock } from "../state/locks.js";
import { readRecord, updateRecord } from "../state/record.js";
import { isLocked } from "../base/lock.js";
import { endMarked } from "../system/processes.js";
import { tearDown } from "./clearing.js";
import { withGrace } from "./grace.js";

/** A detached worktree of coppice's own, to verify or install in. Call `furnish` to set it up. */
export interface Scratch extends ScriptSite {
  /** For jobs that run in it, so that those orphaned by a kill can be ended. */
  mark: string;
  /** Switches to another commit, and drops whatever was written here but `keep` and compilers' caches. */
  moveTo(commit: string, keep: readonly string[]): Promise<void>;
  /** Removes it. Its dependencies may become a spare. */
  close(): Promise<void>;
}

/** Their tools notice stale entries by themselves. Other output of an earlier commit could make a later one pass. */
const CACHES = ["node_modules", "target", ".build", ".gradle"];

const markOf = (path: string): string => `scratch-${shortHash(path)}`;

/** Removes the scratch worktrees of commands that were killed. */
export async function clearAbandonedScratch(project: Project): Promise<void> {
  for (const worktree of await listWorktrees(project)) {
    if (worktree.main || !readRecord(worktree.gitDir).scratch || (await isLocked(leaseLock(project, worktree.path))))
      continue;
    await endMarked(markOf(worktree.path), project.context);
    await tearDown(project, worktree, { routine: true, spareCaller: false });
  }
}

/** `hooks` is false for code that must not run. */
export async function openScratch(project: Project, purpose: string, commit: string, hooks = true): Promise<Scratch> {
  await clearAbandonedScratch(project);
  const { site, lease } = await exclusively(project, async () => {
    const { path, lease } = await claimSite(project, join(project.worktreesDir, `_${purpose}-${newId()}`));
    const site = await register(project, path, { commit }).catch((error: unknown) => {
      lease.release();
      throw error;
    });
    updateRecord(site.gitDir, { scratch: true });
    return { site, lease };
  });
  const mark = markOf(site.path);
  const closing = withGrace(project);
  const close = async (): Promise<void> => {
    try {
      await endMarked(mark, project.context);
      const { worktree } = await tearDown(closing, site, {
        work: "drop",
        branches: "keep",
        routine: true,
        leaseHeld: true,
      });
      if (worktree.action === "preserved")
        warn(project.context, `Left ${site.path} in place: ${worktree.detail}`, "coppice sweep");
    } finally {
      lease.release();
    }
  };
  const moveTo = async (next: string, keep: readonly string[]): Promise<void> => {
    const place = placeOf(project, site);
    await git(place, ["reset", "--quiet", "--hard", "--no-recurse-submodules", next, "--"]);
    const kept = [...CACHES, ...keep.map(ignorePattern)].flatMap((pattern) => ["-e", pattern]);
    await git(place, ["clean", "--quiet", "-ffdx", ...kept]);
  };
  await checkOut(project, site, commit, hooks).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { ...site, mark, moveTo, close };
}
