import { join } from "node:path";
import { listDirectory } from "../../base/files.js";
import type { GitPlace } from "../../git/git.js";
import { git, splitRecords } from "../../git/git.js";

/** The two status letters of each path that differs from the commit, or is ignored. */
export type FileStatuses = Map<string, string>;

export async function readStatuses(place: GitPlace): Promise<FileStatuses> {
  const flags = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules", "--no-renames"];
  const status = await git(place, ["status", "--porcelain", "-z", ...flags]);
  return new Map(splitRecords(status, "\0").map((line) => [line.slice(3), line.slice(0, 2)]));
}

/** The paths that git does not track, ignored or not. */
export function untrackedIn(checkout: string, statuses: FileStatuses): string[] {
  const paths = [...statuses].filter(([, status]) => status === "??" || status === "!!").map(([path]) => path);
  // Git lists an ignored `.yarn/` as one path, but only its cache holds dependencies, so its entries are listed here.
  const inYarn = listDirectory(join(checkout, ".yarn")).map((name) => `.yarn/${name === "cache" ? "cache/" : name}`);
  return paths.flatMap((path) => (path === ".yarn/" ? inYarn : path));
}
