import { type GitPlace, git, splitRecords } from "./git.js";

export interface LoggedCommit {
  commit: string;
  /** When it was committed, in milliseconds. */
  at: number;
  /** `Name <email>`. */
  author: string;
  subject: string;
  body: string;
}

/** The commits that `rev-list` picks with these flags and revisions. */
export async function readCommits(
  place: GitPlace,
  flags: readonly string[],
  revisions: readonly string[],
): Promise<LoggedCommit[]> {
  if (revisions.length === 0) return [];
  const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%x00%H%n%ct%n%an <%ae>%n%s%n%b"];
  const output = await git(place, ["rev-list", ...format, ...flags, "--stdin"], { input: `${revisions.join("\n")}\n` });
  return splitRecords(output, "\0").map((record) => {
    const [commit = "", seconds, author = "", subject = "", ...body] = record.split("\n");
    return { commit, at: Number(seconds) * 1000, author, subject, body: body.join("\n").trim() };
  });
}

/** Flags for a `git log` whose output is read, so that the user's settings neither add to it nor change its encoding. */
export const PLAIN_LOG: readonly string[] = ["--no-show-signature", "--encoding=UTF-8"];
