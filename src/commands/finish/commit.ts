// An interactive agent seldom commits, and `finish` takes only what is committed. This is the step between the two:
//
// 1. It refuses while an agent is at work, since the edits may be half done.
// 2. It stages the work in a copy of the index, without what a run leaves out too (`run/checks/stage.ts`). A refusal
//    after this therefore leaves the real index as it was.
// 3. It refuses what a run would not land: conflict markers, a submodule's commits that exist only here, and with
//    `pre_commit`, what that hook refuses.
// 4. It commits, and brings the real index up to date. If it is killed between the two, the next call does the latter.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { commitAllCommand, coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { type CoppiceEvent, progress, warn } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { isWithin } from "../../base/paths.js";
import { callers } from "../../base/processes.js";
import { shellWord, someOf } from "../../base/text.js";
import { isTrusted } from "../../exec/trust.js";
import { commitTree, createCommit, requireIdentity } from "../../git/commits.js";
import { git } from "../../git/git.js";
import { withTemporaryIndex } from "../../git/index-file.js";
import { isTrue } from "../../git/repository.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { mayHaveConflicted } from "../../run/attempts/flaws.js";
import { addedMarkers } from "../../run/attempts/markers.js";
import { sayIfHookIsSkipped } from "../../run/checks/pre-commit.js";
import { stageWork } from "../../run/checks/stage.js";
import { describeLeftOut, LEFT_OUT, type Unwanted } from "../../run/checks/unwanted.js";
import type { WorktreeFacts } from "../../safety/facts/inspect.js";
import { retryOnGitLock } from "../../safety/journal/report.js";
import { agentsIn } from "../../sessions/status.js";
import { type FinishChoices, requireMessage } from "./options.js";
import { requirePreCommit } from "./pre-commit.js";
import { type Finishing, type FinishState, finishObstacle, inspectFinish } from "./state.js";

/** What would still keep the worktree from a merge once its uncommitted work is committed. */
export const obstacleAfterCommit = (state: FinishState): CoppiceError | undefined =>
  finishObstacle({ ...state, uncommitted: [] });

/**
 * The message for `--commit`. Before a merge it is the squash's, since the `commit-msg` hook must accept both. A pull
 * request shows the commit, so there it is the title or the subject alone.
 */
export function commitMessage(state: FinishState, { outcome, message, title }: FinishChoices): string {
  return message ?? (outcome === "pr" ? title?.trim() || (state.message.split("\n")[0] ?? "") : state.message);
}

/** An agent that finishes its own worktree is the caller, and is not in the middle of an edit. */
async function requireNoAgentAtWork(project: Project, facts: WorktreeFacts, name: string): Promise<void> {
  const [[agents = []], own] = await Promise.all([agentsIn(project, [facts], [[]]), callers(project.context)]);
  const busy = agents.find(({ state, pid }) => (state === "working" || state === "waiting") && !own.has(pid ?? -1));
  if (!busy) return;
  const hint =
    busy.state === "waiting" && busy.hosted
      ? `Answer it: ${coppiceCommand(["attach", name])}`
      : `Wait for it: ${coppiceCommand(["wait", name])}`;
  throw new CoppiceError("preserved", `The agent in ${name} is ${busy.state}, so its edits may be half done.`, hint);
}

/** An included file may hold secrets, and the work may have changed the rule that ignored it. */
function includedFiles({ record, lockHolder, path }: WorktreeFacts): string[] {
  if (lockHolder !== "half-made" && !isUnknown(record)) return record.included ?? [];
  const cause = isUnknown(record) ? record.unknown : `${path} was never checked out in full`;
  throw new CoppiceError("preserved", `${cause}, so it is not known what is work.`, "See what is off: coppice doctor");
}

async function requireSoundWork(
  project: Project,
  facts: WorktreeFacts,
  { name, head }: FinishState,
  { tree, paths }: { tree: string; paths: string[] },
): Promise<void> {
  if (mayHaveConflicted(facts) && (await addedMarkers(project, head ?? "", tree)) > 0) {
    const hint = `Resolve them. Or, if they are meant, commit them yourself: ${commitAllCommand(facts.path)}`;
    throw new CoppiceError("conflict", `The uncommitted work in ${name} has conflict markers.`, hint);
  }
  const [repository] = isUnknown(facts.contents)
    ? []
    : facts.contents.repositories.filter((one) => paths.includes(one));
  if (!repository) return;
  throw new CoppiceError(
    "uncommitted-work",
    `${name} has work in the repository ${repository} that no remote has, and a commit cannot hold that.`,
    `Commit and push it there first: git -C ${shellWord(join(facts.path, repository))} status`,
  );
}

