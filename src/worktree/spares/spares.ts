// Writes a new worktree's files with the help of a spare checkout, so that the cost follows what has changed.
//
// 1. Hash the conditions of the checkout: config, attributes, sparse patterns and umask (conditions.ts). A spare is only
//    used under the same ones.
// 2. Claim a spare, and ask git which of its files differ in the new commit or pass through a filter (take.ts).
// 3. Of the others, find those that nobody has touched since git wrote them (untouched.ts), and move them in (move.ts),
//    with new times if a build could depend on that (times.ts). The rest is deleted.
// 4. Let git write what is missing. If that or a step before it fails, git writes every file.
// 5. Note the time and the index, by which the next user tells what this one has touched (setup/spares/checkout-note.ts).
//
// A removal then keeps the files as a spare (keep.ts). Git's metadata for the worktree is never handed on, and
// dependencies are spares of their own (setup/spares/).

import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf, throwIfAborted } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import type { WorktreeLocation } from "../../exec/target.js";
import type { GitOptions } from "../../git/git.js";
import type { Project } from "../../repo/project.js";
import { writeCheckoutNote } from "../../setup/spares/checkout-note.js";
import { type Conditions, readConditions } from "./conditions.js";
import { takeSpareCheckout, withSpareIndex } from "./take.js";

export interface SpareCheckoutRequest {
  head: string;
  /** `warm` is making this worktree, to leave a spare of any size. */
  requested: boolean;
  /** Has git write those of HEAD's files that differ in the index, and with `--reset` also those that are missing. */
  readTree(how: "--reset" | "-m", options?: GitOptions): Promise<void>;
}

/** Takes the steps above. Returns whether a spare was used. */
export async function checkOutWithSpares(
  project: Project,
  worktree: WorktreeLocation,
  { head, requested, readTree }: SpareCheckoutRequest,
): Promise<boolean> {
  const { context } = project;
  const goWithout = (error: unknown): undefined => {
    throwIfAborted(context.signal);
    progress(context, `Could not use a spare checkout: ${messageOf(error)}`);
  };
  const index = join(worktree.gitDir, "index");
  const conditions = await readConditions(project, worktree).catch(goWithout);
  async function useSpare(conditions: Conditions): Promise<boolean> {
    const taken = await takeSpareCheckout(project, worktree, head, conditions);
    if (!taken) return false;
    try {
      // A worktree that has an index counts as checked out, so git works on the draft until it is done.
      await readTree(taken.lacksOnlyChanges ? "-m" : "--reset", withSpareIndex(taken.draft));
      renameSync(taken.draft, index);
      return true;
    } finally {
      rmSync(taken.draft, { force: true });
    }
  }
  const used = (conditions && (await useSpare(conditions).catch(goWithout))) ?? false;
  if (!used) await readTree("--reset");
  if (conditions)
    await writeCheckoutNote(
      worktree.gitDir,
      { commit: head, conditions: conditions.hash, requested },
      readFileSync(index),
    );
  return used;
}
