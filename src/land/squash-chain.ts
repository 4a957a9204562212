// Squashes many pieces of work, each onto the one before, with a handful of git processes in place of two for each.
//
// Each merge needs the commit that the one before it led to, so git cannot simply be given the list. Instead:
// 1. Guess that each piece only replaces the files that it changed, and have `fast-import` write that chain of commits.
// 2. Have `merge-tree` make every real merge at once, each onto the guessed commit before it.
// 3. Keep the commits up to the first whose files are not those of its merge.
//
// So git's merge still decides every commit, and a wrong guess costs only time.

import { type GitPlace, git, runGit, splitRecords } from "../git/git.js";
import { mayHaveHook } from "../git/hooks.js";
import { mergeTogether, treeOf } from "../git/merge.js";
import { isTrue } from "../git/repository.js";
import type { Project } from "../repo/project.js";
import type { Squashed } from "./squash.js";

export interface Piece {
  /** The commit whose changes are wanted. */
  work: string;
  /** The commit that the work began at. */
  start: string;
  message: string;
}

/** With fewer pieces than this, squashing them one by one starts no more processes. */
export const SHORTEST_CHAIN = 4;

/** `fast-import` must be given a ref to commit to. It is emptied before the end, and so is never written. */
const UNWRITTEN_REF = "refs/coppice/unwritten";

/** `fast-import` runs no hook and does not sign. */
function commitsArePlain(project: Project): boolean {
  return !mayHaveHook(project, "commit-msg") && !isTrue(project.settings.get("commit.gpgsign"));
}

/** Each piece's changes, as commands for `fast-import`. Both programs quote a name alike, whatever its encoding. */
async function fileCommands(place: GitPlace, pieces: readonly Piece[]): Promise<string[]> {
  const input = pieces.map(({ work, start }) => `${work} ${start}\n`).join("");
  const args = ["diff-tree", "--stdin", "--always", "-r", "--raw", "--no-renames", "--ignore-submodules=none"];
  const output = await git(place, args, { input, config: ["core.quotePath=true"] });
  const [, ...diffs] = output.split(/^[0-9a-f]+$/m);
  return diffs.map((diff) => {
    const changes = [...diff.matchAll(/^:\d+ (\d+) \w+ (\w+) (\w)\t(.+)$/gm)];
    // Deletions come first, since a file and a directory may have traded places.
    return [
      ...changes.flatMap(([, , , status, path]) => (status === "D" ? `D ${path}\n` : [])),
      ...changes.flatMap(([, mode, blob, status, path]) => (status === "D" ? [] : `M ${mode} ${blob} ${path}\n`)),
    ].join("");
  });
}

/** Step 1. */
async function guessChain(place: GitPlace, onto: string, pieces: readonly Piece[]): Promise<Squashed[]> {
  const [author, committer, files] = await Promise.all([
    git(place, ["var", "GIT_AUTHOR_IDENT"]),
    git(place, ["var", "GIT_COMMITTER_IDENT"]),
    fileCommands(place, pieces),
  ]);
  const commits = pieces.map(({ message }, index) => {
    const [text, mark] = [`${message.trim()}\n`, `:${index + 1}`];
    return [
      `commit ${UNWRITTEN_REF}\nmark ${mark}\nauthor ${author}\ncommitter ${committer}\n`,
      `data ${Buffer.byteLength(text)}\n${text}from ${index === 0 ? onto : `:${index}`}\n`,
      `${files[index] ?? ""}\nget-mark ${mark}\nls ${mark} ""\n`,
    ].join("");
  });
  const input = `${commits.join("")}reset ${UNWRITTEN_REF}\n\ndone\n`;
  // `commit-tree` refuses a NUL, and mends a name that is not UTF-8, which has been read here as a replacement sign.
  if (/[\0\ufffd]/.test(input)) return [];
  const answers = splitRecords(await git(place, ["fast-import", "--quiet", "--done"], { input }), "\n");
  return pieces.map((_, index) => ({
    result: "squashed",
    commit: answers[2 * index] ?? "",
    tree: answers[2 * index + 1]?.split(/\s/)[2] ?? "",
    onto: answers[2 * index - 2] ?? onto,
  }));
}

/**
 * Gives what `squash` would for the first few pieces, and perhaps for all or none. It stops before a piece that
 * conflicts, changes nothing, or shares a file with other work. No ref or file changes.
 */
export async function squashChain(
  project: Project,
  place: GitPlace,
  onto: string,
  pieces: readonly Piece[],
): Promise<Squashed[]> {
  if (pieces.length < SHORTEST_CHAIN || !commitsArePlain(project)) return [];
  try {
    const [ontoTree, guesses] = await Promise.all([treeOf(project, onto), guessChain(place, onto, pieces)]);
    const pairs = guesses.map((guess, index) => [guess.onto, pieces[index]?.work ?? ""] as const);
    const merges = await mergeTogether((args, options) => runGit(place, args, options), pairs);
    const firstWrong = guesses.findIndex(
      ({ tree }, index) =>
        !merges?.[index]?.clean || merges[index].tree !== tree || tree === (guesses[index - 1]?.tree ?? ontoTree),
    );
    return firstWrong < 0 ? guesses : guesses.slice(0, firstWrong);
  } catch {
    // `squash` meets the same trouble, and can say which piece has it.
    return [];
  }
}
