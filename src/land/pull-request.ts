// Publishing a branch takes three steps. The forge is asked first, so that one which is down or refuses the user's login
// stops the command before anything has changed.
//
// 1. `findDestination` finds the forge, the branch to target, and any pull request that is open already.
// 2. The parent of a stacked branch is pushed, and then the branch.
// 3. The pull request is opened. An open one is retargeted if its parent has landed (`retarget.ts`).

import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError, messageOf, throwIfAborted, toCoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { plural, printable } from "../base/text.js";
import type { Forge, PullRequest } from "../forge/forge.js";
import { compareUrl } from "../forge/remote-url.js";
import { writeBranchSettings } from "../git/branch-settings.js";
import { git } from "../git/git.js";
import { branchRef, divergence, readRefs, remoteRef } from "../git/refs.js";
import { askBranchTips, requireRemote } from "../git/remote.js";
import { type Base, baseNamed } from "../repo/bases.js";
import { forgeOf } from "../repo/forge.js";
import { mainPlace, type Project } from "../repo/project.js";
import type { Lineage } from "../stacks/stacks.js";
import { withoutAiAttribution } from "./message.js";
import { pushBranch } from "./push.js";
import { recordedTarget, recordTarget, retargetFrom } from "./retarget.js";
import { withTaskTrailers } from "./task-trailers.js";

export interface DestinationQuery {
  branch: string;
  base: string;
  /** The branch's place in its stack, if it is or was in one. */
  lineage?: Lineage | undefined;
  /** A repository that the user named. */
  repo?: string | undefined;
}

/** Where a branch's pull request goes. */
export interface Destination {
  branch: string;
  /** The remote that the branch is pushed to. */
  remote: string;
  /** Undefined if no installed command knows the remote. */
  forge: Forge | undefined;
  existing: PullRequest | undefined;
  /** The name of the branch to target. */
  target: string;
  /** Whether `target` is the branch's parent. */
  stacked: boolean;
  /** The parent has commits that the remote lacks. */
  pushesParent: boolean;
  /** The parents that have landed. */
  former: string[];
}

export interface PullRequestPlan {
  title: string;
  /** What the work is. The repository's template is added below it. */
  summary: string;
  /** The values of the trailers that end its text, so that a squash on the forge records its tasks. */
  tasks?: readonly string[];
  /** The user's own text, which replaces both the summary and the template. */
  body?: string | undefined;
  draft?: boolean | undefined;
  /** The branch was rebased. The push then replaces the remote branch, unless that has commits never seen here. */
  replace?: boolean | undefined;
  /** The branch's worktree, whose template comes before the main checkout's. */
  checkout?: string | undefined;
  /** The user named the base for this one call, so an open pull request keeps its target. */
  keepTarget?: boolean | undefined;
}

export interface Published {
  /** `pushed` means that coppice cannot open it here, and `url` is the page that does, if the forge is known. */
  action: "opened" | "existing" | "pushed";
  url: string | null;
}

/** A branch that grew from the local base brings that base's unpushed commits into its pull request. */
export async function warnOfUnpushedBase(
  project: Project,
  { name, local, remote }: Base,
  commit: string,
): Promise<void> {
  const shared = local && remote && (await git(project, ["merge-base", commit, local], { expect: [0, 1] }));
  const { ahead } = shared && remote ? await divergence(project, shared, remote) : { ahead: 0 };
  if (ahead > 0)
    warn(project.context, `The pull request includes ${plural(ahead, "commit")} of ${name} not yet pushed.`);
}

/** Throws if only a forced push could bring the parent to the remote. */
async function parentNeedsPush(
  project: Project,
  { branch, remote }: Pick<Destination, "branch" | "remote">,
  parent: string,
): Promise<boolean> {
  const refs = await readRefs(project);
  const [local, pushed] = [refs.get(branchRef(parent)), refs.get(remoteRef(remote, parent))];
  if (!local || !pushed) return local !== undefined;
  // A remote-tracking branch outlives its branch on the remote.
  if (!(await askBranchTips(mainPlace(project), remote, [parent])).has(parent)) return true;
  const { ahead, behind } = await divergence(project, local, pushed);
  if (ahead === 0 || behind === 0) return ahead > 0;
  throw new CoppiceError(
    "push-failed",
    `${branch} is stacked on ${parent}, which has diverged from ${remote}/${parent}. Nothing was changed.`,
    `Bring that up to date first: ${coppiceCommand(["sync", parent], { "--push": true })}`,
  );
}

