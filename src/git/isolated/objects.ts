import { records } from "../git.js";
import { type Scratch, streamLines } from "./repository.js";

export interface CommitHeader {
  id: string;
  tree: string;
  parents: string[];
}

/** Those of the ids that name an object of this type. */
export async function presentAs(
  scratch: Scratch,
  type: "commit" | "blob",
  ids: readonly string[],
): Promise<Set<string>> {
  const present = new Set<string>();
  await streamLines(scratch, ["cat-file", "--buffer", "--batch-check=%(objecttype) %(objectname)"], ids, (line) => {
    if (line.startsWith(`${type} `)) present.add(line.slice(type.length + 1));
  });
  return present;
}

/** The newest `count` commits that the tips reach. A tip that does not exist is passed over. */
export async function walkFrom(scratch: Scratch, tips: readonly string[], count: number): Promise<CommitHeader[]> {
  const headers: CommitHeader[] = [];
  const args = ["rev-list", "--ignore-missing", `--max-count=${count}`, "--no-commit-header", "--format=%H %T %P"];
  await streamLines(scratch, [...args, "--stdin"], tips, (line) => {
    const [id = "", tree = "", ...parents] = line.trimEnd().split(" ");
    headers.push({ id, tree, parents });
  });
  return headers;
}

export async function readMessages(scratch: Scratch, commits: readonly string[]): Promise<Map<string, string>> {
  if (commits.length === 0) return new Map();
  const args = ["rev-list", "--no-walk", "--no-commit-header", "--format=%x00%H %B", "--stdin"];
  const { stdout } = await scratch.run(args, { input: `${commits.join("\n")}\n` });
  return new Map(
    records(stdout, "\0").map((record) => {
      const cut = record.indexOf(" ");
      return [record.slice(0, cut), record.slice(cut + 1)];
    }),
  );
}
