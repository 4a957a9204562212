// Follows one file after a landing, and tells when the branch's change to it is gone.
import { hunksOf, type Patch, type Patches } from "../proof/patches.js";
import { isEdit, type Step, type Trail } from "./landing-span.js";

/** Takes each later patch in turn, and says whether the change is undone after it. */
type Watcher = (later: Patch) => boolean;

/** The old lines are all back, and the new ones all gone. */
function watchReplacement(own: Patch): Watcher {
  const lines = new Set(own.net);
  const standing = new Set(lines);
  return (later) => {
    for (const line of later.net) {
      if (lines.has(line)) standing.add(line);
      else standing.delete(-line);
    }
    return standing.size === 0;
  };
}

/**
 * New lines also vanish when they are edited, or when the code around them goes. So an edit passes their ownership on,
 * and only a hunk that removes nothing else takes them back.
 */
function watchAddition(own: Patch): Watcher {
  const owned = new Set(own.lines.map(Math.abs));
  const standing = new Set(own.net);
  return (later) => {
    if (!later.net.some((line) => standing.has(-line))) return standing.size === 0;
    const net = new Set(later.net);
    for (const hunk of hunksOf(later)) {
      const lines = hunk.filter((line) => net.has(line));
      const removed = lines.filter((line) => line < 0);
      if (removed.length === 0 || !removed.every((line) => owned.has(-line))) continue;
      const wasStanding = removed.filter((line) => standing.delete(-line)).length > 0;
      for (const line of wasStanding ? lines : []) {
        if (line < 0) continue;
        owned.add(line);
        standing.add(line);
      }
    }
    return standing.size === 0;
  };
}

/** Lines that only moved leave no trace in the counts, so any later move of that size may be the one back. */
function watchMove(own: Patch): Watcher {
  return (later) => later.net.length === 0 && hunksOf(later).flat().length === hunksOf(own).flat().length;
}

function watcherOf(own: Patch): Watcher {
  if (own.net.length === 0) return watchMove(own);
  return own.net.some((line) => line < 0) ? watchReplacement(own) : watchAddition(own);
}

/** "maybe" where a missing blob hides the answer. */
export type Undone = boolean | "maybe";

/** For each commit that touches the file, whether the branch's change is undone after it. */
export function undoneAlong({ own, touches }: Trail, patches: Patches): Map<Step, Undone> {
  if (!isEdit(own)) {
    return new Map(touches.map(({ step, change }) => [step, (change.after === "") === (own.before === "")]));
  }
  const patch = patches.of(own);
  let watch = patch && watcherOf(patch);
  return new Map(
    touches.map(({ step, change }): [Step, Undone] => {
      const later = patches.of(change);
      if (!later) watch = undefined;
      const undone = later && watch ? watch(later) : "maybe";
      return [step, change.after === own.before || undone];
    }),
  );
}