/** Commits a worktree's edits and new files with the user's identity and signing. Returns what it must leave out. */
async function commitWork(
  project: Project,
  facts: WorktreeFacts,
  state: FinishState,
  message: string,
): Promise<Unwanted[]> {
  const place = placeOf(project, facts);
  const parent = state.head ?? "";
  // Hooks are often files of the checkout, so a fork's are never run.
  const trusted = isTrusted(project, state.branch ?? undefined);
  const hooks = trusted ? [] : ["core.hooksPath=/dev/null"];
  const { leftOut } = await withTemporaryIndex(async (temporary, file) => {
    // Git compares an index's time with those of its files, to know which of them it must read.
    cpSync(join(facts.gitDir, "index"), file, { preserveTimestamps: true });
    const index = { ...temporary, config: [...(temporary.config ?? []), ...hooks] };
    // The agent may have staged an included file itself. One that the branch tracks already is no secret any more.
    const request = { from: parent, excluded: includedFiles(facts), keepsTracked: true, index };
    let work = await stageWork(project, facts, request);
    if (work.paths.length === 0) return work;
    await requireSoundWork(project, facts, state, { ...work, tree: await git(place, ["write-tree"], index) });
    progress(project.context, `Committing ${someOf(work.paths)}`);
    if (trusted) sayIfHookIsSkipped(project);
    if (trusted && project.config.preCommit)
      work = await requirePreCommit(project, { ...facts, base: state.base }, state.name, request, work);
    const commit = { tree: await git(place, ["write-tree"], index), parent, message: `${message.trim()}\n` };
    const sign = isTrue(project.settings.get("commit.gpgsign"));
    const made = await (trusted
      ? createCommit(project, place, commit)
      : commitTree(project, place, { ...commit, sign })
    ).catch(async (error: unknown) => {
      await requireIdentity(project);
      throw error;
    });
    const move = ["update-ref", "-m", `commit: ${message.trim().split("\n")[0]}`, "HEAD", made, parent];
    await retryOnGitLock(project, () => git(place, move, { config: hooks }));
    return work;
  });
  await retryOnGitLock(project, () => git(place, ["reset", "--quiet", "--", ":/"], { config: hooks }));
  return leftOut;
}

/** Commits what is uncommitted, and returns the state after that. `shown` are the paths that the user agreed to. */
export async function commitFirst(
  project: Project,
  finishing: Finishing,
  options: FinishChoices,
  shown: readonly string[] | undefined,
): Promise<Finishing> {
  const { state, facts } = finishing;
  const { name, uncommitted } = state;
  if (!facts || uncommitted.length === 0) {
    warn(project.context, `--commit has no effect: ${name} has no ${facts ? "uncommitted work" : "worktree"}.`);
    if (options.outcome === "pr" && options.message !== undefined)
      warn(project.context, "--message has no effect: no commit is made.");
    return finishing;
  }
  await requireNoAgentAtWork(project, facts, name);
  if (shown && !isDeepStrictEqual(uncommitted, shown)) {
    const hint = `Look again: ${coppiceCommand(["diff", name])}`;
    throw new CoppiceError("preserved", `${name} has changed since it was shown.`, hint);
  }
  const message = commitMessage(state, options);
  requireMessage(message, name, options);
  const leftOut = await commitWork(project, facts, state, message);
  // The first look has given its warnings already.
  const onEvent = (event: CoppiceEvent): unknown => event.type !== "warning" && project.context.onEvent?.(event);
  const quiet = { ...project, context: { ...project.context, onEvent } };
  const after = await inspectFinish(quiet, { worktree: state.path, base: options.base, fetch: false });
  const gitThere = `git -C ${shellWord(state.path)}`;
  if (leftOut[0]) {
    const hint = `If it is meant, commit it yourself: ${gitThere} add -- ${shellWord(leftOut[0].path)}`;
    warn(project.context, describeLeftOut(leftOut), hint);
  }
  const rest = after.state.uncommitted.filter((left) => !leftOut.some(({ path }) => isWithin(path, left)));
  if (rest.length > 0) warn(project.context, `${LEFT_OUT}${someOf(rest)}.`, `See what that is: ${gitThere} status`);
  return after.state.head === state.head ? after : { ...after, justCommitted: true };
}
