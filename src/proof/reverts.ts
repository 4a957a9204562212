// Finds the commit with which a base took landed work back, in whole or in part. Any of three signs is enough:
//
// - A later commit's message says that it reverts the proof, or one of the branch's rebased commits.
// - A later commit does nothing but invert the change to some of the files, or one of the rebased commits.
// - At some later commit the whole change is undone (`undone-changes.ts`), however many commits that took.

import type { Fact } from "../base/fact.js";
import { readMessages } from "../git/isolated/objects.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";
import type { FileChange } from "../git/isolated/tree-diff.js";
import type { BaseCommit, CommitRange } from "./base-diffs.js";
import type { BranchWork, FileHistory } from "./branch-work.js";
import { commitsIn, fileHistories, isEdit } from "./branch-work.js";
import type { Patches } from "./patches.js";
import { type Undone, undoneByCommit } from "./undone-changes.js";

export interface ProvedLanding {
  branch: BranchWork;
  proof: BaseCommit;
  sinceProof: CommitRange;
}

/** What the base did to a branch's files, before and after the proof. */
interface RevertClues {
  files: FileHistory[];
  /** The commits after the proof that change any of those files, oldest first. */
  later: BaseCommit[];
  /** The later commits that change no other file. Only these can be a plain inverse of the work. */
  laterOnBranchFiles: BaseCommit[];
  /** The commits up to the proof that change no other file. After a rebase, these brought the work piece by piece. */
  earlierOnBranchFiles: BaseCommit[];
}

interface Messages {
  all: ReadonlyMap<string, string>;
  /** The lines of each message that speak of reverting. */
  onReverts: ReadonlyMap<string, string[]>;
}

const CONTENTS_MISSING = { unknown: "file contents are missing, so a revert cannot be ruled out" };

function cluesFor({ branch, proof, sinceProof }: ProvedLanding): RevertClues {
  const changesOnlyBranchFiles = ({ changes }: BaseCommit): boolean =>
    changes.length > 0 &&
    changes.length <= branch.changes.size &&
    changes.every(({ path }) => branch.changes.has(path));
  const files = fileHistories(branch, sinceProof);
  const later = commitsIn(files);
  const laterOnBranchFiles = later.filter(changesOnlyBranchFiles);
  const earlier = [...branch.changes.values()].map((branchChange) => ({
    branchChange,
    baseChanges: branch.sinceMergeBase.changesTo(branchChange.path, branch.changes, proof.position),
  }));
  return { files, later, laterOnBranchFiles, earlierOnBranchFiles: commitsIn(earlier).filter(changesOnlyBranchFiles) };
}

/** Whether one change is the exact inverse of another. */
function inverts(later: FileChange, earlier: FileChange | undefined, patches: Patches): Undone {
  if (!earlier) return false;
  if (later.after === earlier.before && later.before === earlier.after) return true;
  if (!isEdit(later) || !isEdit(earlier)) return false;
  const [laterLines, lines] = [patches.of(later)?.net, patches.of(earlier)?.net];
  if (!laterLines || !lines) return "maybe";
  if (lines.length === 0 || lines.length !== laterLines.length) return false;
  const laterSet = new Set(laterLines);
  return lines.every((line) => laterSet.has(-line));
}

/** Whether at least half of the lines that a commit changed in each file are lines that the branch changed. */
function isMostlyBranchWork({ changes: branchChanges }: BranchWork, commit: BaseCommit, patches: Patches): boolean {
  return commit.changes.every((change) => {
    const branchChange = branchChanges.get(change.path);
    const [ours, theirs] = [branchChange && patches.of(branchChange)?.net, patches.of(change)?.net];
    if (!branchChange || !isEdit(branchChange) || !ours || !theirs) return true;
    const lines = new Set(ours);
    return theirs.filter((line) => lines.has(line)).length * 2 >= theirs.length;
  });
}

