// The gate: the rules that decide whether a worktree, or a branch, may go. Every removal and every reset asks it.
//
// The rules only read facts (facts/) and a policy, and change nothing. So a dry run, `list` and the removal itself
// give the same answer. A fact that could not be established preserves the worktree. removal/remove.ts applies a verdict.

import { basename } from "node:path";
import { coppiceCommand } from "../base/command-line.js";
import { isUnknown, type Unknown } from "../base/fact.js";
import { isWithin, outermost } from "../base/paths.js";
import { plural, shellWord, someOf } from "../base/text.js";
import { formatDuration } from "../base/units.js";
import { isLanded } from "../proof/landing-type.js";
import type { BranchFacts, WorktreeFacts } from "./facts/inspect.js";
import type { WorktreeStatus } from "./facts/status.js";
import { describeUsers } from "./facts/users.js";
import type { BranchVerdict, Policy, Reason, Verdict } from "./policy.js";

type Rule<Facts> = (facts: Facts, policy: Policy) => Verdict | undefined;

export const preserve = (reason: Reason, detail: string, hint?: string): Verdict => ({
  action: "preserve",
  reason,
  detail,
  hint,
});

const unreadable = (fact: Unknown): Verdict => preserve("unreadable", `unreadable: ${fact.unknown}`, "coppice doctor");

/** Two worktrees can have directories of the same name, so one without a branch is named by its whole path. */
const nameOf = ({ branch, path }: WorktreeStatus): string => branch ?? path;

const finishHint = (worktree: WorktreeStatus): string => coppiceCommand(["finish", nameOf(worktree)]);

/** Why the command does not concern itself with this worktree at all. */
export function outOfScope({ place, current }: WorktreeStatus, { scope }: Policy): Verdict | undefined {
  if (place === "main") return { action: "skip", reason: "main-checkout", detail: "the main checkout" };
  if (current && scope !== "own") return { action: "skip", reason: "current", detail: "you are in it" };
  if (place === "outside" && scope === "managed") {
    return {
      action: "skip",
      reason: "outside",
      detail: "outside the managed directories",
      hint: "coppice sweep --all",
    };
  }
  return undefined;
}

const locked: Rule<WorktreeStatus> = ({ lockHolder, lock, path }) => {
  if (isUnknown(lockHolder)) return unreadable(lockHolder);
  if (lockHolder === "process") return preserve("locked", `locked by a live process: ${lock}`);
  if (lockHolder === "person")
    return preserve("locked", `locked${lock ? `: ${lock}` : ""}`, `git worktree unlock ${shellWord(path)}`);
  return undefined;
};

const inUse: Rule<WorktreeStatus> = ({ leased, users }) => {
  if (isUnknown(leased)) return unreadable(leased);
  if (leased) return preserve("in-use", "in use by a live coppice command");
  if (isUnknown(users)) return unreadable(users);
  if (users.length > 0) return preserve("in-use", `in use by ${describeUsers(users)}`);
  return undefined;
};

const absent: Rule<WorktreeStatus> = (facts, policy) => {
  const { presence } = facts;
  if (isUnknown(presence)) return unreadable(presence);
  if (presence === "unlinked") return preserve("unreadable", "its .git file is missing", "coppice doctor --fix");
  if (presence === "replaced")
    return preserve("unreadable", "its .git belongs to another repository", "coppice doctor");
  if (presence === "foreign") return preserve("unreachable", "registered by another operating system");
  if (presence === "unreachable" && policy.work === "preserve") {
    const flags = { "--discard": true, "--confirm": facts.branch ?? facts.busyBranch ?? basename(facts.path) };
    const hint = `If it is gone for good: ${coppiceCommand(["finish", nameOf(facts)], flags)}`;
    return preserve(
      "unreachable",
      "its parent directory is gone too, so it may be on a disk that is not mounted",
      hint,
    );
  }
  return presence === "present" ? undefined : { action: "prune", reason: "gone", detail: "its directory is gone" };
};

const holdsOthers: Rule<WorktreeStatus> = ({ nested }) => {
  if (isUnknown(nested)) return unreadable(nested);
  return nested.length > 0
    ? preserve("holds-repository", `holds another worktree or a mount: ${someOf(nested)}`)
    : undefined;
};

const paused: Rule<WorktreeStatus> = ({ paused, path }, { work }) => {
  if (isUnknown(paused)) return unreadable(paused);
  return paused && work === "preserve"
    ? preserve("paused", `a ${paused} is paused`, `git -C ${shellWord(path)} status`)
    : undefined;
};

const unreferenced: Rule<WorktreeFacts> = ({ unreferenced, path, detachedAt = "" }, { work }) => {
  if (work !== "preserve") return undefined;
  if (isUnknown(unreferenced)) return unreadable(unreferenced);
  const hint = `git -C ${shellWord(path)} switch -c rescued-${detachedAt.slice(0, 7)}`;
  return unreferenced ? preserve("detached", "detached on commits that no ref holds", hint) : undefined;
};

