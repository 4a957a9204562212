import { CoppiceError, messageOf, throwIfAborted } from "../base/errors.js";
import { withLock } from "../base/lock.js";
import { shellWord } from "../base/text.js";
import { newestDroppedCommit } from "../git/dropped-commits.js";
import { branchRef, isAncestor, readRefs, remoteRef, resolveCommit, updateRefs } from "../git/refs.js";
import { fetchBranches, push, requireRemote } from "../git/remote.js";
import { type Base, baseNamed } from "../repo/bases.js";
import { gitOnBranch } from "../repo/git-on-branch.js";
import { landingLock } from "../repo/locks.js";
import { mainPlace, type Project } from "../repo/project.js";
import { hookPlaceOfBranch } from "./checkout.js";

/** Pushes a branch from a checkout, where the pre-push hook expects to run. Only `flags` can make it force. */
export async function pushBranch(project: Project, branch: string, flags: readonly string[] = []): Promise<void> {
  const ref = branchRef(branch);
  await push(await hookPlaceOfBranch(project, branch), requireRemote(project, branch), [`${ref}:${ref}`], flags);
}

const notPushed = (branch: string, cause: string, hint: string): CoppiceError =>
  new CoppiceError("push-failed", `The work has landed on the local ${branch}, but is not pushed. ${cause}`, hint);

/** The command that gets a base onto the remote after its push failed. */
async function pushAgainHint(
  project: Project,
  { name, remoteName }: Base,
  cause: string,
  again: string | undefined,
): Promise<string> {
  // A remote that was out of reach may have dropped commits since it was last seen, and a plain push would bring them back.
  if (again && /Could not read from remote|unable to access/.test(cause)) return `Correct that, then: ${again}`;
  const remote = requireRemote(project, name);
  const words = [remote, name].map(shellWord).join(" ");
  const { git, switchTo } = await gitOnBranch(project, name);
  if (!/fetch first|non-fast-forward|failed to update ref/.test(cause))
    return `Correct that, then: ${git} push ${words}`;
  // A rebase onto a fork's branch would rewrite the upstream commits that the fork lacks.
  const how = remote === remoteName ? "--rebase" : "--no-rebase";
  // A run leaves its ticks uncommitted, and git refuses to rebase over them.
  return `The remote has newer commits: ${switchTo}${git} pull ${how} --autostash ${words} && ${git} push ${words}`;
}

/** The tip of a base's local branch, unless the user's own remote is known to have it. */
export async function unpushedTip(project: Project, label: string): Promise<string | undefined> {
  const refs = await readRefs(project);
  const { name, local } = baseNamed(project, refs, label);
  const pushed = refs.get(remoteRef(requireRemote(project, name), name));
  return local && !(pushed && (await isAncestor(project, local, pushed))) ? local : undefined;
}

/**
 * Git moves the remote-tracking branch after a push only if a fetch refspec covers it, and a bare clone has none. The
 * push has succeeded, so a failure here is left for the next fetch to mend.
 */
async function notePushed(project: Project, remote: string, branch: string, tip: string): Promise<void> {
  const ref = remoteRef(remote, branch);
  const known = await resolveCommit(project, ref);
  if (known && known !== tip && (await isAncestor(project, known, tip)))
    await updateRefs(project, [{ ref, to: tip, from: known }], "pushed").catch(() => {});
}

/** The remote may have dropped commits for a reason, such as a secret, so it is for the user to bring them back. */
async function refuseDropped(project: Project, remote: string, branch: string): Promise<void> {
  const dropped = await newestDroppedCommit(project, remote, branch);
  if (!dropped) return;
  const { git, switchTo } = await gitOnBranch(project, branch);
  const [theirs, last] = [shellWord(`${remote}/${branch}`), dropped.slice(0, 12)];
  const without = `${switchTo}${git} rebase --autostash --onto ${theirs} ${last} && ${git} push ${shellWord(requireRemote(project, branch))} ${shellWord(branch)}`;
  throw notPushed(
    branch,
    `${remote}/${branch} was rewritten, and has lost commits that ${branch} still has (git log ${theirs}..${last}).`,
    `To keep them, merge ${theirs} and push by hand. To push without them: ${without}`,
  );
}

/**
 * Pushes a base's local branch to the user's own remote, unless that has it. It holds the landing lock, so that two
 * pushes cannot overtake each other. `fetch` is for a caller whose last fetch may be too old to show a forced push.
 * `again` is a command that fetches and comes back here, for the hint when the remote is out of reach.
 */
export async function pushBase(
  project: Project,
  label: string,
  { fetch, again }: { fetch: boolean; again?: string },
): Promise<{ branch: string; remote: string; wasNeeded: boolean }> {
  const { signal } = project.context;
  const base = baseNamed(project, await readRefs(project), label);
  const { name: branch } = base;
  const remote = requireRemote(project, branch);
  // In a fork, what upstream has dropped would be published too.
  const remotes = project.remotes.filter((name) => name === remote || name === base.remoteName);
  if (fetch && (await unpushedTip(project, label))) {
    // A remote that is out of reach is judged by its last fetch. If it is the user's own, the push will say so.
    for (const each of remotes)
      await fetchBranches(mainPlace(project), each, [branch]).catch(() => throwIfAborted(signal));
  }
  for (const each of remotes) await refuseDropped(project, each, branch);
  try {
    const wasNeeded = await withLock(landingLock(project), signal, async () => {
      const tip = await unpushedTip(project, label);
      if (!tip) return false;
      await pushBranch(project, branch);
      await notePushed(project, remote, branch, tip);
      return true;
    });
    return { branch, remote, wasNeeded };
  } catch (error) {
    throwIfAborted(signal);
    const cause = messageOf(error);
    throw notPushed(branch, cause, await pushAgainHint(project, base, cause, again));
  }
}
