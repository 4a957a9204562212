import { judgeAgain, type Removal, type RemovalResult, removeWorktree } from "../safety/removal/remove.js";
import { spendReserveIfFull } from "../safety/disk-reserve.js";
import { exclusively } from "../apply/settle.js";
import { runTeardown, teardownFor } from "../apply/teardown.js";
import { purgingAfter } from "../safety/trash.js";
import { readRefs } from "../git/refs.js";
import type { Project } from "../repo/project.js";
import { surfaceOf, type Viewpoint } from "../safety/facts/status.js";
import { type Inspection, inspectDeeply } from "../safety/facts/inspect.js";
import { CoppiceError, throwIfAborted, toCoppiceError } from "../base/errors.js";
import { isUnknown } from "../base/fact.js";
import type { BranchFacts, Surface, WorktreeFacts } from "../model/facts.js";
import type { BranchVerdict, Policy, Reason, Verdict } from "../safety/policy.js";
import { shellWord, someOf } from "../base/text.js";
import { filesToSave, judge, judgeBranch, outOfScope, policyFor, preserve } from "../safety/gate.js";
import { evictionsFor, noRoom } from "../safety/store/room.js";
import { removalLock } from "../state/locks.js";
import { readStore } from "../state/saved.js";
import { exists } from "../base/files.js";
import { withLock } from "../base/lock.js";

export interface WorktreeOutcome {
  path: string;
  branch: string | null;
  action: "removed" | "pruned" | "preserved" | "skipped";
  reason: Reason;
  detail: string;
  hint?: string | undefined;
  /** The paths that went to the saved store. */
  saved: string[];
  /** The id that `restore` undoes it by. */
  id?: string | undefined;
  /** Build output deleted by `--trim`. */
  trimmed?: string[] | undefined;
  freedBytes?: number | undefined;
}

export interface BranchOutcome {
  name: string;
  commit: string;
  action: "deleted" | "kept";
  detail: string;
  /** The commit of the base that contains it. */
  proof?: string | undefined;
  /** The command that brings a kept branch's checkout back. */
  hint?: string | undefined;
}

export interface Cleared {
  worktree: WorktreeOutcome;
  /** Set when the worktree went and had a branch. */
  branch?: BranchOutcome | undefined;
  /** Names in the trash, still to be purged. */
  trash: string[];
}

/** The plan for one worktree. */
export interface Decision {
  facts: WorktreeFacts;
  verdict: Verdict;
  branch: (BranchFacts & { verdict: BranchVerdict }) | undefined;
}

const PAST = { remove: "removed", prune: "pruned", preserve: "preserved", skip: "skipped" } as const;

export const goes = ({ action }: Verdict): boolean => action === "remove" || action === "prune";

export function decide(facts: WorktreeFacts, { branches }: Inspection, policy: Policy): Decision {
  const branch = branches.find(({ name }) => name === (facts.branch ?? facts.busyBranch));
  return {
    facts,
    verdict: judge(facts, policy),
    branch: branch && { ...branch, verdict: judgeBranch(branch, policy) },
  };
}

/** Preserves the worktrees whose files would not fit in the saved store, as each fills it for the next. */
export function withinStore(project: Project, decisions: readonly Decision[], now: number): Decision[] {
  const store = readStore(project.stateDir, project.config.savedLimit);
  return decisions.map((decision) => {
    const { contents } = decision.facts;
    if (decision.verdict.action !== "remove" || isUnknown(contents)) return decision;
    const evicted = evictionsFor(store, contents.uniqueBytes, now);
    if (!evicted) return { ...decision, verdict: noRoom(store, contents.uniqueBytes, someOf(contents.unique)) };
    store.items = [
      ...store.items.filter((item) => !evicted.includes(item)),
      { id: "", at: now, bytes: contents.uniqueBytes },
    ];
    return decision;
  });
}

export function outcomeOf({ path, branch, busyBranch }: Surface, verdict: Verdict): WorktreeOutcome {
  return { path, branch: branch ?? busyBranch ?? null, ...verdict, action: PAST[verdict.action], saved: [] };
}

export function branchOutcome({ name, commit }: BranchFacts, { action, ...why }: BranchVerdict): BranchOutcome {
  return { name, commit, ...why, action: action === "delete" ? "deleted" : "kept" };
}

