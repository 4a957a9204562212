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

export interface DescribedCommit {
  id: string;
  /** Author, author date and subject, which a rebase keeps even where it changes the content. */
  identity: string;
  emails: string[];
  subject: string;
  isMerge: boolean;
}

/** Describes the commits that `rev-list` picks with these revisions and flags. Missing ones are left out. */
export async function describeCommits(
  place: GitPlace,
  revisions: readonly string[],
  ...flags: string[]
): Promise<DescribedCommit[]> {
  const args = [
    "rev-list",
    "--no-commit-header",
    "--ignore-missing",
    "--format=%H%x00%ae%x00%ce%x00%at%x00%P%x00%s",
    ...flags,
  ];
  const output = await git(place, [...args, "--stdin"], { input: `${revisions.join("\n")}\n` });
  return splitRecords(output, "\n").map((line) => {
    const [id = "", author = "", committer = "", at, parents = "", subject = ""] = line.split("\0");
    return {
      id,
      identity: `${author} ${at} ${subject}`,
      emails: [author.toLowerCase(), committer.toLowerCase()],
      subject,
      isMerge: parents.includes(" "),
    };
  });
}

/** Flags for a `git log` whose output is read, so that the user's settings neither add to it nor change its encoding. */
export const PLAIN_LOG: readonly string[] = ["--no-show-signature", "--encoding=UTF-8"];
