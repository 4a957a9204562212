import { coppiceCommand } from "../../base/command-line.js";
import { progress, warn } from "../../base/events.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { branchSetting, CONFINED_KEY, dropBranchSetting } from "../../git/branch-settings.js";
import { isConfined } from "../../git/confined-mark.js";
import { shortName } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import { hostPlace } from "../../sessions/place.js";
import { liveSession } from "../../sessions/status.js";
import { confinedBranches, confineIfAsked } from "../../worktree/begin-confinement.js";
import type { CarryRequest } from "./carry.js";
import type { BranchOrigin } from "./origin.js";

/** Whether the worktree would hold confined code's work: on its own branch, where it starts from, or carried to it. */
export async function takesUpConfinedWork(
  project: Project,
  branch: string | undefined,
  { base, tracks }: BranchOrigin,
  holders: readonly string[],
  carry: CarryRequest | undefined,
): Promise<boolean> {
  if (carry && isConfined(carry.source.gitDir)) return true;
  const confined = await confinedBranches(project);
  if (confined.has(branch ?? "")) return true;
  if (tracks) return false;
  if (base) return confined.has(base);
  const local = holders.filter((ref) => ref.startsWith("refs/heads/")).map(shortName);
  return local.length > 0 && local.every((name) => confined.has(name));
}

/** Confines the worktree if that is asked for. `--no-confine` frees a branch, but only in a checkout that is new. */
export async function settleConfinement(
  project: Project,
  worktree: WorktreeLocation & { branch: string },
  flag: boolean | undefined,
): Promise<void> {
  const { gitDir, branch } = worktree;
  const wasConfined = isConfined(gitDir);
  if (flag !== false) {
    await confineIfAsked(project, worktree, { flag, started: true });
    if (isConfined(gitDir)) progress(project.context, `Code in ${branch} runs confined.`);
    if (isConfined(gitDir) && !wasConfined && (await liveSession(hostPlace(project, worktree)))) {
      const hint = `To have it confined, end it, and attach to it again: ${coppiceCommand(["stop", branch])}`;
      warn(project.context, `The agent that is open in ${branch} already is not confined.`, hint);
    }
  } else if (wasConfined) {
    const hint = `To have it unconfined, remove it and start it again: ${coppiceCommand(["remove", branch])}`;
    warn(project.context, `--no-confine has no effect: confined code may have written to ${branch}.`, hint);
  } else if (branchSetting(project, branch, CONFINED_KEY)) await dropBranchSetting(project, branch, CONFINED_KEY);
}
