// A rule such as `lib/` in .gitignore also covers a new `src/lib/`. The task then lands without it, and nothing fails
// until someone else builds. The removal of its worktree has listed and saved the ignored files, so this reads that list.

import { basename, join } from "node:path";
import { exists, listDirectory, readBytes, statOf } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { type GitPlace, git, splitRecords } from "../../git/git.js";

const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|s?css|py|rb|go|rs|java|kt|scala|swift|[ch](pp)?|cc|cs|php|exs?|dart|lua|zig|sh|sql|proto|graphql)$/;
const BUILT_FILE = /\.(min|bundle|gen|generated|pb|g|local)\.\w+$|\.d\.[cm]?ts$|_pb2\w*\.py$|^_version\.py$/;
const NOT_SOURCE_DIRECTORY =
  /^(\..*|_*(build|dist|out|output|target|obj|site|gen|generated|coverage|htmlcov|vendor|deps|te?mp|scratch|cache|venv|node_modules)_*([.-].*)?|.*[.-](build|dist|out|static|report|results|cache))$/i;
const GENERATED = /@generated|do not edit|auto-?generated/i;

/** A directory may hold any number of files, and a few names are enough. */
const MOST_VISITED = 2000;

const stemOf = (path: string): string => basename(path).replace(/\.\w+$/, "");

/** The source files among `paths`, which lie in `directory`, apart from `others`. `commit` is the task's work. */
export async function ignoredSource(
  place: GitPlace,
  directory: string,
  { paths, others, commit }: { paths: readonly string[]; others: readonly string[]; commit: string },
): Promise<string[]> {
  const found: string[] = [];
  const queue = paths.filter((path) => !others.some((other) => isWithin(path, other) || isWithin(other, path)));
  for (let at = 0; at < Math.min(queue.length, MOST_VISITED); at++) {
    const path = queue[at] ?? "";
    const file = join(directory, path);
    const stat = statOf(file);
    const directories = path.split("/").slice(0, stat?.isDirectory() ? undefined : -1);
    // Below `src`, a directory called `build` or `cache` is far more likely a module than output.
    const isOutput = (name: string, depth: number): boolean =>
      NOT_SOURCE_DIRECTORY.test(name) && (/^[._]|gen/.test(name) || !directories.slice(0, depth).includes("src"));
    if (directories.some(isOutput)) continue;
    if (stat?.isDirectory()) queue.push(...listDirectory(file).map((name) => `${path}/${name}`));
    else if (stat?.isFile() && stat.size < 2 ** 20 && SOURCE.test(path) && !BUILT_FILE.test(basename(path))) {
      if (!exists(`${file}.map`) && !GENERATED.test(readBytes(file)?.toString("utf8", 0, 500) ?? "")) found.push(path);
    }
  }
  const mayBeCompiled = (path: string): boolean => /\.([cm]?js|css)$/.test(path);
  if (!found.some(mayBeCompiled)) return found;
  const tracked = splitRecords(await git(place, ["ls-tree", "-r", "-z", "--name-only", commit]), "\0");
  const sources = new Set(tracked.filter((path) => /\.([cm]?tsx?|jsx|scss|sass|less)$/.test(path)).map(stemOf));
  return found.filter((path) => !mayBeCompiled(path) || !sources.has(stemOf(path)));
}
