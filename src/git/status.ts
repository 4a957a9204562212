import { join } from "node:path";
import { hasOnlyFinderFiles, isFinderFile } from "../base/finder-files.js";
import { type GitOptions, type GitPlace, runGit, splitRecords } from "./git.js";

export interface StatusEntry {
  path: string;
  /** Git's two letters: the index against HEAD, then the file against the index. A dot is no change. */
  letters: string;
  /** The blob in the index, if it differs from HEAD's. */
  staged: string | undefined;
}

export interface Status {
  /** HEAD's commit. Undefined on a branch with no commit. */
  head: string | undefined;
  changes: StatusEntry[];
  /** Here and in `ignored`, a directory stands for all that is in it, and has no trailing slash. */
  untracked: string[];
  ignored: string[];
}

/** Leaves out what Finder wrote, tracked or not. Only a person deletes a tracked file, so a deletion stays in. */
function withoutFinderFiles(status: Status, workTree: string): Status {
  const ignored = new Set(status.ignored);
  const changes = status.changes.filter(
    ({ path, letters }) => /[DU]/.test(letters) || !isFinderFile(join(workTree, path)),
  );
  return {
    ...status,
    changes,
    untracked: status.untracked.filter((path) => !hasOnlyFinderFiles(workTree, path, ignored)),
  };
}

/**
 * Runs `git status` with every setting that could hide a file overridden. Git only warns about a directory that it cannot
 * read, but this throws, because work that was not seen could be deleted.
 */
export async function readStatus(
  place: GitPlace,
  submodules: "commits" | "ignored",
  options: GitOptions = {},
): Promise<Status> {
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
  const scope = ["-unormal", "--ignored=matching", `--ignore-submodules=${submodules === "commits" ? "dirty" : "all"}`];
  const config = [
    "core.fsmonitor=false",
    "core.untrackedCache=false",
    "core.checkStat=default",
    ...(options.config ?? []),
  ];
  const { stdout, stderr } = await runGit(place, ["status", ...flags, ...scope], {
    readOnly: true,
    ...options,
    config,
  });
  const unreadable = /^.*(could not open directory|Permission denied|Input\/output error).*$/m.exec(
    stderr.replace(/^warning: unable to access .*$/gm, ""),
  );
  if (unreadable) throw new Error(unreadable[0].replace(/^warning: /, ""));

  const status: Status = { head: undefined, changes: [], untracked: [], ignored: [] };
  for (const record of splitRecords(stdout, "\0")) {
    if (record[0] === "?" || record[0] === "!") {
      status[record[0] === "?" ? "untracked" : "ignored"].push(record.slice(2).replace(/\/$/, ""));
    } else if (record[0] === "#") {
      status.head ??= /^# branch\.oid ([0-9a-f]+)$/.exec(record)?.[1];
    } else {
      const fields = record.split(" ");
      const [kind, letters = "", submodule] = fields;
      const staged = kind === "1" && submodule === "N..." && /^[AMT]/.test(letters) ? fields[7] : undefined;
      status.changes.push({ path: fields.slice(kind === "u" ? 10 : 8).join(" "), letters, staged });
    }
  }
  return place.workTree ? withoutFinderFiles(status, place.workTree) : status;
}
