import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { CoppiceError } from "../base/errors.js";
import type { ProgramResult } from "../base/subprocess.js";
import { newId } from "../base/text.js";
import { type GitOptions, type GitPlace, git, gitErrorText, runGit } from "./git.js";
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

/** Commits a tree only to keep it from garbage collection. Signing and hooks are skipped, since either could refuse. */
export function snapshotCommit(
  place: GitPlace,
  tree: string,
  parents: readonly string[],
  message: string,
  options: GitOptions = {},
): Promise<string> {
  return git(place, ["commit-tree", "--no-gpg-sign", ...parentFlags(parents), tree], { ...options, input: message });
}

/** Options that commit under coppice's own name, for snapshots that must work where the user has set no identity. */
export const COPPICE_IDENTITY: GitOptions = {
  env: { GIT_AUTHOR_NAME: "coppice", GIT_AUTHOR_EMAIL: "", GIT_COMMITTER_NAME: "coppice", GIT_COMMITTER_EMAIL: "" },
};

/** Returns the message as the `commit-msg` hook leaves it, and throws if the hook refuses it. */
async function runCommitMsgHook(repository: Repository, checkout: GitPlace, message: string): Promise<string> {
  if (!mayHaveHook(repository, "commit-msg")) return message;
  const file = join(repository.gitDir, `COPPICE_MSG_${newId()}`);
  writeFileSync(file, message);
  try {
    const args = ["hook", "run", "--ignore-missing", "commit-msg", "--", file];
    const result = await runGit(checkout, args, { expect: "any", signal: repository.context.signal });
    if (result.code === 0) return readFileSync(file, "utf8");
    const hint = "Use a message that the hook accepts.";
    throw new CoppiceError("commit-refused", `The commit-msg hook refused the message: ${gitErrorText(result)}`, hint);
  } finally {
    rmSync(file, { force: true });
  }
}

/** Commits as the user would: with their identity, signing and `commit-msg` hook. The hook runs in `checkout`. */
export async function createCommit(
  repository: Repository,
  checkout: GitPlace,
  commit: { tree: string; parent: string; message: string },
): Promise<string> {
  const input = await runCommitMsgHook(repository, checkout, `${commit.message.trim()}\n`);
  const sign = isTrue(repository.settings.get("commit.gpgsign"));
  return commitTree(repository, checkout, { ...commit, message: input, sign });
}

/** Signing may ask for a passphrase, and two such questions at once would garble the terminal. */
const oneSigner = pLimit(1);

/** Commits with the message exactly as it is given, and runs no hook. */
export async function commitTree(
  repository: Repository,
  checkout: GitPlace,
  commit: { tree: string; parent: string; message: string; sign: boolean },
  options: GitOptions = {},
): Promise<string> {
  const { sign, message: input } = commit;
  const args = ["commit-tree", ...(sign ? ["-S"] : []), "-p", commit.parent, commit.tree];
  const { interactive, signal } = repository.context;
  // Git labels a message with this encoding and does not convert it, and every message here is UTF-8.
  const config = [...(options.config ?? []), "i18n.commitEncoding=UTF-8"];
  const run = (): Promise<ProgramResult> =>
    runGit(checkout, args, {
      ...options,
      config,
      input,
      expect: "any",
      ...(sign && { terminal: interactive, signal }),
    });
  const result = await (sign && interactive ? oneSigner(run) : run());
  if (result.code === 0) return result.stdout.trim();
  throw new CoppiceError(
    "commit-refused",
    `git could not ${sign ? "sign" : "make"} the commit: ${gitErrorText(result)}`,
    sign ? "Check your signing key: git config --get-regexp 'gpg|signingkey'" : "See what is off: coppice doctor",
  );
}
