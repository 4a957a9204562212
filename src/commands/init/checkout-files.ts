import { git, splitRecords } from "../../git/git.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";

const FLAGS = {
  tracked: ["--cached"],
  untracked: ["--others", "--exclude-standard"],
  ignored: ["--others", "--ignored", "--exclude-standard"],
  /** An ignored directory is listed as one entry. */
  "ignored-tops": ["--others", "--ignored", "--exclude-standard", "--directory"],
} as const;

/** Lists the main checkout's files of one kind that match any of git's globs, or all of them. */
export type ListFiles = (kind: keyof typeof FLAGS, ...globs: string[]) => Promise<string[]>;

export interface CheckoutFiles {
  top: string;
  list: ListFiles;
  /** The tracked files that match any of the globs and have a line that matches an extended regular expression. */
  search(expression: string, ...globs: string[]): Promise<string[]>;
}

/** In a bare repository with no checkout, every list is empty. */
export async function openCheckoutFiles(project: Project): Promise<CheckoutFiles> {
  const checkout = (await listWorktrees(project)).find(({ path }) => path === project.mainCheckout);
  const paths = async (args: readonly string[], globs: string[]): Promise<string[]> => {
    if (!checkout) return [];
    const all = [...args, "--", ...globs.map((glob) => `:(glob)${glob}`)];
    return splitRecords(await git(placeOf(project, checkout), all, { expect: [0, 1] }), "\0");
  };
  return {
    top: project.mainCheckout,
    list: (kind, ...globs) => paths(["ls-files", "-z", ...FLAGS[kind]], globs),
    search: (expression, ...globs) => paths(["grep", "-z", "-l", "-I", "-E", "-e", expression], globs),
  };
}

/** An entry of `include` for exactly this path. */
export const includePattern = (path: string): string => path.replace(/[\\*?[]/g, "\\$&");
