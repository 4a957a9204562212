import { type GitOptions, type GitPlace, records, runGit } from "./git.js";

export interface Change {
  path: string;
  /** Git's two letters: the index against HEAD, then the file against the index. A dot is no change. */
  letters: string;
  /** The blob in the index, if it differs from HEAD's. */
  staged: string | undefined;
}

export interface Status {
  /** Undefined on a branch with no commit. */
  head: string | undefined;
  changes: Change[];
  /** A directory stands for all that is in it, and has no trailing slash. */
  untracked: string[];
  ignored: string[];
}

/** Every setting that could hide a file is overridden. A status that could not see everything is a failure. */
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
  const { stdout, stderr } = await runGit(place, ["status", ...flags, ...scope], { looking: true, ...options, config });
  const blind = /^.*(could not open directory|Permission denied|Input\/output error).*$/m.exec(
    stderr.replace(/^warning: unable to access .*$/gm, ""),
  );
  if (blind) throw new Error(blind[0].replace(/^warning: /, ""));

  const status: Status = { head: undefined, changes: [], untracked: [], ignored: [] };
  for (const record of records(stdout, "\0")) {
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
  return status;
}
