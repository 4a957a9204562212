import { coppiceCommand } from "../../base/command-line.js";
import { mapParallel } from "../../base/concurrency.js";
import { CoppiceError } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { plural, shellWord, slug, someOf } from "../../base/text.js";
import { isTrusted } from "../../exec/trust.js";
import { requireIdentity } from "../../git/commits.js";
import { git, gitErrorText, runGit, splitRecords } from "../../git/git.js";
import { pausedOperation } from "../../git/paused.js";
import { divergence, readRefs } from "../../git/refs.js";
import { requireRemote } from "../../git/remote.js";
import { placeOf } from "../../git/worktrees.js";
import { summarise } from "../../land/message.js";
import type { Published } from "../../land/pull-request.js";
import { findDestination, openPullRequest, warnOfUnpushedBase } from "../../land/pull-request.js";
import { tasksOfBranch } from "../../land/task-trailers.js";
import { landingTip, remoteBranchOf } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeFacts } from "../../safety/facts/inspect.js";
import { filesInTheWay } from "../../safety/reset/checkout.js";
import { recordLineage } from "../../stacks/follow.js";
import { recordedBottom } from "../../stacks/record.js";
import { stackProblem } from "../../stacks/stacks.js";
import type { FinishChoices } from "./options.js";
import { finishCommand } from "./options.js";
import type { Finishing } from "./state.js";

/**
 * A rebase checks out `onto` and then each of the branch's commits. It overwrites, without a word, an ignored file that
 * any of them tracks, such as a `.env` that was once committed by mistake.
 */
async function requireNoIgnoredFileInTheWay(
  project: Project,
  { contents, path }: WorktreeFacts,
  { state }: Finishing,
  onto: string,
): Promise<void> {
  if (!isUnknown(contents) && contents.unique.length + contents.smallOutput.length === 0) return;
  const commits = [onto, ...state.commits.map(({ commit }) => commit)];
  const found = await mapParallel(commits, (commit) => filesInTheWay(project, path, state.head ?? "", commit));
  const files = [...new Set(found.flat())];
  if (files.length === 0) return;
  throw new CoppiceError(
    "uncommitted-work",
    `A rebase of ${state.name} would overwrite ${someOf(files)}, which git ignores there. Nothing was changed.`,
    `Move that out of ${path} until the rebase is done, or leave out --rebase.`,
  );
}

/** Rebases the worktree's branch. If the rebase stops, it is aborted, so that the worktree is never left half-way. */
async function rebase(project: Project, finishing: Finishing, onto: string): Promise<void> {
  const { facts, state, base } = finishing;
  if (!facts) {
    const hint = `This rebases it without one: coppice sync ${shellWord(state.name)}`;
    throw new CoppiceError("not-a-worktree", `--rebase needs a worktree, and ${state.name} has none.`, hint);
  }
  await requireIdentity(project);
  await requireNoIgnoredFileInTheWay(project, facts, finishing, onto);
  const place = placeOf(project, facts);
  const config = ["rebase.autoSquash=false", "rebase.autoStash=false", "rebase.updateRefs=false"];
  const terminal = project.context.interactive;
  // The old commits of a parent that was squashed or rebased are not the branch's own, so they are left behind.
  const [forkPoint] = state.forkPoints;
  const range = (target: string): string[] => (forkPoint ? ["--onto", target, forkPoint] : [target]);
  const result = await runGit(place, ["rebase", "--quiet", ...range(onto)], { expect: "any", config, terminal });
  if (result.code === 0) return progress(project.context, `Rebased ${state.name} onto ${state.base}.`);
  const files = splitRecords(await git(place, ["diff", "--name-only", "-z", "--diff-filter=U"]), "\0");
  if (pausedOperation(facts.gitDir)) await git(place, ["rebase", "--abort"]);
  const byHand = range(onto === base.remote ? remoteBranchOf(base) : base.name);
  const cause = files.length > 0 ? `it conflicts in ${someOf(files, 8)}` : gitErrorText(result);
  throw new CoppiceError(
    "conflict",
    `${state.name} cannot be rebased onto ${state.base}: ${cause}. Nothing was changed.`,
    `Rebase it by hand: git -C ${shellWord(state.path)} rebase ${byHand.map(shellWord).join(" ")}`,
  );
}

