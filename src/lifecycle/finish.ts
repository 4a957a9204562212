import { basename, resolve } from "node:path";
import { branchRef, resolveCommit } from "../git/refs.js";
import { requireRemote } from "../git/remote.js";
import { listWorktrees } from "../git/worktrees.js";
import { isClaimed } from "../inspect/branches.js";
import { findWorktree } from "../repo/find-worktree.js";
import type { Project } from "../repo/project.js";
import { CoppiceError, type ErrorCode, messageOf, throwIfAborted } from "../base/errors.js";
import { isUndoable, type Note } from "../safety/journal/entries.js";
import { shellWord } from "../base/text.js";
import { note, readJournal } from "../state/journal.js";
import { updateRecord } from "../state/record.js";
import { realPath } from "../base/files.js";
import type { BranchOutcome, Cleared, WorktreeOutcome } from "./clearing.js";
import { changing } from "./command.js";
import { type DiscardOptions, discard } from "./finish-discard.js";
import { landSquash, type MergeOptions, pushBase, tearDownLanded } from "./finish-merge.js";
import { type Published, type PullRequestOptions, publish } from "./finish-pr.js";
import {
  type Finishing,
  type FinishState,
  type FinishStateOptions,
  finishObstacle,
  inspectFinish,
} from "../commands/finish/state.js";

export type FinishOutcome = "merge" | "pr" | "keep" | "discard";

export interface FinishOptions extends FinishStateOptions, MergeOptions, PullRequestOptions, DiscardOptions {
  outcome: FinishOutcome;
  /** The commit that the user was shown. If the worktree has moved on from it, nothing is done. */
  head?: string | undefined;
  /** Called before anything changes. */
  onState?: ((state: FinishState) => void) | undefined;
}

export interface FinishResult {
  outcome: FinishOutcome;
  root: string;
  path: string;
  branch: string | null;
  base: string | null;
  /** The squash that this call put on the base. Null if the base had the work already. */
  commit: string | null;
  /** The base is on the remote, after a merge; the branch is, after a pull request. */
  pushed: boolean;
  pullRequest: Published | null;
  /** What the teardown did, after a merge or a discard. */
  worktree: WorktreeOutcome | null;
  branchOutcome: BranchOutcome | null;
  remoteDeleted: boolean;
  /** Set if a part was left undone, such as the push or the teardown. The other fields say what was done. */
  error?: { code: ErrorCode; message: string; hint: string } | undefined;
}

type Done = Partial<FinishResult>;

const NOTHING = {
  commit: null,
  pushed: false,
  pullRequest: null,
  worktree: null,
  branchOutcome: null,
  remoteDeleted: false,
} as const;

function cleared({ worktree, branch }: Cleared, before: string): Done {
  const done = { worktree, branchOutcome: branch ?? null };
  if (worktree.action !== "preserved") return done;
  const hint = worktree.hint ?? "When that is settled, run the same command again.";
  return { ...done, error: { code: "preserved", message: `${before} the worktree stays: ${worktree.detail}.`, hint } };
}

async function pushed(project: Project, base: string): Promise<Done> {
  try {
    await pushBase(project, base);
    return { pushed: true };
  } catch (error) {
    throwIfAborted(project.context.signal);
    const message = `The work has landed on the local ${base}, but is not pushed. ${messageOf(error)}`;
    const where = [project.remote ?? "", base].map(shellWord).join(" ");
    const hint = `On ${base}: git pull --rebase ${where} && git push ${where}`;
    return { error: { code: "push-failed", message, hint } };
  }
}

async function merge(project: Project, job: Finishing, options: FinishOptions): Promise<Done> {
  const { name, base, path } = job.state;
  if (options.push) requireRemote(project);
  const commit = (await landSquash(project, job, options)) ?? null;
  const message = commit ? `Squashed ${name} onto ${base} as ${commit.slice(0, 7)}.` : `${base} has all of ${name}.`;
  note(project, { kind: "land", branch: base, path, message });
  const push = options.push ? await pushed(project, base) : {};
  return { commit, ...cleared(await tearDownLanded(project, job), `The work is on ${base}, but`), ...push };
}

async function carryOut(project: Project, job: Finishing, options: FinishOptions): Promise<Done> {
  const { state, facts } = job;
  if (options.outcome === "keep") {
    updateRecord(facts.gitDir, { kept: true });
    return {};
  }
  if (options.head !== undefined && options.head !== state.head) {
    const hint = `Look again: coppice finish ${shellWord(state.name)}`;
    throw new CoppiceError("preserved", `${state.name} has a newer commit than the one shown.`, hint);
  }
  if (state.branch && (await isClaimed(project, state.branch)))
    throw new CoppiceError("run-active", `A live run owns ${state.branch}.`, "coppice status");
  if (options.outcome === "discard") {
    const { remoteDeleted, ...rest } = await discard(project, job, options);
    return { remoteDeleted, ...cleared(rest, remoteDeleted ? `Deleted ${state.remoteBranch}, but` : "Not discarded:") };
  }
  const obstacle = finishObstacle(state);
  if (obstacle) throw obstacle;
  if (options.outcome === "merge") return merge(project, job, options);
  return { pushed: true, pullRequest: await publish(project, job, options) };
}

/** The result for a worktree that an earlier merge or discard has already removed, so that either can be repeated. */
async function repeated(project: Project, options: FinishOptions): Promise<FinishResult | undefined> {
  const { worktree: name, outcome } = options;
  if (!name || findWorktree(project, await listWorktrees(project), name)) return undefined;
  const { entries } = readJournal(project);
  const asPath = realPath(resolve(project.cwd, name));
  const last = entries.findLast(
    (entry) =>
      entry.kind !== "land" && (entry.branch === name || entry.path === asPath || basename(entry.path ?? "") === name),
  );
  if (!last?.path || !isUndoable(last) || !["remove", "prune"].includes(last.kind)) return undefined;
  const { path, branch = null } = last;
  const landing = entries.find(
    (entry): entry is Note => entry.kind === "land" && entry.operation === last.operation && entry.path === path,
  );
  const confirmed = options.confirm === (branch ?? basename(path));
  if (outcome === "merge" ? !landing : outcome !== "discard" || !confirmed) return undefined;
  const tip = branch && (await resolveCommit(project, branchRef(branch)));
  if (tip && (outcome === "discard" || tip !== last.head)) return undefined;
  const base = landing?.branch ?? null;
  return {
    ...{ outcome, root: project.home, path, branch, base, ...NOTHING },
    worktree: { path, branch, action: "skipped", reason: "already-gone", detail: "already removed", saved: [] },
    ...(outcome === "merge" && options.push && base && (await pushed(project, base))),
  };
}

/** Ends a worktree's work in the way that the user chose. If it throws, nothing was landed or removed. */
export function finish(options: FinishOptions): Promise<FinishResult> {
  return changing(options, async (project) => {
    const { outcome } = options;
    if (!["merge", "pr", "keep", "discard"].includes(outcome))
      throw new CoppiceError("outcome-needed", "finish needs an outcome.", "Choose merge, pr, keep or discard.");
    const again = await repeated(project, options);
    if (again) return again;
    const usesRemote = outcome === "merge" || outcome === "pr" || options.confirmRemote !== undefined;
    const job = await inspectFinish(project, { ...options, fetch: usesRemote && options.fetch !== false });
    const { root, path, branch, base } = job.state;
    options.onState?.(job.state);
    return { outcome, root, path, branch, base, ...NOTHING, ...(await carryOut(project, job, options)) };
  });
}