/** Matches a line that names this commit: by its id, its subject or the number of its pull request. */
function mentionMatcher({ id }: BaseCommit, messages: ReadonlyMap<string, string>): (line: string) => boolean {
  const subject = messages.get(id)?.split("\n", 1)[0] ?? "";
  const number = /\((#\d+)\)$/.exec(subject)?.[1];
  const name = new RegExp(`\\b${id.slice(0, 7)}${number ? `|${number}\\b` : ""}`);
  return (line) => name.test(line) || line.includes(`"${subject}"`);
}

/** The work, or one commit of it, by path. */
type Piece = ReadonlyMap<string, FileChange>;

const pieceOf = ({ changes }: BaseCommit): Piece => new Map(changes.map((change) => [change.path, change]));

/** Whether a commit does nothing but invert a piece. It is "maybe" while lines that could rule that out are unread. */
function invertsPiece({ changes }: BaseCommit, piece: Piece, patches: Patches): Undone {
  let result: Undone = true;
  for (const change of changes) {
    const evidence = inverts(change, piece.get(change.path), patches);
    if (!evidence) return false;
    if (evidence === "maybe") result = evidence;
  }
  return result;
}

/** The first of the later commits whose message says that it reverts one of these. */
function firstToName(
  commits: readonly BaseCommit[],
  later: readonly BaseCommit[],
  { all, onReverts }: Messages,
): BaseCommit | undefined {
  if (later.length === 0) return undefined;
  const mentions = commits.map((commit) => mentionMatcher(commit, all));
  return later.find(({ id }) => onReverts.get(id)?.some((line) => mentions.some((names) => names(line))));
}

/** Wants the lines of one file of each commit that could be an inverse, and of the work's changes to that file. */
function wantSamples({ branch }: ProvedLanding, clues: RevertClues, patches: Patches): void {
  if (clues.laterOnBranchFiles.length === 0) return;
  const pieces = [branch.changes, ...clues.earlierOnBranchFiles.map(pieceOf)];
  const timesChanged = ({ path }: FileChange): number => branch.sinceMergeBase.diffs.byPath.get(path)?.length ?? 0;
  for (const commit of clues.laterOnBranchFiles) {
    const sample = commit.changes.reduce((one, other) => (timesChanged(other) < timesChanged(one) ? other : one));
    for (const piece of pieces) {
      const earlier = piece.get(sample.path);
      if (!earlier || invertsPiece(commit, piece, patches) !== "maybe") continue;
      patches.want(sample);
      patches.want(earlier);
    }
  }
}

/** The clues without the commits that the messages, and the lines read so far, show to have no part in a revert. */
function narrow({ branch }: ProvedLanding, clues: RevertClues, messages: Messages, patches: Patches): RevertClues {
  const later = clues.later.filter(({ id }) => messages.onReverts.get(id)?.length);
  const inverses = new Set<BaseCommit>();
  const mayBeInverted = (piece: Piece): boolean => {
    const found = clues.laterOnBranchFiles.filter((commit) => invertsPiece(commit, piece, patches));
    for (const commit of found) inverses.add(commit);
    return found.length > 0;
  };
  mayBeInverted(branch.changes);
  const earlierOnBranchFiles = clues.earlierOnBranchFiles.filter(
    (commit) => mayBeInverted(pieceOf(commit)) || firstToName([commit], later, messages),
  );
  const laterOnBranchFiles = clues.laterOnBranchFiles.filter((commit) => inverses.has(commit));
  return { files: clues.files, later, laterOnBranchFiles, earlierOnBranchFiles };
}

/** The first commit that says it reverts the work, or does nothing but invert some files or one commit of it. */
function findRevertCommit(
  { branch, proof }: ProvedLanding,
  { later, laterOnBranchFiles, earlierOnBranchFiles }: RevertClues,
  messages: Messages,
  patches: Patches,
): Fact<BaseCommit> | undefined {
  const rebasedCommits = earlierOnBranchFiles.filter((commit) => isMostlyBranchWork(branch, commit, patches));
  const named = firstToName([proof, ...rebasedCommits], later, messages);
  if (named) return named;
  const pieces = [branch.changes, ...rebasedCommits.map(pieceOf)];
  for (const commit of laterOnBranchFiles) {
    for (const piece of pieces) {
      const evidence = invertsPiece(commit, piece, patches);
      if (evidence) return evidence === "maybe" ? CONTENTS_MISSING : commit;
    }
  }
  return undefined;
}

/** The first commit after which every file is as if the branch had not landed, however many commits that took. */
function findGradualRevert(files: readonly FileHistory[], patches: Patches): Fact<BaseCommit> | undefined {
  const timelines = files.map((file) => undoneByCommit(file, patches));
  let states: Undone[] = files.map(() => false);
  for (const commit of commitsIn(files)) {
    states = timelines.map((timeline, n) => timeline.get(commit) ?? states[n] ?? false);
    if (!states.includes(false)) return states.includes("maybe") ? CONTENTS_MISSING : commit;
  }
  return undefined;
}

/** The revert of each landing that has one. It is unknown where missing file contents could hide one. */
export async function findReverts(
  isolated: IsolatedRepository,
  patches: Patches,
  landings: readonly ProvedLanding[],
): Promise<Map<ProvedLanding, Fact<BaseCommit>>> {
  // Read as few lines as possible. A whole revert shows in any one file, so the least changed will do. A partial one
  // shows in a commit that changes only the branch's files, and there too in any one of them. The other files are read
  // only if the first looks undone.
  const needMessage = new Set<string>();
  for (const landing of landings) {
    const clues = cluesFor(landing);
    if (clues.later.length === 0) continue;
    for (const { id } of [landing.proof, ...clues.earlierOnBranchFiles, ...clues.later]) needMessage.add(id);
    if (clues.files[0]) patches.wantFile(clues.files[0]);
    wantSamples(landing, clues, patches);
  }
  const [all] = await Promise.all([readMessages(isolated, [...needMessage]), patches.read()]);
  const onReverts = new Map(
    [...all].map(([id, text]) => [id, text.split("\n").filter((line) => /revert/i.test(line))]),
  );
  const messages = { all, onReverts };

  const narrowed = landings.map((landing) => {
    const clues = narrow(landing, cluesFor(landing), messages, patches);
    for (const change of [...clues.laterOnBranchFiles, ...clues.earlierOnBranchFiles].flatMap(
      ({ changes }) => changes,
    )) {
      patches.want(change);
      patches.want(landing.branch.changes.get(change.path) ?? change);
    }
    const files = findGradualRevert(clues.files.slice(0, 1), patches) ? clues.files : [];
    for (const file of files) patches.wantFile(file);
    return { landing, clues: { ...clues, files } };
  });
  await patches.read();
  const reverts = new Map<ProvedLanding, Fact<BaseCommit>>();
  for (const { landing, clues } of narrowed) {
    const revert = findRevertCommit(landing, clues, messages, patches) ?? findGradualRevert(clues.files, patches);
    if (revert) reverts.set(landing, revert);
  }
  return reverts;
}
