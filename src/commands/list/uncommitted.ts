// Counts the lines of a worktree's uncommitted work. A clean worktree costs nothing. One with edits costs a git
// process, unless the cache has the count for the same edits.

import { join } from "node:path";
import * as z from "zod/mini";
import { readBytes, statOf } from "../../base/files.js";
import { type Checkout, untrackedFiles } from "../../conflicts/snapshot.js";
import { git, splitRecords } from "../../git/git.js";
import type { AnswerCache, Key, Question } from "../../repo/answer-cache.js";
import type { Project } from "../../repo/project.js";
import type { Contents } from "../../safety/facts/contents.js";
import { editsKeyMaker } from "./edits-key.js";
import type { LineCounts } from "./entry.js";

/** The lines of a larger file are not counted, as in `diff`. */
const LARGEST_COUNTED_BYTES = 2 ** 20;

/** Untracked files beyond these count as files only, so that a directory which nobody ignored does not slow `list`. */
const MOST_READ = 500;

/** With more changed files than this, git is asked about the whole checkout, and its answer is not cached. */
const MOST_NAMED = 100;

/** Git looks this far into a file for the NUL byte that makes it binary. */
const SNIFFED_BYTES = 8000;

function linesIn(path: string): number {
  const stat = statOf(path);
  if (!stat?.isFile() || stat.size > LARGEST_COUNTED_BYTES) return stat?.isSymbolicLink() ? 1 : 0;
  const bytes = readBytes(path);
  if (!bytes || bytes.subarray(0, SNIFFED_BYTES).includes(0)) return 0;
  let lines = 0;
  for (let at = 0; at < bytes.length; at = bytes.indexOf("\n", at) + 1 || bytes.length) lines++;
  return lines;
}

const EDITS: Question<LineCounts> = {
  name: "edits",
  schema: z.object({ files: z.number(), added: z.number(), deleted: z.number() }),
};

async function countEdits(checkout: Checkout, head: string, changed: readonly string[]): Promise<LineCounts> {
  const only = changed.length > MOST_NAMED ? [] : changed.map((path) => `:(literal)${path}`);
  const args = ["diff-index", "--numstat", "-M", "--ignore-submodules=dirty", head, "--", ...only];
  const config = [`core.bigFileThreshold=${LARGEST_COUNTED_BYTES}`, "core.fsmonitor=false"];
  const counts = { files: 0, added: 0, deleted: 0 };
  for (const line of splitRecords(await git(checkout, args, { readOnly: true, config }), "\n")) {
    const [added, deleted] = line.split("\t", 2);
    counts.files++;
    counts.added += Number(added) || 0;
    counts.deleted += Number(deleted) || 0;
  }
  return counts;
}

type UncommittedCounter = (
  checkout: Checkout,
  contents: Pick<Contents, "head" | "changed" | "untracked">,
  included: readonly string[],
) => Promise<LineCounts>;

export function uncommittedCounter(project: Project, cache: AnswerCache): UncommittedCounter {
  const keyOf = editsKeyMaker(project, LARGEST_COUNTED_BYTES);
  return async (checkout, { head = "HEAD", changed, untracked }, included) => {
    const key = (): Key | undefined =>
      head === "HEAD" || changed.length > MOST_NAMED ? undefined : keyOf(checkout, head, changed);
    const [[edits], all] = await Promise.all([
      changed.length === 0
        ? []
        : cache.answerEach(EDITS, [checkout], key, async () => [await countEdits(checkout, head, changed)]),
      untrackedFiles(checkout, untracked),
    ]);
    const { files = 0, added = 0, deleted = 0 } = edits ?? {};
    const newFiles = all.filter((path) => !included.includes(path));
    const newLines = newFiles
      .slice(0, MOST_READ)
      .reduce((sum, path) => sum + linesIn(join(checkout.workTree, path)), 0);
    return { files: files + newFiles.length, added: added + newLines, deleted };
  };
}
