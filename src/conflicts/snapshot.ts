// Turns uncommitted edits into commits of an isolated repository, so that git can merge them.
import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../base/files.js";
import { isFinderFile } from "../base/finder-files.js";
import { parentsOf } from "../base/paths.js";
import { type GitPlace, git, splitRecords } from "../git/git.js";
import { type IsolatedRepository, TRIAL_DATE } from "../git/isolated/repository.js";

export interface Checkout extends GitPlace {
  workTree: string;
}

export const LARGEST_FILE = 16 * 2 ** 20;

export const quoted = (path: string): string =>
  `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}"`;

/**
 * The untracked paths, with each directory replaced by the files in it that are not ignored. Another repository stays
 * one path, which ends in a slash.
 */
export async function untrackedFiles(checkout: Checkout, paths: readonly string[]): Promise<string[]> {
  const directories = paths.filter((path) => statOf(join(checkout.workTree, path))?.isDirectory());
  if (directories.length === 0) return [...paths];
  const only = directories.length > 100 ? [] : directories.map((path) => `:(literal)${path}`);
  const listed = await git(checkout, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...only], {
    readOnly: true,
  });
  const files = splitRecords(listed, "\0").filter((path) => !isFinderFile(join(checkout.workTree, path)));
  return [...new Set([...paths.filter((path) => !directories.includes(path)), ...files])];
}

/** The status of a path. Undefined if it is gone, or if a link or a file has replaced one of its directories. */
export function entryAt(workTree: string, path: string): ReturnType<typeof statOf> {
  const reachable = parentsOf(path).every((parent) => statOf(join(workTree, parent))?.isDirectory());
  return reachable ? statOf(join(workTree, path)) : undefined;
}

export const isDeleted = ({ workTree }: Checkout, path: string): boolean => !entryAt(workTree, path);

/**
 * The edits to `paths`, as commands for `git fast-import`. The worktree's own git reads the files, so that line endings
 * and filters apply, and it writes into `objects`.
 */
export async function describeEdits(checkout: Checkout, paths: readonly string[], objects: string): Promise<string> {
  const entries = paths.map((path) => ({ path, stat: entryAt(checkout.workTree, path) }));
  const files = entries.filter(({ stat }) => stat?.isFile());
  const large = files.find(({ stat }) => (stat?.size ?? 0) > LARGEST_FILE);
  if (large) throw new Error(`${large.path} is too large to try`);
  const input = files.map(({ path }) => `${quoted(path)}\n`).join("");
  const options = { input, readOnly: true, env: { GIT_OBJECT_DIRECTORY: objects }, config: ["core.safecrlf=false"] };
  const ids = input ? splitRecords(await git(checkout, ["hash-object", "-w", "--stdin-paths"], options), "\n") : [];
  const gone = entries.filter(({ stat }) => !stat).map(({ path }) => `D ${quoted(path)}\n`);
  const written = files.map(
    ({ path, stat }, at) => `M ${(stat?.mode ?? 0) & 0o100 ? "100755" : "100644"} ${ids[at]} ${quoted(path)}\n`,
  );
  const links = entries
    .filter(({ stat }) => stat?.isSymbolicLink())
    .map(({ path }) => {
      const target = readlinkSync(join(checkout.workTree, path));
      return `M 120000 inline ${quoted(path)}\ndata ${Buffer.byteLength(target)}\n${target}\n`;
    });
  return [...gone, ...written, ...links].join("");
}

/** Where an isolated repository keeps the objects that are written to it. */
export const objectsOf = ({ gitDir }: IsolatedRepository): string => join(gitDir, "objects");

/** A commit for each set of edits, all from one process. */
export async function commitEdits(
  isolated: IsolatedRepository,
  snapshots: readonly { parents: readonly string[]; edits: string }[],
): Promise<string[]> {
  if (snapshots.length === 0) return [];
  const commits = snapshots.map(({ parents, edits }, at) => {
    const from = parents.map((parent, nth) => `${nth === 0 ? "from" : "merge"} ${parent}\n`).join("");
    return `commit refs/snapshot\nmark :${at + 1}\ncommitter coppice <> ${TRIAL_DATE}\ndata 0\n${from}${edits}\nget-mark :${at + 1}\n`;
  });
  const { stdout } = await isolated.run(["fast-import", "--quiet", "--force"], {
    input: commits.join(""),
    config: ["fastimport.unpackLimit=0"],
  });
  return splitRecords(stdout, "\n");
}