function requirePublishable(project: Project, { state }: Finishing): string {
  const { branch, name, path, base, remote } = state;
  if (!branch) {
    const hint = `Put it on one: git -C ${shellWord(path)} switch -c ${shellWord(slug(name))}`;
    throw new CoppiceError("usage", `${name} is on no branch, and a pull request needs one.`, hint);
  }
  if (!isTrusted(project, branch)) {
    const message = `${name} came from a pull request that may be a fork's, so it is not pushed to this repository.`;
    throw new CoppiceError(
      "push-failed",
      message,
      `To publish it all the same: git -C ${shellWord(path || project.mainCheckout)} push ${shellWord(remote ?? "")} ${shellWord(branch)}`,
    );
  }
  if (state.landed) {
    const message = `${name} has nothing that ${base} lacks, so there is nothing to open a pull request for.`;
    throw new CoppiceError(
      "no-commits",
      message,
      `To remove it: ${path ? `coppice remove ${shellWord(name)}` : finishCommand(name, { outcome: "merge" })}`,
    );
  }
  return branch;
}

/** Pushes the worktree's branch, after a rebase if that was asked for, and opens its pull request. */
export async function publish(project: Project, finishing: Finishing, options: FinishChoices): Promise<Published> {
  const { state, base } = finishing;
  requireRemote(project, state.branch ?? undefined);
  const branch = requirePublishable(project, finishing);
  const problem = stackProblem(finishing.stacks, branch);
  if (problem) throw problem;
  const lineage = finishing.stacks.get(branch);
  const destination = await findDestination(project, { branch, base: base.label, lineage });
  // A branch of release 0.1 has no record yet, and merging its parent on the forge may delete the local branch too.
  if (lineage?.parent === base.name && !recordedBottom(project, branch))
    await recordLineage(project, await readRefs(project), branch, lineage);
  const head = state.head ?? "";
  // A parent is pushed along with the branch, so its local commits count.
  const target = state.parent ? await landingTip(project, base) : (base.remote ?? base.local ?? "");
  if (!state.parent) await warnOfUnpushedBase(project, base, head);
  const { behind } = await divergence(project, head, target);
  if (behind > 0 && options.rebase) await rebase(project, finishing, target);
  else if (behind > 0 && options.rebase === undefined) {
    const hint = `To rebase first: ${finishCommand(branch, { ...options, rebase: true })}`;
    const stale = state.forkPoints.length > 0 ? ` ${branch} still holds commits that are not its own any more.` : "";
    warn(project.context, `${base.label} has moved on by ${plural(behind, "commit")}.${stale}`, hint);
  }
  const { title, body: summary } = summarise(state.commits, branch);
  const published = await openPullRequest(project, destination, {
    title: options.title?.trim() || title,
    summary,
    body: options.body,
    tasks: await tasksOfBranch(project, branch, state.commits),
    draft: options.draft,
    replace: options.rebase,
    checkout: state.path,
    keepTarget: options.base !== undefined,
  }).catch((error: unknown) => {
    if (!(error instanceof CoppiceError) || error.code !== "push-failed") throw error;
    const again = finishCommand(branch, options);
    const sync = coppiceCommand(["sync", branch], { "--push": true });
    // The branch was amended or rebased since its last push, or someone else has pushed to it.
    const hint = /\((fetch first|non-fast-forward)\)/.test(error.message)
      ? `Bring the two in step, which replaces only commits of yours: ${sync} && ${again}`
      : `Correct that, then: ${again}`;
    throw new CoppiceError(error.code, error.message, hint);
  });
  if (published.action !== "opened") {
    const why =
      published.action === "existing"
        ? `the ${destination.forge?.noun} is open already`
        : "coppice cannot open the pull request here";
    for (const flag of ["draft", "title", "body"] as const)
      if (options[flag]) warn(project.context, `--${flag} has no effect: ${why}.`);
  }
  return published;
}
