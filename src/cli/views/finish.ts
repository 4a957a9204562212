import { coppiceCommand } from "../../base/command-line.js";
import { plural, someOf } from "../../base/text.js";
import type { FinishResult } from "../../commands/finish/finish.js";
import { type FinishChoices, type FinishOutcome, finishCommand } from "../../commands/finish/options.js";
import type { FinishState } from "../../commands/finish/state.js";
import { type Line, pasteable, type Span, shortPath, styled } from "../output.js";
import { outcomeLines } from "./outcomes.js";
import { resolutionLines } from "./resolution.js";

const COMMITS_SHOWN = 8;

const row = (label: string, ...value: Span[]): Line => [styled("dim", `  ${label.padEnd(13)}`), ...value];

export const hasNothingToMerge = ({ landed, uncommitted }: FinishState): boolean => landed && uncommitted.length === 0;

/** What a discard removes, as a sentence. */
export const whatGoes = ({ commits, uncommitted }: FinishState): string =>
  `${plural(commits.length, "commit")} and ${plural(uncommitted.length, "uncommitted path")} will go.`;

function pushState({ remote, remoteBranch, unpushed }: FinishState): string {
  if (!remote) return "there is no remote";
  if (unpushed === 0) return remoteBranch ? `none: all on ${remoteBranch}` : "none";
  return `${plural(unpushed, "commit")}${remoteBranch ? ` not on ${remoteBranch}` : ": the branch was never pushed"}`;
}

export function stateLines(state: FinishState): Line[] {
  const { name, branch, base, commits, behind, uncommitted, paused, unreadable } = state;
  const earlier = commits.length - COMMITS_SHOWN;
  const work = unreadable ? `unreadable: ${unreadable}` : someOf(uncommitted, 6);
  return [
    [
      styled("bold", name),
      branch ? "" : " (detached)",
      styled("dim", `  ${state.path ? shortPath(state.path, state.root) : "no worktree"}`),
    ],
    row("commits", `${commits.length} ahead of ${base}`),
    ...(earlier > 0 ? [row("", styled("dim", `${earlier} earlier`))] : []),
    ...commits
      .slice(-COMMITS_SHOWN)
      .map(({ commit, subject }) => row("", styled("dim", `${commit.slice(0, 7)} `), subject.slice(0, 100))),
    row("uncommitted", work ? styled("yellow", work) : "none"),
    ...(paused ? [row("paused", styled("yellow", `a ${paused}`))] : []),
    row("unpushed", pushState(state)),
    row("base", behind > 0 ? styled("yellow", `${base} has moved on by ${plural(behind, "commit")}`) : "has not moved"),
    ...(state.landed && commits.length > 0 ? [row("already", styled("green", state.landing))] : []),
  ];
}

/** The four outcomes as commands, for whoever cannot be asked. */
export function choiceLines(state: FinishState, given: FinishChoices): Line[] {
  const { name, path, base, landsOn, uncommitted } = state;
  const commit = uncommitted.length > 0;
  const first = commit ? "commit, " : "";
  const choices: [FinishOutcome, string][] = [
    ["merge", `${first}squash onto ${landsOn}, then remove the ${path ? "worktree" : "branch"}`],
    ["pr", `${first}push, and open a pull request`],
    ["keep", "leave it, and have sweep leave it"],
    ["discard", path ? "remove the worktree and its branch" : "delete the branch"],
  ];
  const onlyRemove = `${base} has all of its work, so it only needs removing: ${pasteable(coppiceCommand(path ? ["remove", name] : ["finish", name, "--merge"]))}`;
  return [
    "",
    ...choices.map(
      ([outcome, what], at): Line => [
        `${at + 1}. ${what}: `,
        styled("bold", pasteable(finishCommand(name, { ...given, outcome, commit, confirm: name }))),
      ],
    ),
    ...(hasNothingToMerge(state) ? ["", onlyRemove] : []),
  ];
}

function headline(result: FinishResult): Line[] {
  const { outcome, branch, path, base, commit, pushed, pullRequest } = result;
  const name = branch ?? path;
  if (outcome === "keep") return [`Kept ${name}. Sweep leaves it until it lands.`];
  if (outcome === "discard") return result.worktree || result.branchOutcome ? [] : [`${name} is already discarded.`];
  if (pullRequest) {
    const { action, url } = pullRequest;
    if (action !== "pushed") return [`${action === "opened" ? "Opened" : "Pushed. Already open:"} ${url}`];
    return [`Pushed ${name}. Open its pull request ${url ? `at ${url}` : `into ${base} on your forge.`}`];
  }
  const landed = commit ? `Landed ${name} on ${base} as ${commit.slice(0, 7)}.` : `${base} already has all of ${name}.`;
  return [[styled("green", landed), pushed ? ` Pushed ${base}.` : ""]];
}

function otherAttemptLines({ others = [], root }: FinishResult): Line[] {
  const worktrees = others.flatMap(({ worktree }) => worktree ?? []);
  const branches = others.flatMap(({ branchOutcome: own }) =>
    own?.action === "deleted" ? { ...own, detail: "discarded" } : (own ?? []),
  );
  const undo = others.some(({ problem }) => !problem) ? [pasteable("To get them back: coppice restore")] : [];
  return [...outcomeLines({ dryRun: false, worktrees, branches }, root), ...undo];
}

export function finishLines(result: FinishResult): Line[] {
  const { outcome, worktree, branchOutcome: own, remoteDeleted, root } = result;
  const detail = outcome === "merge" ? `its work is on ${result.base}` : "discarded";
  const branches = own ? [own.action === "deleted" ? { ...own, detail } : own] : [];
  const worktrees = worktree && worktree.action !== "preserved" ? [worktree] : [];
  return [
    ...(result.committed ? [`Committed the uncommitted work as ${result.committed.slice(0, 7)}.`] : []),
    ...headline(result),
    ...resolutionLines(result.resolution),
    ...outcomeLines({ dryRun: false, worktrees, branches }, root),
    ...(remoteDeleted ? [[styled("green", "deleted   "), `the remote branch ${result.branch}`]] : []),
    ...otherAttemptLines(result),
    ...(result.landingId ? [pasteable(`To undo the landing: coppice restore ${result.landingId}`)] : []),
    ...(outcome === "discard" && (worktree?.id || own?.action === "deleted")
      ? [pasteable("To undo it: coppice restore")]
      : []),
  ];
}
