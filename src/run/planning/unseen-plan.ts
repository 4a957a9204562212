// A task's worktree has what the base has. This warns of the plan's files that the user sees otherwise, with the fix.

import { dirname, join } from "node:path";
import { warn } from "../../base/events.js";
import { readText, statOf } from "../../base/files.js";
import { newId, shellWord, someOf } from "../../base/text.js";
import { git, nulTerminated, splitRecords } from "../../git/git.js";
import { isAncestor } from "../../git/refs.js";
import { placeOf, type Worktree } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { findIncluded } from "../../setup/include.js";
import { MAX_BYTES } from "../../tasks/source.js";

export interface PlanFile {
  checkout: Worktree;
  /** Within the checkout. */
  path: string;
}

/** What a file says apart from its done marks and its layout. A run leaves ticks uncommitted, and no agent needs them. */
function substanceOf(text: string): string {
  return text
    .replace(/\[[-~xX]\]/g, "[ ]")
    .replace(/\b(?:completed|passes|done|status|closed_at|updated_at)"?: *(?:"[^"\n]*"|'[^'\n]*'|[\w -]*)/gi, "")
    .replace(/[\s,"]/g, "");
}

/** Each file's text in a commit, or undefined where it has none. Asking by `commit:path` would read a tree for each. */
async function textsAt(project: Project, commit: string, paths: readonly string[]): Promise<(string | undefined)[]> {
  const folders = new Set(paths.map((path) => `:(literal)${dirname(path)}/`));
  const listing = await git(project, ["ls-tree", "-z", "--full-tree", commit, "--", ...folders]);
  const blobs = new Map<string, string>();
  for (const record of splitRecords(listing, "\0")) {
    const [, id, path] = /^\d+ blob (\w+)\t(.*)/s.exec(record) ?? [];
    if (id && path) blobs.set(path, id);
  }
  const present = paths.filter((path) => blobs.has(path));
  if (present.length === 0) return [];
  const header = `coppice-${newId()}`;
  const input = present.map((path) => `${blobs.get(path)}\n`).join("");
  const texts = (await git(project, ["cat-file", `--batch=${header}`], { input })).split(header).slice(1);
  const byPath = new Map(present.map((path, index) => [path, texts[index]]));
  return paths.map((path) => byPath.get(path));
}

function isCurrent(checkout: Worktree, path: string, text: string | undefined): boolean {
  return text !== undefined && substanceOf(text) === substanceOf(readText(join(checkout.path, path)) ?? "");
}

/** Past a few files, a command names the folders that hold them. */
function pathWords(paths: readonly string[]): string {
  const named = paths.length > 10 ? paths.map((path) => path.replace(/\/[^/]*$/, "")) : paths;
  return [...new Set(named)].map(shellWord).join(" ");
}

async function warnOfCheckout(
  project: Project,
  checkout: Worktree,
  paths: string[],
  { base, commit }: { base: string; commit: string },
): Promise<string[]> {
  const onBase = await textsAt(project, commit, paths);
  const lacking = new Set(paths.filter((_, index) => onBase[index] === undefined));
  const differing = paths.filter((path, index) => !isCurrent(checkout, path, onBase[index]));
  if (differing.length === 0) return [];
  const place = placeOf(project, checkout);
  const input = nulTerminated(differing);
  const ignored = splitRecords(
    await git(place, ["check-ignore", "-z", "--stdin"], { input, expect: [0, 1, 128] }),
    "\0",
  );
  const quiet = { ...project, context: { ...project.context, onEvent: undefined } };
  const copied = new Set(ignored.length > 0 ? await findIncluded(quiet, checkout.path, undefined) : []);
  const unseen = differing.filter((path) => !copied.has(path));
  if (unseen.length === 0) return [];
  // A branch that has no commit yet gives nothing here.
  const head = await git(place, ["rev-parse", "-q", "--verify", "HEAD"], { expect: [0, 1] });
  const committed = head ? await textsAt(project, head, unseen) : [];
  const uncommitted = unseen.filter((path, index) => !isCurrent(checkout, path, committed[index]));
  const absent = unseen.filter((path) => lacking.has(path));
  const older = unseen.filter((path) => !lacking.has(path));
  const what = [
    absent.length > 0 && `lack ${someOf(absent)}`,
    older.length > 0 && `have another version of ${someOf(older)}`,
  ];
  const isIgnored = ignored.some((path) => !copied.has(path));
  const isBehind = checkout.branch === base && head !== "" && (await isAncestor(project, head, commit));
  const whyCommitted = isBehind ? "changed on the remote" : `committed here, but not on ${base}`;
  const why = uncommitted.length === 0 ? whyCommitted : isIgnored ? "ignored by git" : "not committed";
  const message = `The tasks' worktrees will ${what.filter(Boolean).join(", and ")} (${why}). An agent gets only its task and the prose around it.`;
  const gitHere = `git -C ${shellWord(checkout.path)}`;
  const files = pathWords(uncommitted);
  const commitThem = `${gitHere} add ${isIgnored ? "-f " : ""}-- ${files} && ${gitHere} commit -m 'Update the plan' -- ${files}`;
  const otherBase =
    checkout.branch !== undefined && checkout.branch !== base ? `--base ${shellWord(checkout.branch)}` : "";
  const onThisBranch = isBehind
    ? `Take that version, and run again: ${gitHere} merge --ff-only --autostash ${commit.slice(0, 12)}`
    : `Bring it onto ${base}: ${gitHere} ${checkout.branch ? "push" : `switch ${shellWord(base)}`}`;
  const afterCommit = otherBase ? `To run on the branch that has it, add: ${otherBase}` : onThisBranch;
  const hint =
    uncommitted.length > 0
      ? `Commit it, and run again${otherBase && ` with ${otherBase}`}: ${commitThem}`
      : afterCommit;
  warn(project.context, message, hint);
  return absent;
}

/** Returns the paths that a worktree lacks altogether. */
export async function warnOfUnseen(
  project: Project,
  files: readonly PlanFile[],
  start: { base: string; commit: string },
): Promise<string[]> {
  const absent: string[][] = [];
  for (const checkout of new Set(files.map((file) => file.checkout))) {
    const paths = new Set(files.filter((file) => file.checkout === checkout).map(({ path }) => path));
    const isComparable = (path: string): boolean => (statOf(join(checkout.path, path))?.size ?? 0) <= MAX_BYTES;
    absent.push(await warnOfCheckout(project, checkout, [...paths].filter(isComparable), start));
  }
  return absent.flat();
}
