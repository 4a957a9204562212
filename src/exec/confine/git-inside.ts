// Coppice's own work in a private repository. Its config and hooks are confined code's to choose, so git runs confined
// there too, and what it answers is checked like any input.

import { CoppiceError } from "../../base/errors.js";
import { launch, runProgram } from "../../base/subprocess.js";
import { printable } from "../../base/text.js";
import { MINUTE } from "../../base/units.js";
import { gitErrorText, runGit } from "../../git/git.js";
import { isObjectId } from "../../git/ref-files.js";
import { branchRef } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeLocation } from "../target.js";
import type { Call } from "./sandbox.js";
import { inSandbox } from "./sandbox.js";

export interface PrivateState {
  head: string | undefined;
  /** The branch that HEAD is on. */
  branch: string | undefined;
  /** HEAD holds all of the worktree's own branch, or that branch is gone. */
  continuesOwn: boolean;
  /** The commit of each branch, by its name. */
  branches: Map<string, string>;
  stashes: string[];
  /** The commits that HEAD is or was at, and that no ref and no other of them holds. */
  leftBehind: string[];
  /** A commit of the index, if that has content which is neither in HEAD nor in the files. */
  staged: string | undefined;
}

/** `script` is a line of coppice's own, in which `$1` and so on are the `args`. */
function scriptCall(project: Project, worktree: WorktreeLocation, script: string, args: string[]): Promise<Call> {
  const quiet =
    'git() { command git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c log.showSignature=false "$@"; }';
  const argv = ["sh", "-c", `${quiet}; ${script}`, "sh", ...args];
  return inSandbox(project, worktree, { argv, env: { LANGUAGE: "C" }, cwd: worktree.path });
}

/** Git has failed for what it found in the private repository, so another try would fail too. */
export class DamagedRepository extends CoppiceError {}

function failure({ path }: WorktreeLocation, cause: string): CoppiceError {
  const Kind = /^bwrap: |No space left/.test(cause) ? CoppiceError : DamagedRepository;
  const message = `The commits that confined code made in ${path} cannot be read: ${printable(cause)}`;
  return new Kind("confine-failed", message, "Its files are as it left them. Run the command again.");
}

async function runScript(
  project: Project,
  worktree: WorktreeLocation,
  script: string,
  ...args: string[]
): Promise<string> {
  const {
    argv: [file = "", ...rest],
    ...call
  } = await scriptCall(project, worktree, script, args);
  const result = await runProgram(file, rest, { ...call, context: project.context, silenceMs: MINUTE });
  if (result.code !== 0) throw failure(worktree, gitErrorText(result));
  return result.stdout;
}

/** Prints a word and its facts on each line. The commit of the index has a fixed date, so that it comes out the same each time. */
const DESCRIBE = `git for-each-ref --format='ref %(objectname) %(refname)' refs/heads || exit
branch=$(git symbolic-ref -q HEAD)
echo "head $(git rev-parse -q --verify HEAD) $branch"
[ "$branch" = "$1" ] || { git show-ref -q --verify "$1" && ! git merge-base --is-ancestor "$1" HEAD; } || echo continues
git log --walk-reflogs --format='stash %H' refs/stash -- 2>/dev/null
git log --walk-reflogs --format=%H HEAD -- 2>/dev/null | git log --stdin --format='unheld %H %P' HEAD --not --branches --remotes --tags --
if ! git diff-index --cached --quiet HEAD -- && git --no-optional-locks status --porcelain -uno --ignore-submodules | grep -q '^[MTARC][MTD]'; then
  cp "$(git rev-parse --git-path index)" /tmp/index && tree=$(GIT_INDEX_FILE=/tmp/index git write-tree) &&
    echo "staged $(GIT_AUTHOR_DATE='@1 +0000' GIT_COMMITTER_DATE='@1 +0000' git -c user.name=coppice -c user.email= commit-tree -p HEAD -m 'Staged in confinement' "$tree")"
fi; :`;

export async function readPrivateState(
  project: Project,
  worktree: WorktreeLocation,
  ownBranch = "",
): Promise<PrivateState> {
  const lines = (await runScript(project, worktree, DESCRIBE, branchRef(ownBranch))).split("\n");
  const facts = (word: string): [commit: string, ...rest: string[]][] =>
    lines.flatMap((line) => {
      const [first, commit, ...rest] = line.split(" ");
      return first === word && isObjectId(commit) ? [[commit, ...rest]] : [];
    });
  const nameOf = (ref = ""): string => ref.replace(/^refs\/heads\//, "");
  const [head, headRef] = facts("head")[0] ?? [];
  const parents = new Set(facts("unheld").flatMap(([, ...own]) => own));
  return {
    head,
    branch: nameOf(headRef) || undefined,
    continuesOwn: lines.includes("continues"),
    branches: new Map(facts("ref").map(([commit, ref]) => [nameOf(ref), commit])),
    stashes: facts("stash").map(([commit]) => commit),
    leftBehind: facts("unheld").flatMap(([commit]) => (parents.has(commit) ? [] : commit)),
    staged: facts("staged")[0]?.[0],
  };
}

/** Copies commits into the real repository, without what `known` holds. Git there checks each object and its links. */
export async function copyCommits(
  project: Project,
  worktree: WorktreeLocation,
  commits: readonly string[],
  known: readonly string[],
): Promise<void> {
  const script = "git pack-objects --revs --local --quiet --stdout";
  const {
    argv: [file = "", ...args],
    ...call
  } = await scriptCall(project, worktree, script, []);
  const input = `${[...commits, ...known.map((commit) => `^${commit}`)].join("\n")}\n`;
  const { child, exited } = launch(file, args, { ...call, context: project.context, input }, ["pipe", "pipe", "pipe"]);
  const deadline = setTimeout(() => child.stdout?.destroy(new Error("git pack-objects took ten minutes")), 10 * MINUTE);
  try {
    const [chunks, said, code] = await Promise.all([
      child.stdout?.toArray() ?? [],
      child.stderr?.toArray() ?? [],
      exited,
    ]);
    if (code !== 0) throw failure(worktree, gitErrorText({ code, stdout: "", stderr: said.join(""), silent: false }));
    const result = await runGit(project, ["unpack-objects", "-q", "--strict"], {
      input: Buffer.concat(chunks),
      expect: "any",
    });
    if (result.code !== 0) throw failure(worktree, gitErrorText(result));
  } finally {
    clearTimeout(deadline);
  }
}

/** Puts HEAD on a commit, and leaves the files and the index. It fails if the branch is no longer at `from`. */
export async function movePrivateHead(
  project: Project,
  worktree: WorktreeLocation,
  { branch, commit }: { branch?: string | undefined; commit: string },
  from: string | undefined,
): Promise<void> {
  const move = branch
    ? 'git update-ref "$2" "$1" $3 && git symbolic-ref HEAD "$2"'
    : 'git update-ref --no-deref HEAD "$1"';
  // A lock that is still there after a second is that of a git which was killed.
  const unlock = 'sleep 1; rm -f "$(git rev-parse --git-path HEAD)".lock "$(git rev-parse --git-path "$2")".lock';
  await runScript(
    project,
    worktree,
    `{ ${move}; } 2>/dev/null || { ${unlock}; ${move}; }`,
    commit,
    branchRef(branch ?? ""),
    from ?? "",
  );
}
