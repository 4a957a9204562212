import { CoppiceError, messageOf, throwIfAborted } from "../base/errors.js";
import { withLock } from "../base/lock.js";
import { shellWord } from "../base/text.js";
import { git } from "../git/git.js";
import { branchRef, isAncestor, readRefs, remoteRef } from "../git/refs.js";
import { push, requireRemote } from "../git/remote.js";
import { type Base, baseNamed } from "../repo/bases.js";
import { landingLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { gitOnBranch, hookPlaceOfBranch } from "./checkout.js";

/** Pushes a branch from a checkout, where the pre-push hook expects to run. Only `flags` can make it force. */
export async function pushBranch(project: Project, branch: string, flags: readonly string[] = []): Promise<void> {
  const ref = branchRef(branch);
  await push(await hookPlaceOfBranch(project, branch), requireRemote(project, branch), [`${ref}:${ref}`], flags);
}

/** The command that gets a base onto the remote after its push failed. */
async function pushAgainHint(project: Project, { name, remoteName }: Base, cause: string): Promise<string> {
  const remote = requireRemote(project, name);
  const words = [remote, name].map(shellWord).join(" ");
  const { git: gitThere, switchTo } = await gitOnBranch(project, name);
  if (!/fetch first|non-fast-forward|failed to update ref/.test(cause))
    return `Correct that, then: ${gitThere} push ${words}`;
  // A rebase onto a fork's branch would rewrite the upstream commits that the fork lacks.
  const how = remote === remoteName ? "--rebase" : "--no-rebase";
  // A run leaves its ticks uncommitted, and git refuses to rebase over them.
  return `The remote has newer commits: ${switchTo}${gitThere} pull ${how} --autostash ${words} && ${gitThere} push ${words}`;
}

/** The tip of a base's local branch, unless the user's own remote is known to have it. */
export async function unpushedTip(project: Project, label: string): Promise<string | undefined> {
  const refs = await readRefs(project);
  const { name, local } = baseNamed(project, refs, label);
  const pushed = refs.get(remoteRef(requireRemote(project, name), name));
  return local && !(pushed && (await isAncestor(project, local, pushed))) ? local : undefined;
}

/**
 * The newest commit of the local base that its remote once had and has dropped, as by a forced push. The reflog of the
 * remote-tracking branch is what remembers it.
 */
async function droppedByRemote(project: Project, remote: string, branch: string): Promise<string | undefined> {
  const tracking = remoteRef(remote, branch);
  const shared = await git(project, ["merge-base", "--fork-point", tracking, branchRef(branch)], { expect: "any" });
  return shared && !(await isAncestor(project, shared, tracking)) ? shared : undefined;
}

/**
 * Pushes a base's local branch to the user's own remote, unless that has it. It holds the landing lock, so that two
 * pushes cannot overtake each other. It refuses to bring back commits that the remote has dropped, perhaps for a secret.
 */
export async function pushBase(
  project: Project,
  label: string,
): Promise<{ branch: string; remote: string; wasNeeded: boolean }> {
  const base = baseNamed(project, await readRefs(project), label);
  const { name: branch } = base;
  const remote = requireRemote(project, branch);
  const notPushed = (cause: string, hint: string): CoppiceError =>
    new CoppiceError("push-failed", `The work has landed on the local ${branch}, but is not pushed. ${cause}`, hint);
  const dropped = await droppedByRemote(project, remote, branch);
  if (dropped)
    throw notPushed(
      `${remote}/${branch} was rewritten, and has lost commits that ${branch} still has.`,
      `Decide whether they belong there, and then push by hand. To see them: git log ${shellWord(`${remote}/${branch}..${dropped.slice(0, 12)}`)}`,
    );
  try {
    const wasNeeded = await withLock(landingLock(project), project.context.signal, async () => {
      const tip = await unpushedTip(project, label);
      if (tip) await pushBranch(project, branch);
      return tip !== undefined;
    });
    return { branch, remote, wasNeeded };
  } catch (error) {
    throwIfAborted(project.context.signal);
    const cause = messageOf(error);
    throw notPushed(cause, await pushAgainHint(project, base, cause));
  }
}
