import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { newId } from "../base/text.js";
import { complaintOf, type GitOptions, type GitPlace, git, runGit } from "./git.js";
import { mayHaveHook } from "./hooks.js";
import { isTrue, type Repository } from "./repository.js";

export async function requireIdentity(repository: Repository): Promise<void> {
  const answers = await Promise.all(
    ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"].map((name) => runGit(repository, ["var", name], { expect: "any" })),
  );
  if (answers.every(({ code }) => code === 0)) return;
  throw new CoppiceError(
    "no-identity",
    "git has no identity (user.name and user.email) to commit with.",
    'git config --global user.name "Your Name" && git config --global user.email you@example.com',
  );
}

const parentFlags = (parents: readonly string[]): string[] => parents.flatMap((parent) => ["-p", parent]);

/** A commit that only holds a tree safe. It is never signed and runs no hook, so nothing can refuse it. */
export function snapshotCommit(
  place: GitPlace,
  tree: string,
  parents: readonly string[],
  message: string,
  options: GitOptions = {},
): Promise<string> {
  return git(place, ["commit-tree", "--no-gpg-sign", ...parentFlags(parents), tree], { ...options, input: message });
}

/** For snapshots that must work where git has no identity. */
export const ANONYMOUS: GitOptions = {
  env: { GIT_AUTHOR_NAME: "coppice", GIT_AUTHOR_EMAIL: "", GIT_COMMITTER_NAME: "coppice", GIT_COMMITTER_EMAIL: "" },
};

async function passMessageHook(repository: Repository, checkout: GitPlace, message: string): Promise<string> {
  if (!mayHaveHook(repository, "commit-msg")) return message;
  const file = join(repository.gitDir, `COPPICE_MSG_${newId()}`);
  writeFileSync(file, message);
  try {
    const args = ["hook", "run", "--ignore-missing", "commit-msg", "--", file];
    const result = await runGit(checkout, args, { expect: "any", signal: repository.context.signal });
    if (result.code === 0) return readFileSync(file, "utf8");
    const hint = "Use a message that the hook accepts.";
    throw new CoppiceError("commit-refused", `The commit-msg hook refused the message: ${complaintOf(result)}`, hint);
  } finally {
    rmSync(file, { force: true });
  }
}

/** A commit for the base, with the repository's identity, signing and `commit-msg` hook, which runs in `checkout`. */
export async function createCommit(
  repository: Repository,
  checkout: GitPlace,
  commit: { tree: string; parent: string; message: string },
): Promise<string> {
  const input = await passMessageHook(repository, checkout, `${commit.message.trim()}\n`);
  const sign = isTrue(repository.settings.get("commit.gpgsign"));
  const args = ["commit-tree", ...(sign ? ["-S"] : []), "-p", commit.parent, commit.tree];
  const { interactive, signal } = repository.context;
  const result = await runGit(checkout, args, { input, expect: "any", ...(sign && { terminal: interactive, signal }) });
  if (result.code === 0) return result.stdout.trim();
  throw new CoppiceError(
    "commit-refused",
    `git could not ${sign ? "sign" : "make"} the commit: ${complaintOf(result)}`,
    sign ? "Check your signing key: git config --get-regexp 'gpg|signingkey'" : "See what is off: coppice doctor",
  );
}
