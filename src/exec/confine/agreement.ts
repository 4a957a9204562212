// What coppice remembers of a confined worktree between two exchanges, to tell which side has moved since.

import { join } from "node:path";
import * as z from "zod/mini";
import { orUndefined } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { statOf } from "../../base/files.js";
import { shortHash } from "../../base/text.js";
import { branchRef } from "../../git/refs.js";
import type { Format } from "../../repo/stored.js";
import { readStored, writeStored } from "../../repo/stored.js";
import { privateGitDir, privatePath } from "./state.js";

/** `commit` is undefined on a branch that has none yet. */
export interface Head {
  branch?: string | undefined;
  commit?: string | undefined;
}

/** Where both sides stood after the last exchange. Without it, both count as having moved, which loses nothing. */
export interface Agreement extends Head {
  /** The private repository's `stampOf` then. */
  stamp: string;
  /** The commit that the real branch is being moved to. It tells a killed exchange from a move by someone else. */
  taking?: string | undefined;
  /** The only other branch that confined code is shown, if it is a task's. */
  onlyBase?: string | undefined;
}

const text = z.optional(z.string());
const AGREEMENT_FORMAT: Format<Agreement> = {
  version: 1,
  schema: z.object({ branch: text, commit: text, stamp: z.string(), taking: text, onlyBase: text }),
};

const agreementFile = (gitDir: string): string => privatePath(gitDir, "agreement.json");

export function readAgreement(gitDir: string): Agreement | undefined {
  const stored = readStored(AGREEMENT_FORMAT, agreementFile(gitDir));
  return isUnknown(stored) ? undefined : stored;
}

export function writeAgreement(gitDir: string, agreement: Agreement): void {
  writeStored(AGREEMENT_FORMAT, agreementFile(gitDir), agreement);
}

export const isSameHead = (a: Head, b: Head | undefined): boolean => a.branch === b?.branch && a.commit === b?.commit;

const WATCHED = ["HEAD", "logs/HEAD", "logs/refs/stash", "refs/heads", "index", "config", "objects/info/alternates"];

/** Changes whenever confined git commits, stages, stashes or switches, or alters how its repository is read. */
export function stampOf(gitDir: string, branch = ""): string {
  const stamps = [...WATCHED, branchRef(branch)].map((name) => {
    const stat = orUndefined(() => statOf(join(privateGitDir(gitDir), name)));
    return stat && [stat.ino, stat.size, stat.ctimeMs];
  });
  return shortHash(JSON.stringify(stamps));
}