const holdsWork: Rule<WorktreeFacts> = (facts, { work }) => {
  const { contents } = facts;
  if (work === "drop") return undefined;
  if (isUnknown(contents)) return unreadable(contents);
  if (work === "save") return undefined;
  const { changed, untracked, repositories } = contents;
  const hint = finishHint(facts);
  if (changed.length > 0)
    return preserve("uncommitted", `uncommitted changes: ${someOf([...changed, ...untracked])}`, hint);
  if (untracked.length > 0) return preserve("uncommitted", `untracked files: ${someOf(untracked)}`, hint);
  if (repositories.length > 0) {
    return preserve("holds-repository", `holds a repository, or work in a submodule: ${someOf(repositories)}`, hint);
  }
  return undefined;
};

const stillWanted: Rule<WorktreeFacts> = (facts, { conservative, branches, work }) => {
  const { record, landing } = facts;
  if (isUnknown(record)) {
    // The record may have said "kept". That would not stop a finish or a reset either, which the user asks for by name.
    const overridesKeep = branches === "any" || work !== "preserve";
    return overridesKeep ? undefined : preserve("unreadable", `unreadable: ${record.unknown}`, "coppice doctor --fix");
  }
  if (record.kept && !facts.ownWorkLanded && branches !== "any") {
    return preserve("kept", "kept by finish --keep until it lands", finishHint(facts));
  }
  return conservative && !isLanded(landing) ? preserve("not-landed", describeLanding(facts)) : undefined;
};

const recent: Rule<WorktreeFacts> = (facts, { minAge, now }) => {
  const { lastActivity } = facts;
  if (minAge === 0 || facts.ownWorkLanded) return undefined;
  if (isUnknown(lastActivity)) return unreadable(lastActivity);
  const age = now - lastActivity;
  const hint = coppiceCommand(["remove", nameOf(facts)]);
  return age < minAge ? preserve("recent", `active ${formatDuration(age)} ago`, hint) : undefined;
};

/** In order. A checkout that is gone is pruned by `absent`, before the rules that would look inside it. */
const RULES: Rule<WorktreeFacts>[] = [
  outOfScope,
  locked,
  inUse,
  absent,
  holdsOthers,
  paused,
  unreferenced,
  holdsWork,
  stillWanted,
  recent,
];

/** The first rule that gives a verdict decides. If none does, the worktree may be removed. */
export function judgeRemoval(facts: WorktreeFacts, policy: Policy): Verdict {
  const applied = policyFor(facts, policy);
  for (const rule of RULES) {
    const verdict = rule(facts, applied);
    if (verdict) return verdict;
  }
  const saved = isUnknown(facts.contents) ? 0 : filesToSave(facts, applied).length;
  return { action: "remove", reason: "clean", detail: saved > 0 ? `${plural(saved, "path")} saved` : "clean" };
}

/** A scratch worktree that a killed command left behind is nobody's, so it goes at once, with its files saved. */
export function policyFor({ record }: WorktreeStatus, policy: Policy): Policy {
  const abandoned = !isUnknown(record) && record.scratch && policy.work === "preserve";
  return abandoned ? { ...policy, work: "save", minAge: 0, conservative: false } : policy;
}

/** What must go to the saved store before the rest can be deleted. It includes tracked files that were deleted. */
export function filesToSave({ contents }: WorktreeFacts, { work }: Policy): string[] {
  if (isUnknown(contents) || work === "drop") return [];
  const { changed, untracked, repositories, unique, smallOutput } = contents;
  return [...new Set([...changed, ...untracked, ...repositories, ...unique, ...smallOutput])];
}

/** The build output that can be taken from a preserved worktree without disturbing anyone. */
export function filesToTrim(facts: WorktreeFacts, policy: Policy): string[] {
  const { contents } = facts;
  const mustBeLeft = [outOfScope, locked, inUse, absent, holdsOthers, recent].some((rule) =>
    rule({ ...facts, ownWorkLanded: false }, policy),
  );
  if (mustBeLeft || isUnknown(contents)) return [];
  const touchesRepository = (path: string): boolean =>
    contents.repositories.some((other) => isWithin(other, path) || isWithin(path, other));
  return outermost(contents.rebuildable).filter((path) => !touchesRepository(path));
}

export function describeLanding({ landing, base }: Pick<BranchFacts, "landing" | "base">): string {
  if (isUnknown(landing)) return `cannot tell if it has landed: ${landing.unknown}`;
  if (landing.landed)
    return landing.how === "ancestor"
      ? `all its commits are on ${base}`
      : `landed on ${base} as ${landing.proof.slice(0, 7)}`;
  return landing.revertedBy ? `landed, but reverted by ${landing.revertedBy.slice(0, 7)}` : `not landed on ${base}`;
}

export function judgeBranch(facts: BranchFacts, policy: Policy): BranchVerdict {
  const { landing } = facts;
  if (facts.longLived) return { action: "keep", detail: "a long-lived branch" };
  if (policy.branches === "keep") return { action: "keep", detail: "kept as asked" };
  if (isLanded(landing)) return { action: "delete", detail: describeLanding(facts), proof: landing.proof };
  return policy.branches === "any"
    ? { action: "delete", detail: "as asked" }
    : { action: "keep", detail: describeLanding(facts) };
}
