import { isUnknown } from "../base/fact.js";
import { someOf } from "../base/text.js";
import type { Project } from "../repo/project.js";
import type { BranchFacts, Inspection, WorktreeFacts } from "./facts/inspect.js";
import { judgeBranch, judgeRemoval } from "./gate.js";
import type { BranchVerdict, Policy, Verdict } from "./policy.js";
import { evictionsFor, itemsAfter, noRoom } from "./store/room.js";
import { readStore } from "./store/saved.js";

/** The plan for one worktree. */
export interface Decision {
  facts: WorktreeFacts;
  verdict: Verdict;
  branch: (BranchFacts & { verdict: BranchVerdict }) | undefined;
}

export const isRemoval = ({ action }: Verdict): boolean => action === "remove" || action === "prune";

export function decide(facts: WorktreeFacts, { branches }: Inspection, policy: Policy): Decision {
  const branch = branches.find(({ name }) => name === (facts.branch ?? facts.busyBranch));
  return {
    facts,
    verdict: judgeRemoval(facts, policy),
    branch: branch && { ...branch, verdict: judgeBranch(branch, policy) },
  };
}

/**
 * Preserves the worktrees whose files would not fit in the saved store, counting those that are removed before them.
 */
export function applyStoreLimit(project: Project, decisions: readonly Decision[], now: number): Decision[] {
  const store = readStore(project.stateDir, project.config.savedLimit);
  return decisions.map((decision) => {
    const { contents } = decision.facts;
    if (decision.verdict.action !== "remove" || isUnknown(contents)) return decision;
    const evicted = evictionsFor(store, contents.uniqueBytes, now);
    if (!evicted) return { ...decision, verdict: noRoom(store, contents.uniqueBytes, someOf(contents.unique)) };
    store.items = [...itemsAfter(store, evicted), { id: "", at: now, bytes: contents.uniqueBytes, extraBytes: 0 }];
    return decision;
  });
}
