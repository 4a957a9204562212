// Saves and restores the refs that belong to one worktree, such as `refs/worktree/*` and CHERRY_PICK_HEAD.
import { join } from "node:path";
import { listDirectory } from "../base/files.js";
import type { GitPlace } from "./git.js";
import { type RefUpdate, resolveCommit, updateRefs } from "./refs.js";
import { readReftableRefs, usesReftable } from "./reftable.js";

/** The entry of a metadata directory that stores its refs under `refs/`. Undefined if it has no such refs. */
export function ownRefsDirectory(gitDir: string): "refs" | "reftable" | undefined {
  if (!usesReftable(gitDir)) return listDirectory(join(gitDir, "refs")).length > 0 ? "refs" : undefined;
  try {
    return readReftableRefs(gitDir, ["refs/"]).size > 0 ? "reftable" : undefined;
  } catch {
    // Tables that cannot be read may hold anything.
    return "reftable";
  }
}

/**
 * Gives a worktree the refs from saved metadata that it lacks; with `pausedState`, also CHERRY_PICK_HEAD and its kin.
 * Refs that are files can be moved back. Reftables cannot, because they hold the old worktree's HEAD too.
 */
export async function copyReftableRefs(savedGitDir: string, worktree: GitPlace, pausedState: boolean): Promise<void> {
  if (!usesReftable(savedGitDir)) return;
  const prefixes = [pausedState ? "" : "refs/"];
  const present = readReftableRefs(worktree.gitDir, prefixes);
  const updates: RefUpdate[] = [];
  for (const [ref, to] of readReftableRefs(savedGitDir, prefixes)) {
    // Nothing pins the commit of a ref such as ORIG_HEAD, and git refuses a ref to a commit that it has collected.
    if (!present.has(ref) && (await resolveCommit(worktree, to))) updates.push({ ref, to, from: null });
  }
  await updateRefs(worktree, updates, "restored");
}
