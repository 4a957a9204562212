// `finish` ends the work in one worktree, or on a branch that has none (`branch-only.ts`), in the way that the user chose:
//
// 1. If an earlier call has already removed the worktree (`earlier.ts`), it says so, so that the command can be repeated.
// 2. It fetches the base and reads the worktree's state (`state.ts`). Nothing has changed up to here.
// 3. If asked to, it commits what is uncommitted (`commit.ts`). That commit stays, whatever fails after it.
// 4. It merges (`merge.ts`), opens a pull request (`pull-request.ts`), keeps or discards (`discard.ts`).
//
// Once work has landed, a later failure, such as the push, is part of the result and not thrown: the caller must still
// learn what landed.

import { nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError, type ErrorCode, throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { isLocked, withLock } from "../../base/lock.js";
import { shellWord } from "../../base/text.js";
import { branchRef } from "../../git/refs.js";
import { requireRemote } from "../../git/remote.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Published } from "../../land/pull-request.js";
import { pushBase } from "../../land/push.js";
import { retargetChildren } from "../../land/retarget.js";
import { undoableLandings } from "../../land/take-back.js";
import { type AttemptBranch, attemptOf } from "../../repo/attempt-groups.js";
import { isClaimed } from "../../repo/branches.js";
import { namedOrCurrent } from "../../repo/find-worktree.js";
import { finishLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { updateRecord } from "../../repo/worktree-record.js";
import { appendNote, readJournal } from "../../safety/journal/journal.js";
import { withRepositoryLock } from "../../safety/journal/recovery.js";
import type { BranchOutcome, RemovalOutcome, WorktreeOutcome } from "../../safety/outcome.js";
import { withRecovery } from "../../safety/with-recovery.js";
import type { Resolution } from "../resolve/options.js";
import { type BranchRemoval, keepBranch } from "./branch-only.js";
import { commitFirst, obstacleAfterCommit } from "./commit.js";
import { discardWorktree } from "./discard.js";
import { type DiscardedAttempt, discardOthers, requireChosenAttempt } from "./discard-others.js";
import { findEarlierFinish } from "./earlier.js";
import { landSquash, refuseDroppedBeforeCommit, removeLanded } from "./merge.js";
import type { FinishChoices, FinishOutcome } from "./options.js";
import { commitsFirst, discardsOthers, finishCommand, warnOfUnusedFinishOptions } from "./options.js";
import { publish } from "./pull-request.js";
import { ResolvingMerge, requireResolvingAgent } from "./resolve.js";
import { type Finishing, type FinishState, finishObstacle, inspectFinish } from "./state.js";

export interface FinishOptions extends FinishChoices {
  outcome: FinishOutcome;
  /** The commit that the user was shown. If the worktree has moved on from it, nothing is done. */
  head?: string | undefined;
  /** The uncommitted paths that the user was shown. If they are others by now, `commit` does nothing and throws. */
  uncommitted?: readonly string[] | undefined;
  /** Called before anything changes. */
  onState?: ((state: FinishState) => void) | undefined;
}

export interface FinishResult {
  outcome: FinishOutcome;
  root: string;
  /** Empty for a branch that had no worktree. */
  path: string;
  branch: string | null;
  /** After a merge, the local branch that has the work. */
  base: string | null;
  /** The squash that this call put on the base. Null if the base had the work already. */
  commit: string | null;
  /** The id by which `restore` undoes the landing, for as long as that is the base's unpushed tip. */
  landingId?: string | undefined;
  /** The commit that this call made of the uncommitted work, if any. */
  committed?: string | undefined;
  /** The base is on the remote, after a merge; the branch is, after a pull request. */
  pushed: boolean;
  pullRequest: Published | null;
  /** What became of the worktree, after a merge or a discard. */
  worktree: WorktreeOutcome | null;
  branchOutcome: BranchOutcome | null;
  remoteDeleted: boolean;
  /** Set if an agent resolved a conflict. */
  resolution?: Resolution | undefined;
  /** With `discardOthers`, what became of the other attempts. */
  others?: DiscardedAttempt[] | undefined;
  /** Set if a part was left undone, such as the push or the removal. The other fields say what was done. */
  error?: { code: ErrorCode; message: string; hint: string } | undefined;
}

type Done = Partial<FinishResult>;

const NOTHING_DONE = {
  commit: null,
  pushed: false,
  pullRequest: null,
  worktree: null,
  branchOutcome: null,
  remoteDeleted: false,
} as const;

/** `lead` begins the message if the worktree stays, and `again` is the command that tries its removal once more. */
function reportRemoval({ worktree, branch }: RemovalOutcome | BranchRemoval, lead: string, again: string): Done {
  const done = { worktree: worktree ?? null, branchOutcome: branch ?? null };
  if (!worktree) {
    const error = { code: "preserved", message: `${lead} the branch stays: ${branch.detail}.` } as const;
    return branch.action === "kept" ? { ...done, error: { ...error, hint: `When that is settled: ${again}` } } : done;
  }
  if (worktree.action !== "preserved") return done;
  // The gate's hint may be to run `finish`, which is no help to a user who is running it.
  const ownStep = worktree.hint?.includes("coppice finish ") ? undefined : worktree.hint;
  const hint = ownStep ?? `When that is settled: ${again}`;
  return { ...done, error: { code: "preserved", message: `${lead} the worktree stays: ${worktree.detail}.`, hint } };
}

/** Runs a step that follows the landing. Its failure becomes part of the result. */
async function afterLanding(project: Project, step: () => Promise<Done>): Promise<Done> {
  try {
    return await step();
  } catch (error) {
    throwIfAborted(project.context.signal);
    const { code, message, hint } = toCoppiceError(error);
    return { error: { code, message, hint } };
  }
}

/** Pushes the base, and then retargets the pull requests of the children of `branch`, whose work the remote now has. */
function tryPush(
  project: Project,
  base: string,
  branch: string | null,
  { children = [], ...how }: { children?: string[]; fetch: boolean; again: string },
): Promise<Done> {
  return afterLanding(project, async () => {
    await pushBase(project, base, how);
    if (branch) await retargetChildren(project, { from: branch, to: base, children });
    return { pushed: true };
  });
}

/** The id of the work's landing, which an earlier call may have made, if that can still be undone. */
async function idOfLanding(project: Project, { name, head }: FinishState): Promise<Done> {
  const landings = await undoableLandings(project, readJournal(project).entries);
  const landing = landings.findLast((one) => one.state === "landed" && one.note.source === name && one.head === head);
  return landing ? { landingId: landing.note.id } : {};
}

async function merge(project: Project, finishing: Finishing, options: FinishOptions): Promise<Done> {
  const { name, landsOn: base, path, branch, children } = finishing.state;
  const resolving = new ResolvingMerge(project, finishing, options);
  const commit = (await landSquash(project, finishing, options, resolving)) ?? null;
  const message = `${base} has all of ${name}.`;
  if (!commit) appendNote(project, { kind: "land", branch: base, path: path || undefined, source: name, message });
  // A verify or an agent can take long enough for the remote to be rewritten meanwhile.
  const fetch = options.fetch !== false && Boolean((options.verify ?? project.config.verify) || options.resolve);
  const again = finishCommand(name, { ...options, commit: false });
  const push = options.push ? await tryPush(project, base, branch, { children, fetch, again }) : {};
  const removal = await afterLanding(project, async () => {
    const outcome = await removeLanded(project, finishing);
    if (!outcome.worktree && finishing.longLived) return { branchOutcome: outcome.branch };
    return reportRemoval(outcome, `The work is on ${base}, but`, again);
  });
  if (commit && removal.error) await resolving.moveToLanding(commit);
  const { resolution } = resolving;
  const id = await afterLanding(project, () => idOfLanding(project, finishing.state));
  return { base, commit, ...(resolution && { resolution }), ...id, ...removal, ...push };
}

/** Throws, before anything has changed, if the outcome cannot be had. */
async function requireReady(project: Project, finishing: Finishing, options: FinishOptions): Promise<void> {
  const { state } = finishing;
  if (options.outcome === "keep") return;
  if (options.head !== undefined && options.head !== state.head) {
    const hint = `Look again: ${finishCommand(state.name, { base: options.base, fetch: options.fetch })}`;
    throw new CoppiceError("preserved", `${state.name} has a newer commit than the one shown.`, hint);
  }
  if (state.branch && (await isClaimed(project, state.branch)))
    throw new CoppiceError("run-active", `A live run owns ${state.branch}.`, "See how far it is: coppice status");
  if (options.outcome === "discard") return;
  const obstacle = options.commit
    ? obstacleAfterCommit(state)
    : finishObstacle(state, finishCommand(state.name, options));
  if (obstacle) throw obstacle;
  requireResolvingAgent(project, finishing, options);
  if (options.outcome === "pr") requireRemote(project, state.branch ?? undefined);
  else if (options.push) requireRemote(project, state.landsOn);
  if (options.outcome === "merge" && options.commit) await refuseDroppedBeforeCommit(project, finishing);
}

async function applyOutcome(project: Project, finishing: Finishing, options: FinishOptions): Promise<Done> {
  const { state, facts } = finishing;
  if (options.outcome === "keep") {
    if (facts) updateRecord(facts.gitDir, { kept: true });
    else await keepBranch(project, finishing);
    return {};
  }
  if (options.outcome === "discard") {
    const { remoteDeleted, ...rest } = await discardWorktree(project, finishing, options);
    if (!rest.worktree && finishing.longLived) {
      const message = `${state.name} is a long-lived branch, which coppice never deletes.`;
      throw new CoppiceError("preserved", message, `If you are sure: git branch -D ${shellWord(state.name)}`);
    }
    const lead = remoteDeleted ? `Deleted ${state.remoteBranch}, but` : "Not discarded:";
    return { remoteDeleted, ...reportRemoval(rest, lead, finishCommand(state.name, options)) };
  }
  if (options.outcome === "merge") return merge(project, finishing, options);
  return { pushed: true, pullRequest: await publish(project, finishing, options) };
}

/** Adds the end of the other attempts to what was done for the chosen one. */
async function withOthersDiscarded(
  project: Project,
  done: Done,
  chosen: AttemptBranch | undefined,
  options: FinishOptions,
): Promise<Done> {
  if (!chosen) return done;
  const rest = await afterLanding(project, async () => {
    const others = await discardOthers(project, chosen);
    const left = others.find(({ problem }) => problem);
    if (!left) return { others };
    const hint = `When that is settled: ${finishCommand(chosen.branch, options)}`;
    return {
      others,
      error: { code: "preserved", message: `The attempt ${left.branch} stays: ${left.problem}.`, hint },
    };
  });
  return { ...rest, ...done };
}

/** The result for a worktree or a branch that an earlier merge or discard has already removed. */
async function earlierResult(project: Project, options: FinishOptions): Promise<FinishResult | undefined> {
  const earlier = await findEarlierFinish(project, options);
  if (!earlier) return undefined;
  const { outcome } = options;
  const { removal, landing } = earlier;
  const { path = "", branch = null } = removal;
  const base = landing?.branch ?? null;
  const again = finishCommand(nameOfWorktree({ branch, path }), options);
  const push =
    outcome === "merge" && options.push && base
      ? await tryPush(project, base, branch, { fetch: options.fetch !== false, again })
      : {};
  const chosen = branch && discardsOthers(options) ? attemptOf(branch, removal.branchSettings ?? {}) : undefined;
  return {
    outcome,
    root: project.mainCheckout,
    path,
    branch,
    base,
    ...NOTHING_DONE,
    worktree: path
      ? { path, branch, action: "skipped", reason: "already-gone", detail: "already removed", saved: [] }
      : null,
    ...(await withOthersDiscarded(project, push, chosen, options)),
  };
}

async function finishIn(project: Project, options: FinishOptions): Promise<FinishResult> {
  const { outcome } = options;
  const earlier = await earlierResult(project, options);
  if (earlier) return earlier;
  const usesRemote = outcome === "merge" || outcome === "pr" || options.confirmRemote !== undefined;
  const finishing = await inspectFinish(project, { ...options, fetch: usesRemote && options.fetch !== false });
  const { root, path, branch, base } = finishing.state;
  options.onState?.(finishing.state);
  if (discardsOthers(options)) requireChosenAttempt(project, finishing.state, options);
  await requireReady(project, finishing, options);
  const ready = commitsFirst(options) ? await commitFirst(project, finishing, options, options.uncommitted) : finishing;
  const committed = ready.state.head === finishing.state.head ? undefined : (ready.state.head ?? undefined);
  try {
    // Work that the commit had to leave out does not land, and so is no reason to discard the other attempts.
    const chosen = discardsOthers(options)
      ? requireChosenAttempt(project, { ...ready.state, uncommitted: [] }, options)
      : undefined;
    const done = await withOthersDiscarded(project, await applyOutcome(project, ready, options), chosen, options);
    return { outcome, root, path, branch, base, ...NOTHING_DONE, ...(committed && { committed }), ...done };
  } catch (error) {
    if (!committed || !(error instanceof CoppiceError)) throw error;
    const kept = `The uncommitted work is now the commit ${committed.slice(0, 7)}.`;
    const message = `${error.message.replace(" Nothing was changed.", "")} ${kept}`;
    throw new CoppiceError(error.code, message, error.hint, { cause: error });
  }
}

/** Runs `work` once no other call is finishing the same worktree or branch. */
async function withFinishLock<T>(project: Project, name: string | undefined, work: () => Promise<T>): Promise<T> {
  const worktrees = await withRepositoryLock(project, () => listWorktrees(project));
  const worktree = namedOrCurrent(project, worktrees, name);
  const subject = worktree?.path ?? (name && branchRef(name));
  if (!subject) return work();
  const lock = finishLock(project, subject);
  if (await isLocked(lock)) progress(project.context, "Waiting for another finish of this worktree to end");
  return withLock(lock, project.context.signal, work);
}

/** Ends a worktree's work in the way that the user chose. If it throws, nothing was landed or removed. */
export function finish(options: FinishOptions): Promise<FinishResult> {
  return withRecovery(options, async (project) => {
    const { outcome } = options;
    if (!["merge", "pr", "keep", "discard"].includes(outcome))
      throw new CoppiceError("outcome-needed", "finish needs an outcome.", "Choose merge, pr, keep or discard.");
    warnOfUnusedFinishOptions(options);
    return withFinishLock(project, options.worktree, () => finishIn(project, options));
  });
}
