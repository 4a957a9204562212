import { records } from "../git.js";
import type { Scratch } from "./repository.js";
import type { CommitPair } from "./tree-diff.js";

export interface Difference {
  /** A rename counts as both of its paths. */
  paths: string[];
  added: number;
  deleted: number;
}

/** What differs in each pair, in one process. Counting lines reads the files, so it is done only if asked. */
export async function differences(
  scratch: Scratch,
  pairs: readonly CommitPair[],
  countLines: boolean,
): Promise<Difference[]> {
  if (pairs.length === 0) return [];
  const args = ["diff-tree", "--stdin", "--always", "-r", "-z", "--no-renames", countLines ? "--numstat" : "--raw"];
  const input = pairs.map(({ from, to }) => `${to} ${from}\n`).join("");
  const { code, stdout } = await scratch.run(args, { input, expect: countLines ? "any" : [0] });
  // A partial clone may lack the files.
  if (code !== 0) return differences(scratch, pairs, false);
  const found: Difference[] = [];
  let pathFollows = false;
  for (const record of records(stdout, "\0")) {
    const last = found.at(-1);
    const [, added, deleted, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(record) ?? [];
    if (pathFollows) last?.paths.push(record);
    else if (last && path !== undefined) {
      last.paths.push(path);
      last.added += Number(added) || 0;
      last.deleted += Number(deleted) || 0;
    } else if (!record.startsWith(":")) found.push({ paths: [], added: 0, deleted: 0 });
    pathFollows = !pathFollows && record.startsWith(":");
  }
  return found;
}
