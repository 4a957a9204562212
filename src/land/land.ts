// Landing puts finished work on its base. `finish` and `run` differ in what they land and when, but take the same steps:
//
// 1. Squash (`squash.ts`). The work is merged in memory and becomes one commit, so no checkout is ever left mid-merge.
// 2. Verify (`verify.ts`). The project's check runs on that very commit, since two changes that pass alone can fail
//    together.
// 3. Move the base (here). It only fast-forwards, and only to what was verified. If it has moved meanwhile, the steps
//    are repeated on its new tip.
// 4. Push it (`push.ts`), if the user asked, and never with force.
//
// Work that is to be reviewed first becomes a pull request instead (`pull-request.ts`). A landing that is still
// the base's unpushed tip can be undone (`take-back.ts`).

import { throwIfAborted } from "../base/errors.js";
import { progress } from "../base/events.js";
import { isLocked, withLock } from "../base/lock.js";
import { readRefs } from "../git/refs.js";
import type { Base } from "../repo/bases.js";
import { baseNamed, landingTip } from "../repo/bases.js";
import { landingLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { type LandedWork, moveBase } from "./move-base.js";

/** Runs `work` once no other command moves or pushes a base. `signal` ends only the wait. */
export async function withLandingLock<T>(
  project: Project,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (await isLocked(landingLock(project))) progress(project.context, "Waiting for another landing to end");
  return withLock(landingLock(project), signal, work);
}

/**
 * Moves a local base to the commit that `choose` picks, and returns that commit. `choose` gets the base as it is now, and
 * gives a verified descendant of it, or undefined to leave it. It is asked again if someone else moves the base first.
 * Other landings wait meanwhile; `signal` ends only the wait.
 */
export function advanceBase(
  project: Project,
  name: string,
  choose: (base: Base) => Promise<string | undefined>,
  { work, signal = project.context.signal }: { work?: LandedWork; signal?: AbortSignal | undefined } = {},
): Promise<string | undefined> {
  return withLandingLock(project, signal, async () => {
    for (;;) {
      const base = baseNamed(project, await readRefs(project), name);
      const commit = await choose(base);
      throwIfAborted(project.context.signal);
      if (commit === undefined || (await moveBase(project, base, commit, work))) return commit;
    }
  });
}

/** Fast-forwards a local base to its remote's tip, if it is merely behind. It throws if edits are in the way. */
export async function catchUpBase(project: Project, name: string, signal?: AbortSignal): Promise<void> {
  await advanceBase(project, name, (base) => landingTip(project, base), { signal });
}
