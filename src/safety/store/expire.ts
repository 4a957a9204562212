// Every deleted branch leaves a pin, and most removals leave extras. So that neither piles up, a sweep lets go of those
// that are over 30 days old and back up nothing which exists nowhere else.
//
// Whether a pin's work has landed is proved again now. The proof from the day of the deletion is not enough, because
// the base may have been force-pushed, or the work reverted, since then.

import { utimesSync } from "node:fs";
import { join } from "node:path";
import { exists, statOf, writeAtomically } from "../../base/files.js";
import { DAY } from "../../base/units.js";
import { BASE_KEY } from "../../git/branch-settings.js";
import { readRefs } from "../../git/refs.js";
import { isLanded } from "../../proof/landing-type.js";
import { proveLanded } from "../../proof/prove.js";
import { baseNamed, baseOfBranch, defaultBaseName, tipsOf } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import type { Undoable } from "../journal/entries.js";
import { readHistory, type UndoableChange } from "../journal/history.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { dropEntries, dropExtras } from "./drop.js";
import { hasExtras } from "./extras.js";
import { KEEP_AT_LEAST } from "./room.js";
import { savedPaths } from "./saved.js";

/** Pins of work that never landed stay for good, and proving that on every sweep would slow each one down. */
const CHECK_EVERY = DAY;

/** The changes that are old enough to expire, and that no restore is working on. */
function oldChanges(project: Project, now: number): UndoableChange[] {
  return [...readHistory(project).changes.values()].filter(
    ({ entry, state, begun }) => state !== "dropped" && !begun && now - entry.at > KEEP_AT_LEAST,
  );
}

/** Saved files and a saved index come back only on top of their commit, so they keep its pin. */
function holdsSavedWork({ stateDir }: Project, { entry, hasFiles, state }: UndoableChange): boolean {
  const saved = savedPaths(stateDir, entry.id);
  if (hasFiles || (entry.hasUnbuiltExtras && hasExtras(stateDir, entry))) return true;
  // A pruned checkout may only have been moved, edits and all, and `doctor` reattaches it with this metadata.
  if (entry.kind === "prune" && state === "restorable" && exists(saved.metadata)) return true;
  return entry.inProgress === true && exists(saved.root);
}

/** The ids of the entries whose every pin is on its base now. */
async function landedEntries(project: Project, entries: readonly Undoable[]): Promise<Set<string>> {
  const refs = await readRefs(project);
  const fallback = await defaultBaseName(project, refs);
  const queries = entries.flatMap(({ id, pins, branch, branchSettings }) => {
    const name = branchSettings?.[BASE_KEY];
    const recorded = name ? baseNamed(project, refs, name) : undefined;
    const base = tipsOf(recorded).length > 0 ? recorded : baseOfBranch(project, refs, branch, fallback);
    // After a force push, the local base has the work only until its owner follows the remote.
    const tip = base?.remote ?? base?.local;
    return pins.map((commit) => ({ id, commit, bases: tip ? [tip] : [] }));
  });
  const answers = await proveLanded(project, queries);
  const landed = new Set(entries.map(({ id }) => id));
  for (const [at, { id }] of queries.entries()) {
    if (!isLanded(answers[at])) landed.delete(id);
  }
  return landed;
}

/** Drops old extras, and old entries that only back up landed work. It looks at most once a day. */
export async function expireOldEntries(project: Project): Promise<void> {
  const now = Date.now();
  const lastCheck = join(project.stateDir, "expiry-checked");
  if (Math.abs(now - (statOf(lastCheck)?.mtimeMs ?? 0)) < CHECK_EVERY) return;
  const old = oldChanges(project, now);
  if (old.length === 0) return;
  const onlyPins = old.filter((change) => change.entry.pins.length > 0 && !holdsSavedWork(project, change));
  const landed = await landedEntries(
    project,
    onlyPins.map(({ entry }) => entry),
  );
  await withRepositoryLock(project, async () => {
    // A restore may have begun during the proof.
    const entries = oldChanges(project, now).map(({ entry }) => entry);
    const expired = new Set(entries.flatMap(({ id }) => (landed.has(id) ? id : [])));
    await dropEntries(
      project,
      expired,
      (id) => `Dropped the pins of ${id}: its work landed, and is still on the base.`,
    );
    for (const entry of entries)
      if (!entry.hasUnbuiltExtras && hasExtras(project.stateDir, entry)) dropExtras(project, entry.id);
    writeAtomically(lastCheck, "");
    utimesSync(lastCheck, new Date(now), new Date(now));
  });
}
