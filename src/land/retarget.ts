// A stacked branch's pull request targets its parent, and has to move when that lands. One that the user has aimed at
// some other branch stays where it is. To tell the two apart, a branch remembers the target that coppice gave it.

import { throwIfAborted, toCoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { someOf } from "../base/text.js";
import type { Forge, PullRequest } from "../forge/forge.js";
import { branchSetting, writeBranchSettings } from "../git/branch-settings.js";
import { branchesIn, type Refs, readRefs, remoteRef } from "../git/refs.js";
import { pushRemoteOf } from "../git/remote.js";
import { baseNamed } from "../repo/bases.js";
import { forgeOf } from "../repo/forge.js";
import type { Project } from "../repo/project.js";

/** The target that coppice last gave a branch's pull request. Only a branch that is or was stacked has it. */
const TARGET_KEY = "coppicetarget";

/** A branch that has left its parent `from` for the base `to`. */
export interface Retargeting {
  branch: string;
  from: string;
  to: string;
}

export const recordedTarget = (project: Project, branch: string): string | undefined =>
  branchSetting(project, branch, TARGET_KEY);

export async function recordTarget(project: Project, branch: string, target: string): Promise<void> {
  if (recordedTarget(project, branch) !== target) await writeBranchSettings(project, branch, { [TARGET_KEY]: target });
}

export function isPushed(project: Project, refs: Refs, branch: string): boolean {
  const remote = pushRemoteOf(project, branch);
  return remote !== undefined && refs.has(remoteRef(remote, branch));
}

/** Moves a pull request to `to`, if it targets one of `former` or what coppice last gave it. */
export async function retargetFrom(
  project: Project,
  forge: Forge,
  { branch, request }: { branch: string; request: PullRequest },
  { former, to }: { former: readonly string[]; to: string },
): Promise<boolean> {
  if (request.base === to || ![...former, recordedTarget(project, branch)].includes(request.base)) return false;
  await forge.retarget(request.number, to);
  progress(project.context, `The ${forge.noun} of ${branch} now targets ${to}, not ${request.base}.`);
  await recordTarget(project, branch, to);
  return true;
}

async function retargetOn(project: Project, refs: Refs, to: string, moves: readonly Retargeting[]): Promise<string[]> {
  const { context } = project;
  const branches = moves.map(({ branch }) => branch);
  const target = baseNamed(project, refs, to).name;
  const failed: string[] = [];
  try {
    const forge = await forgeOf(project, { base: to, branch: branches[0] });
    if (!forge || forge.forked) return [];
    const requests = await forge.statuses(branches);
    for (const { branch, from } of moves) {
      const request = requests.get(branch);
      if (request?.state !== "open") continue;
      await retargetFrom(project, forge, { branch, request }, { former: [from], to: target }).catch(
        (error: unknown) => {
          throwIfAborted(context.signal);
          failed.push(branch);
          warn(context, toCoppiceError(error).message, forge.commands.retarget(request.number, target));
        },
      );
    }
    return failed;
  } catch (error) {
    throwIfAborted(context.signal);
    const { message, hint } = toCoppiceError(error);
    warn(context, `No pull request of ${someOf(branches)} is retargeted to ${target}. ${message}`, hint);
    return branches;
  }
}

/**
 * Retargets the open pull requests of branches that have left their parent. The forge is asked only about branches that
 * were pushed. A failure is a warning, and the branches that it concerns are returned.
 */
export async function retargetRequests(project: Project, moves: readonly Retargeting[]): Promise<{ failed: string[] }> {
  if (moves.length === 0) return { failed: [] };
  const refs = await readRefs(project);
  const pushed = moves.filter(({ branch }) => isPushed(project, refs, branch));
  const failed: string[] = [];
  for (const base of new Set(pushed.map(({ to }) => to))) {
    const onto = pushed.filter(({ to }) => to === base);
    failed.push(...(await retargetOn(project, refs, base, onto)));
  }
  return { failed };
}

/** The same for the `children` of one parent, and for its former ones whose pull requests have not followed yet. */
export async function retargetChildren(
  project: Project,
  { from, to, children }: { from: string; to: string; children: readonly string[] },
): Promise<{ failed: string[] }> {
  const behind = branchesIn(await readRefs(project)).filter((branch) => recordedTarget(project, branch) === from);
  const moves = [...new Set([...children, ...behind])].map((branch) => ({ branch, from, to }));
  return retargetRequests(project, moves);
}
