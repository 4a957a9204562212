import { CoppiceError } from "../base/errors.js";
import { isUnknown } from "../base/fact.js";
import type { SiteFacts, StartFacts, Surface } from "../model/facts.js";
import type { Recovery } from "../safety/policy.js";
import { shellWord } from "../base/text.js";

const isRespected = ({ lockHolder }: Surface): boolean =>
  lockHolder === "person" || lockHolder === "process" || isUnknown(lockHolder);

/** How to get a branch's worktree: the recoveries, and the existing worktree to reuse after them, if any. */
export function planStart({ branch, holder, holderHasFiles }: StartFacts): { recoveries: Recovery[]; reuse?: Surface } {
  const recoveries: Recovery[] = [];
  if (!holder) return { recoveries };
  const { presence } = holder;
  const refuse = (where: string): CoppiceError =>
    new CoppiceError(
      "branch-in-use",
      `${branch} is checked out in ${where}.`,
      `Take a new name: coppice start ${shellWord(branch)} --unique`,
    );
  if (holder.main) throw refuse(`the main checkout, ${holder.path}`);
  if (isUnknown(presence)) throw refuse(`${holder.path}, which cannot be read (${presence.unknown})`);
  if (presence === "foreign") throw refuse(`${holder.path}, which belongs to another operating system`);
  if (presence === "present" || (presence === "unlinked" && holderHasFiles)) {
    if (holder.movedFrom || presence === "unlinked") recoveries.push({ step: "relink", worktree: holder });
    if (holder.lockHolder === "stale") recoveries.push({ step: "unlock", worktree: holder });
    return { recoveries, reuse: holder };
  }
  const mayReturn = presence === "unreachable" || isRespected(holder);
  return { recoveries: [{ step: mayReturn ? "release" : "prune", worktree: holder }] };
}

/** The recoveries that free a site, or undefined if it must be left alone. */
export function planSite({ path, occupant, obstacle }: SiteFacts): Recovery[] | undefined {
  if (obstacle === "fixed") return undefined;
  const clear: Recovery[] = obstacle === "movable" ? [{ step: "set-aside", path }] : [];
  if (!occupant) return clear;
  if (occupant.movedFrom) return [{ step: "relink", worktree: occupant }, ...clear];
  const stillborn = occupant.lockHolder === "half-made" && !occupant.branch && !/[^0]/.test(occupant.detachedAt ?? "");
  return stillborn || (occupant.presence === "gone" && !isRespected(occupant))
    ? [{ step: "prune", worktree: occupant }, ...clear]
    : undefined;
}
