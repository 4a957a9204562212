import { CoppiceError } from "../base/errors.js";
import { shellWord, slug } from "../base/text.js";

/** Applies the rules of `git check-ref-format --branch`, and a length limit so that the ref's lock file can be named. */
export function isValidBranchName(name: string): boolean {
  const forbidden = /^$|^-|^@$|^HEAD$|[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^\/|[/.]$/u;
  return !forbidden.test(name) && Buffer.byteLength(name) <= 240;
}

export function requireBranchName(name: string): void {
  if (isValidBranchName(name)) return;
  throw new CoppiceError(
    "bad-branch-name",
    `"${name.slice(0, 100)}" is not a valid branch name.`,
    `Try: coppice start ${shellWord(slug(name))}`,
  );
}

/** The branch that keeps `name` from being made: git cannot hold both `release` and `release/1`. */
export function clashingBranch(name: string, branches: readonly string[], ignoreCase: boolean): string | undefined {
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const wanted = fold(name);
  return branches.find((branch) => {
    const other = fold(branch);
    return branch !== name && (other === wanted || other.startsWith(`${wanted}/`) || wanted.startsWith(`${other}/`));
  });
}
