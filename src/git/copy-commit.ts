// Commits the same message again, by the same author and at the same author date, on another parent.

import { commitTree } from "./commits.js";
import { type GitPlace, git, splitRecords } from "./git.js";
import { isTrue, type Repository } from "./repository.js";

export interface CommitToCopy {
  id: string;
  tree: string;
  parent: string;
  message: string;
  /** The variables that give a commit its author. */
  author: Record<string, string>;
  /** The present user committed it, and signed it. */
  signedByUser: boolean;
}

/** The address that the user's commits are made with, in lower case. */
export const committerEmail = ({ settings }: Repository): string | undefined =>
  (process.env.GIT_COMMITTER_EMAIL ?? settings.get("user.email"))?.toLowerCase();

/** The commits, in the order given. Each must have one parent. */
export async function readCommitsToCopy(repository: Repository, ids: readonly string[]): Promise<CommitToCopy[]> {
  const read = async (...flags: string[]): Promise<string[]> => {
    const args = ["rev-list", "--no-walk=unsorted", "--encoding=UTF-8", ...flags, "--stdin"];
    return splitRecords(await git(repository, args, { input: `${ids.join("\n")}\n` }), "\0");
  };
  // No format says whether a commit is signed without running gpg, so the raw headers are read for that.
  const [records, raw] = await Promise.all([
    read("--no-commit-header", "--date=raw", "--format=%x00%H%n%T%n%P%n%an%n%ae%n%ad%n%ce%n%B%x00"),
    read("--header"),
  ]);
  const user = committerEmail(repository);
  return records
    .filter((record) => record !== "\n")
    .map((record, at) => {
      const [id = "", tree = "", parent = "", name = "", email = "", date, committer, ...message] = record.split("\n");
      return {
        id,
        tree,
        parent,
        message: message.join("\n"),
        author: { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` },
        signedByUser: /^gpgsig(-sha256)? /m.test(raw[at] ?? "") && committer?.toLowerCase() === user,
      };
    });
}

/** The copy is signed if the config says to sign, or the user had signed the original. No hook runs, as in a rebase. */
export function copyCommit(
  repository: Repository,
  checkout: GitPlace,
  { message, author, signedByUser }: CommitToCopy,
  at: { tree: string; parent: string },
): Promise<string> {
  const sign = signedByUser || isTrue(repository.settings.get("commit.gpgsign"));
  return commitTree(repository, checkout, { ...at, message, sign }, { env: author });
}
