import { shellWord } from "../base/text.js";
import type { Decision } from "./decision.js";
import { isRemoval } from "./decision.js";
import type { BranchFacts } from "./facts/inspect.js";
import type { WorktreeStatus } from "./facts/status.js";
import { filesToSave, policyFor } from "./gate.js";
import type { BranchVerdict, Policy, Reason, Verdict } from "./policy.js";
import type { RemovalResult } from "./removal/remove.js";
import { outputOf } from "./store/extras.js";

/** What became of one worktree, as the library reports it. */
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

export interface RemovalOutcome {
  worktree: WorktreeOutcome;
  /** Set when the worktree went and had a branch. */
  branch?: BranchOutcome | undefined;
  /** Names in the trash, still to be purged. */
  trash: string[];
}

const PAST_TENSE = { remove: "removed", prune: "pruned", preserve: "preserved", skip: "skipped" } as const;

export function outcomeOf({ path, branch, busyBranch }: WorktreeStatus, verdict: Verdict): WorktreeOutcome {
  return { path, branch: branch ?? busyBranch ?? null, ...verdict, action: PAST_TENSE[verdict.action], saved: [] };
}

export function branchOutcome({ name, commit }: BranchFacts, { action, ...why }: BranchVerdict): BranchOutcome {
  return { name, commit, ...why, action: action === "delete" ? "deleted" : "kept" };
}

/** What was done, or with no `result`, what would be. */
export function removalOutcome(
  { facts, verdict, branch }: Decision,
  policy: Policy,
  result?: RemovalResult,
): RemovalOutcome {
  const final = result?.verdict ?? verdict;
  const worktree = outcomeOf(facts, final);
  if (!isRemoval(final)) return { worktree, trash: [] };
  const entry = result?.entry;
  worktree.saved = entry ? [...entry.files, ...outputOf(entry)] : filesToSave(facts, policyFor(facts, policy));
  worktree.id = entry?.id;
  const keptAfterAll = entry && branch?.verdict.action === "delete" && !entry.branchDeleted;
  const outcome =
    branch &&
    branchOutcome(
      branch,
      keptAfterAll ? { action: "keep", detail: "it moved, or is in use elsewhere" } : branch.verdict,
    );
  if (outcome?.action === "kept")
    outcome.hint = `coppice ${worktree.saved.length > 0 ? "restore" : "start"} ${shellWord(outcome.name)}`;
  return { worktree, branch: outcome, trash: result?.trash ?? [] };
}