/** Asks the forge, and changes nothing. */
export async function findDestination(project: Project, query: DestinationQuery): Promise<Destination> {
  const { branch, lineage, repo } = query;
  const remote = requireRemote(project, branch);
  const bottom = baseNamed(project, await readRefs(project), lineage?.bottom ?? query.base);
  let forge: Forge | undefined;
  let existing: PullRequest | undefined;
  try {
    forge = await forgeOf(project, { remote: bottom.remoteName, branch, repo });
    existing = await forge?.findPullRequest(branch);
  } catch (error) {
    throwIfAborted(project.context.signal);
    const { code, message, hint } = toCoppiceError(error);
    throw new CoppiceError(code, `${branch} is not pushed. ${message}`, hint);
  }
  const found = { branch, remote, forge, existing, former: lineage?.followed ?? [] };
  const parent = lineage?.parent;
  if (parent && !(forge?.forked ?? bottom.remoteName !== remote))
    return { ...found, target: parent, stacked: true, pushesParent: await parentNeedsPush(project, found, parent) };
  if (parent) {
    const message = `${parent} is in your fork and cannot be the target, so the ${forge?.noun ?? "pull request"} goes to ${bottom.label}`;
    warn(project.context, `${message}, with the commits of ${parent} too.`);
  }
  return { ...found, target: bottom.name, stacked: false, pushesParent: false };
}

async function pushAndTrack(project: Project, branch: string, flags: readonly string[] = []): Promise<void> {
  const remote = requireRemote(project, branch);
  await pushBranch(project, branch, flags);
  // `git push --set-upstream` would not wait for the config's lock, which the tasks of a run compete for.
  await writeBranchSettings(project, branch, { remote, merge: branchRef(branch) }).catch((error: unknown) =>
    warn(project.context, `${branch} is pushed, but does not track ${remote}: ${messageOf(error)}`),
  );
}

async function keepOpen(
  project: Project,
  forge: Forge,
  request: PullRequest,
  destination: Destination,
  plan: PullRequestPlan,
): Promise<Published> {
  const { branch, target: to, former } = destination;
  const moved = !plan.keepTarget && (await retargetFrom(project, forge, { branch, request }, { former, to }));
  if (!moved && request.base !== to) {
    const message = `The open ${forge.noun} targets ${request.base}, not ${to}, and stays so.`;
    warn(project.context, message, `To move it: ${forge.commands.retarget(request.number, to)}`);
  }
  return { action: "existing", url: request.url };
}

async function open(
  project: Project,
  forge: Forge,
  destination: Destination,
  plan: PullRequestPlan,
): Promise<Published> {
  const { branch, target: base } = destination;
  const { draft, checkout } = plan;
  const template = (checkout && forge.template(checkout)) ?? forge.template(project.mainCheckout);
  const text = plan.body ?? [withoutAiAttribution(plan.summary), template].filter(Boolean).join("\n\n");
  const body = withTaskTrailers(text, plan.tasks ?? []);
  const { url, existed } = await forge.openPullRequest({ branch, base, title: printable(plan.title), body, draft });
  return { action: existed ? "existing" : "opened", url };
}

/** Pushes a branch, makes it track the remote's, and opens its pull request unless one is open. */
export async function openPullRequest(
  project: Project,
  destination: Destination,
  plan: PullRequestPlan,
): Promise<Published> {
  const { branch, remote, forge, existing, target } = destination;
  if (destination.pushesParent) {
    await pushAndTrack(project, target);
    progress(project.context, `Pushed ${target}, which ${branch} is stacked on.`);
  }
  await pushAndTrack(
    project,
    branch,
    plan.replace ? [`--force-with-lease=${branchRef(branch)}`, "--force-if-includes"] : [],
  );
  const remembers = destination.stacked || recordedTarget(project, branch) !== undefined;
  if (remembers && (existing?.base ?? target) === target && !plan.keepTarget)
    await recordTarget(project, branch, target);
  const page = compareUrl(project.settings.get(`remote.${remote}.url`) ?? remote, target, branch) ?? null;
  if (!forge) return { action: "pushed", url: page };
  try {
    return await (existing
      ? keepOpen(project, forge, existing, destination, plan)
      : open(project, forge, destination, plan));
  } catch (error) {
    throwIfAborted(project.context.signal);
    const { code, message, hint } = toCoppiceError(error);
    throw new CoppiceError(
      code,
      `Pushed ${branch}. ${message}`,
      page && !existing ? `Open it at ${page}, or: ${hint}` : hint,
    );
  }
}
