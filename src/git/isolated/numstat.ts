import { splitRecords } from "../git.js";
import type { IsolatedRepository } from "./repository.js";
import type { CommitPair } from "./tree-diff.js";

export interface Difference {
  /** A rename counts as both of its paths, but only as the lines that it changed. */
  paths: string[];
  added: number;
  deleted: number;
}

/**
 * What differs in each pair, in one process. Counting lines reads the files, so it is done only if asked. It fails in a
 * partial clone that lacks them.
 */
export async function differences(
  isolated: IsolatedRepository,
  pairs: readonly CommitPair[],
  countLines: boolean,
): Promise<Difference[]> {
  if (pairs.length === 0) return [];
  const detail = countLines ? ["-M", "--numstat"] : ["--no-renames", "--raw"];
  const input = pairs.map(({ from, to }) => `${to} ${from}\n`).join("");
  const { stdout } = await isolated.run(["diff-tree", "--stdin", "--always", "-r", "-z", ...detail], { input });
  const found: Difference[] = [];
  let pathsToFollow = 0;
  for (const record of splitRecords(stdout, "\0")) {
    const last = found.at(-1);
    const [, added, deleted, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(record) ?? [];
    if (pathsToFollow > 0) {
      last?.paths.push(record);
      pathsToFollow--;
    } else if (last && path !== undefined) {
      // The two paths of a rename are records of their own.
      if (path === "") pathsToFollow = 2;
      else last.paths.push(path);
      last.added += Number(added) || 0;
      last.deleted += Number(deleted) || 0;
    } else if (record.startsWith(":")) pathsToFollow = 1;
    else found.push({ paths: [], added: 0, deleted: 0 });
  }
  return found;
}
