import { type FinishResult, type FinishState, plural, shellWord, someOf } from "../../index.js";
import { type Line, type Span, shortPath, styled } from "../output.js";
import { outcomeLines } from "./outcomes.js";

const COMMITS_SHOWN = 8;

const row = (label: string, ...value: Span[]): Line => [styled("dim", `  ${label.padEnd(13)}`), ...value];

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
    [styled("bold", name), branch ? "" : " (detached)", styled("dim", `  ${shortPath(state.path, state.root)}`)],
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
export function choiceLines({ name, base, landed, uncommitted }: FinishState): Line[] {
  const finish = `coppice finish ${shellWord(name)}`;
  const choices = [
    [`${finish} --merge`, `squash onto ${base}, then remove the worktree`],
    [`${finish} --pr`, "push, and open a pull request"],
    [`${finish} --keep`, "leave it, and have sweep leave it"],
    [`${finish} --discard --confirm ${shellWord(name)}`, "remove the worktree and its branch"],
  ];
  const teardown = `${base} has all of its work, so it only needs removing: coppice remove ${shellWord(name)}`;
  return [
    "",
    ...choices.map(([command, what], at): Line => [`${at + 1}. ${what}: `, styled("bold", command ?? "")]),
    ...(landed && uncommitted.length === 0 ? ["", teardown] : []),
  ];
}

function headline({ outcome, branch, path, base, commit, pushed, pullRequest }: FinishResult): Line[] {
  const name = branch ?? path;
  if (outcome === "keep") return [`Kept ${name}. Sweep leaves it until it lands.`];
  if (outcome === "discard") return [];
  if (pullRequest) {
    const { action, url } = pullRequest;
    if (action !== "pushed") return [`${action === "opened" ? "Opened" : "Pushed. Already open:"} ${url}`];
    return [`Pushed ${name}. Open its pull request ${url ? `at ${url}` : `into ${base} on your forge.`}`];
  }
  const landed = commit ? `Landed ${name} on ${base} as ${commit.slice(0, 7)}.` : `${base} already has all of ${name}.`;
  return [[styled("green", landed), pushed ? ` Pushed ${base}.` : ""]];
}

export function finishLines(result: FinishResult): Line[] {
  const { outcome, worktree, branchOutcome: own, remoteDeleted, root } = result;
  const detail = outcome === "merge" ? `its work is on ${result.base}` : "discarded";
  const branches = own ? [own.action === "deleted" ? { ...own, detail } : own] : [];
  const worktrees = worktree && worktree.action !== "preserved" ? [worktree] : [];
  return [
    ...headline(result),
    ...outcomeLines({ dryRun: false, worktrees, branches }, root),
    ...(remoteDeleted ? [[styled("green", "deleted   "), `the remote branch ${result.branch}`]] : []),
    ...(outcome === "discard" && worktree?.id ? ["To undo it: coppice restore"] : []),
  ];
}