/** What was done, or with no `result`, what would be. */
export function report({ facts, verdict, branch }: Decision, policy: Policy, result?: RemovalResult): Cleared {
  const final = result?.verdict ?? verdict;
  const worktree = outcomeOf(facts, final);
  if (!goes(final)) return { worktree, trash: [] };
  const entry = result?.entry;
  worktree.saved = entry?.files ?? filesToSave(facts, policyFor(facts, policy));
  worktree.id = entry?.id;
  const spared = entry && branch?.verdict.action === "delete" && !entry.branchDeleted;
  const outcome =
    branch &&
    branchOutcome(branch, spared ? { action: "keep", detail: "it moved, or is in use elsewhere" } : branch.verdict);
  if (outcome?.action === "kept")
    outcome.hint = `coppice ${worktree.saved.length > 0 ? "restore" : "start"} ${shellWord(outcome.name)}`;
  return { worktree, branch: outcome, trash: result?.trash ?? [] };
}

type Extras = Viewpoint & Partial<Pick<Removal, "held" | "routine">>;

function removalOf({ facts, branch }: Decision, policy: Policy, extras: Extras): Removal {
  const proof = isUnknown(facts.landing) || !facts.landing.landed ? [] : [facts.landing.proof];
  const fate = branch && { name: branch.name, commit: branch.commit, delete: branch.verdict.action === "delete" };
  return { ...extras, facts, policy, branch: fate, held: [...proof, ...(extras.held ?? [])] };
}

/** Applies a decision. The caller holds the worktree's removal lock. One worktree's trouble only preserves that one. */
export async function carryOut(
  project: Project,
  decision: Decision,
  policy: Policy,
  extras: Extras = {},
): Promise<Cleared> {
  if (!goes(decision.verdict)) return report(decision, policy);
  try {
    const removal = removalOf(decision, policy, extras);
    const script = teardownFor(project, decision.facts);
    if (script) {
      // The decision may be minutes old, and a teardown would stop the services of whoever has moved in since.
      const { verdict } = await judgeAgain(project, removal);
      const refusal = goes(verdict) ? await runTeardown(project, decision.facts, script) : verdict;
      if (refusal) return report(decision, policy, { verdict: refusal });
      removal.tornDown = true;
    }
    return report(decision, policy, await exclusively(project, () => removeWorktree(project, removal)));
  } catch (thrown) {
    throwIfAborted(project.context.signal);
    const error = toCoppiceError(thrown);
    const { gitDir, path, presence } = decision.facts;
    if (!exists(gitDir) || (presence === "present" && !exists(path))) {
      const message = `The removal of ${path} stopped half-way: ${error.message}`;
      throw new CoppiceError(
        error.code,
        message,
        "Nothing is lost. Mend that, and the next command finishes it: coppice sweep",
      );
    }
    if (!["file-system", "git-failed", "disk-full"].includes(error.code)) throw error;
    return report(decision, policy, {
      verdict: preserve("failed", `could not be removed: ${error.message}`, error.hint),
    });
  }
}

export interface TearDownOptions extends Extras, Partial<Pick<Policy, "branches" | "work">> {
  /** With `branches: "any"`, the branch goes only if it is still at this commit; else only if it has landed. */
  expected?: string | undefined;
  dryRun?: boolean | undefined;
}

/** Removes one worktree through the gate, wherever and however recent it is. The space is freed in the background. */
export async function tearDown(
  project: Project,
  target: { path: string; gitDir: string },
  options: TearDownOptions = {},
): Promise<Cleared> {
  const { branches = "landed", work = "preserve", expected } = options;
  const extras = { spareCaller: true, ...options };
  const attempt = async (): Promise<Cleared> => {
    const [surface, refs] = await Promise.all([surfaceOf(project, target.gitDir, extras), readRefs(project)]);
    if (!surface) {
      const gone = { action: "skipped", reason: "already-gone", detail: "already removed" } as const;
      return { worktree: { path: target.path, branch: null, ...gone, saved: [] }, trash: [] };
    }
    const moved = expected !== undefined && expected !== refs.get(`refs/heads/${surface.branch}`);
    const policy: Policy = {
      scope: "own",
      now: Date.now(),
      minAge: 0,
      conservative: false,
      work,
      branches: moved ? "landed" : branches,
    };
    const skipped = outOfScope(surface, policy);
    if (skipped) return { worktree: outcomeOf(surface, skipped), trash: [] };
    const busy = surface.busyBranch ? [surface.busyBranch] : [];
    const inspection = await inspectDeeply(project, refs, [surface], {
      branches: busy,
      skipProof: policy.branches !== "landed",
      skipContents: options.routine && work !== "preserve",
    });
    const decisions = inspection.worktrees.map((facts) => decide(facts, inspection, policy));
    const [decision] = (work === "drop" ? decisions : withinStore(project, decisions, policy.now)) as [Decision];
    return options.dryRun ? report(decision, policy) : carryOut(project, decision, policy, extras);
  };
  if (options.dryRun) return attempt();
  spendReserveIfFull(project);
  return purgingAfter(project, () => withLock(removalLock(project, target.path), project.context.signal, attempt));
}
