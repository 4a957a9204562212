// Follows one file through the commits after a landing, and tells when the branch's change to it is gone. Lines are
// signed hashes, as in `patches.ts`, so `-line` is the opposite of `line`.

import type { BaseCommit } from "./base-diffs.js";
import type { FileHistory } from "./branch-work.js";
import { isEdit } from "./branch-work.js";
import { hunksOf, type Patch, type Patches } from "./patches.js";

/** Is given each later patch of the file in order, and says whether the branch's change is undone after it. */
type UndoCheck = (later: Patch) => boolean;

/** A change that removed lines is undone once the old lines are all back, and any new ones are all gone. */
function undoOfReplacement(branchChange: Patch): UndoCheck {
  const lines = new Set(branchChange.net);
  const remaining = new Set(lines);
  return (later) => {
    for (const line of later.net) {
      if (lines.has(line)) remaining.add(line);
      else remaining.delete(-line);
    }
    return remaining.size === 0;
  };
}

/**
 * A change that only added lines is undone once they are all gone. But lines also vanish when they are edited, or when
 * the code around them goes, and neither is a revert. So lines that replace the branch's count as the branch's from
 * then on, and a hunk that also removes other lines is passed over.
 */
function undoOfAddition(branchChange: Patch): UndoCheck {
  const owned = new Set(branchChange.lines.map(Math.abs));
  const remaining = new Set(branchChange.net);
  return (later) => {
    if (!later.net.some((line) => remaining.has(-line))) return remaining.size === 0;
    const net = new Set(later.net);
    for (const hunk of hunksOf(later)) {
      const lines = hunk.filter((line) => net.has(line));
      const removed = lines.filter((line) => line < 0);
      if (removed.length === 0 || !removed.every((line) => owned.has(-line))) continue;
      const wasRemaining = removed.filter((line) => remaining.delete(-line)).length > 0;
      for (const line of wasRemaining ? lines : []) {
        if (line < 0) continue;
        owned.add(line);
        remaining.add(line);
      }
    }
    return remaining.size === 0;
  };
}

/**
 * A change that only moved lines has no net lines to follow, so any later move of the same size counts as undoing it.
 */
function undoOfMove(branchChange: Patch): UndoCheck {
  return (later) => later.net.length === 0 && hunksOf(later).flat().length === hunksOf(branchChange).flat().length;
}

function undoCheckFor(branchChange: Patch): UndoCheck {
  if (branchChange.net.length === 0) return undoOfMove(branchChange);
  return branchChange.net.some((line) => line < 0) ? undoOfReplacement(branchChange) : undoOfAddition(branchChange);
}

/** Whether a change is undone. It is "maybe" where a missing blob hides the answer. */
export type Undone = boolean | "maybe";

/** For each commit that touches the file, whether the branch's change is undone after it. */
export function undoneByCommit({ branchChange, baseChanges }: FileHistory, patches: Patches): Map<BaseCommit, Undone> {
  if (!isEdit(branchChange)) {
    return new Map(
      baseChanges.map(({ commit, change }) => [commit, (change.after === "") === (branchChange.before === "")]),
    );
  }
  const patch = patches.of(branchChange);
  let isUndone = patch && undoCheckFor(patch);
  return new Map(
    baseChanges.map(({ commit, change }): [BaseCommit, Undone] => {
      const later = patches.of(change);
      if (!later) isUndone = undefined;
      const undone = later && isUndone ? isUndone(later) : "maybe";
      return [commit, change.after === branchChange.before || undone];
    }),
  );
}
