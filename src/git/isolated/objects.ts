import { splitRecords } from "../git.js";
import { type IsolatedRepository, streamLines } from "./repository.js";

export interface CommitHeader {
  id: string;
  tree: string;
  parents: string[];
}

/** The ids for which the repository has an object of this type. A partial or shallow clone lacks some. */
export async function existingObjects(
  isolated: IsolatedRepository,
  type: "commit" | "blob",
  ids: readonly string[],
): Promise<Set<string>> {
  const present = new Set<string>();
  await streamLines(isolated, ["cat-file", "--buffer", "--batch-check=%(objecttype) %(objectname)"], ids, (line) => {
    if (line.startsWith(`${type} `)) present.add(line.slice(type.length + 1));
  });
  return present;
}

/** The newest `count` commits that the tips reach. A tip that does not exist is passed over. */
export async function walkFrom(
  isolated: IsolatedRepository,
  tips: readonly string[],
  count: number,
): Promise<CommitHeader[]> {
  const headers: CommitHeader[] = [];
  const args = ["rev-list", "--ignore-missing", `--max-count=${count}`, "--no-commit-header", "--format=%H %T %P"];
  await streamLines(isolated, [...args, "--stdin"], tips, (line) => {
    const [id = "", tree = "", ...parents] = line.trimEnd().split(" ");
    headers.push({ id, tree, parents });
  });
  return headers;
}

export async function readMessages(
  isolated: IsolatedRepository,
  commits: readonly string[],
): Promise<Map<string, string>> {
  if (commits.length === 0) return new Map();
  const args = ["rev-list", "--no-walk", "--no-commit-header", "--format=%x00%H %B", "--stdin"];
  const { stdout } = await isolated.run(args, { input: `${commits.join("\n")}\n` });
  return new Map(
    splitRecords(stdout, "\0").map((record) => {
      const cut = record.indexOf(" ");
      return [record.slice(0, cut), record.slice(cut + 1)];
    }),
  );
}

/** A commit that is made only to be merged. */
export async function trialCommit(
  isolated: IsolatedRepository,
  tree: string,
  parents: readonly string[],
): Promise<string> {
  const flags = [...new Set(parents)].flatMap((parent) => ["-p", parent]);
  return (await isolated.run(["commit-tree", "-m", "Trial", ...flags, tree])).stdout.trim();
}
