import { type GitPlace, runGit } from "../../git/git.js";

/** A file's text at a revision as a checkout would write it, without a byte order mark. Undefined if it has none. */
export async function textAt(checkout: GitPlace, revision: string, path: string): Promise<string | undefined> {
  const { code, stdout } = await runGit(checkout, ["cat-file", "--filters", `${revision}:${path}`], { expect: "any" });
  return code === 0 ? stdout.replace(/^\uFEFF/, "") : undefined;
}
