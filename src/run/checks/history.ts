import { type GitPlace, git, splitRecords } from "../../git/git.js";
import { dependencyRoots, KEY_LINE, LARGEST_FILE, secretByName } from "./unwanted.js";

/**
 * Whether the commits after `from` may hold something unwanted, even if a later one deletes it. A push would carry it
 * along. A needless yes costs only the agent's own division into commits.
 */
export async function mayHoldUnwanted(place: GitPlace, from: string, head: string): Promise<boolean> {
  const range = `${from}..${head}`;
  const sizes = [`--filter=blob:limit=${LARGEST_FILE + 1}`, "--filter-print-omitted"];
  const objects = splitRecords(await git(place, ["rev-list", "--objects", ...sizes, range, "--"]), "\n");
  const paths = objects.flatMap((line) => /^\w+ (.+)/.exec(line)?.[1] ?? []);
  const rootOf = dependencyRoots(paths);
  if (objects.some((line) => line.startsWith("~")) || paths.some((path) => secretByName(path) ?? rootOf(path)))
    return true;
  const search = ["--format=%H", "--no-show-signature", "--no-patch", "--diff-merges=first-parent", "--text"];
  return (await git(place, ["log", "-1", ...search, "--no-textconv", `-G${KEY_LINE}`, range, "--"])) !== "";
}
