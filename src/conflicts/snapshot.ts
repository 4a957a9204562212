// Turns uncommitted edits into commits of a scratch repository, so that git can merge them.
import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { type GitPlace, git, records } from "../git/git.js";
import type { Scratch } from "../git/isolated/repository.js";
import { parentsOf } from "../base/paths.js";
import { statOf } from "../base/files.js";

export interface Checkout extends GitPlace {
  workTree: string;
}

const LARGEST_FILE = 16 * 2 ** 20;

const quoted = (path: string): string =>
  `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}"`;

/** The files that are not ignored below untracked paths, some of which are directories. */
export async function untrackedFiles(checkout: Checkout, paths: readonly string[]): Promise<string[]> {
  const directories = paths.filter((path) => statOf(join(checkout.workTree, path))?.isDirectory());
  if (directories.length === 0) return [...paths];
  const only = directories.length > 100 ? [] : directories.map((path) => `:(literal)${path}`);
  const listed = await git(checkout, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...only], {
    looking: true,
  });
  // A name that ends in a slash is another repository.
  const files = records(listed, "\0").filter((path) => !path.endsWith("/"));
  return [...new Set([...paths.filter((path) => !directories.includes(path)), ...files])];
}

/** What stands at a path, unless a link or a file has taken the place of one of its directories. */
function entryAt(workTree: string, path: string): ReturnType<typeof statOf> {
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
  const options = { input, looking: true, env: { GIT_OBJECT_DIRECTORY: objects }, config: ["core.safecrlf=false"] };
  const ids = input ? records(await git(checkout, ["hash-object", "-w", "--stdin-paths"], options), "\n") : [];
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

/** A commit for each set of edits, all from one process. */
export async function commitEdits(
  scratch: Scratch,
  snapshots: readonly { parent: string; edits: string }[],
): Promise<string[]> {
  if (snapshots.length === 0) return [];
  const commits = snapshots.map(
    ({ parent, edits }, at) =>
      `commit refs/snapshot\nmark :${at + 1}\ncommitter coppice <> now\ndata 0\nfrom ${parent}\n${edits}\nget-mark :${at + 1}\n`,
  );
  const { stdout } = await scratch.run(["fast-import", "--quiet", "--date-format=now"], {
    input: commits.join(""),
    config: ["fastimport.unpackLimit=0"],
  });
  return records(stdout, "\n");
}
