import type { Command } from "commander";
import { CoppiceError } from "../../base/errors.js";
import { someOf } from "../../base/text.js";
import { formatDuration } from "../../base/units.js";
import type { DiffOptions, DiffResult } from "../../commands/review/diff.js";
import { WORKTREE_HELP } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printToStderr, styled } from "../output.js";

type Flags = Pick<DiffOptions, "stat" | "sinceSeen"> & { markSeen?: boolean };

/** Says on stderr what the output is not, so that a patch in a pipe stays a patch. */
function explain(result: DiffResult, { sinceSeen }: Flags, invocation: Invocation): void {
  const { path, seenUnknown, seenAt, paused, files, base, partlyLanded } = result;
  if (seenUnknown) invocation.warn(`What you last saw cannot be read, so this is all of the work: ${seenUnknown}`);
  else if (sinceSeen && path && seenAt === null)
    printToStderr(styled("dim", "You have not looked yet, so this is all of the work."));
  if (paused) invocation.warn(`A ${paused} is paused, so files may hold conflict markers.`);
  const start = partlyLanded ? `its work landed on ${base}` : `it left ${base ?? "its base"}`;
  const since = seenAt === null ? start : `you looked, ${formatDuration(Date.now() - seenAt)} ago`;
  if (files.length === 0) printToStderr(styled("dim", `No changes since ${since}.`));
  else if (partlyLanded && seenAt === null) printToStderr(styled("dim", `What has landed on ${base} is left out.`));
}

async function showFiles(options: DiffOptions, invocation: Invocation): Promise<DiffResult> {
  const { diff } = await import("../../commands/review/diff.js");
  const { statLines } = await import("../views/review.js");
  const result = await diff(options);
  if (!invocation.json) explain(result, options, invocation);
  invocation.result(result, () => statLines(result, process.stdout.columns || Infinity));
  return result;
}

async function showPatch(options: DiffOptions, invocation: Invocation): Promise<DiffResult> {
  const { diffPatch } = await import("../../commands/review/patch.js");
  const { patchForTerminal, WHY_OMITTED } = await import("../views/review.js");
  const { page } = await import("../pager.js");
  const { isTTY } = process.stdout;
  const result = await diffPatch({ ...options, binary: !isTTY });
  if (!isTTY) process.stdout.write(result.patch);
  else if (result.patch.length > 0)
    await page(patchForTerminal(result.patch), result.path ?? options.cwd ?? ".", invocation.options);
  explain(result, options, invocation);
  const missing = result.files.flatMap(({ path, omitted, oldMode, newMode }) => {
    const wasRead = oldMode !== null || newMode !== null;
    return omitted && (!wasRead || (isTTY && omitted === "too-large")) ? [`${path} (${WHY_OMITTED[omitted]})`] : [];
  });
  if (missing.length > 0) invocation.warn(`Not shown: ${someOf(missing, 8)}.`);
  return result;
}

export function addDiff(program: Command, invocation: Invocation): void {
  program
    .command("diff")
    .summary("show all of a worktree's work: commits, edits and untracked files")
    .description(
      "Show all of a worktree's work since it left its base or parent: commits, edits and untracked files, but nothing that has landed. On a terminal it uses your git pager, and in a pipe it prints a patch for git apply. It leaves the worktree and its index alone.",
    )
    .argument("[worktree]", `${WORKTREE_HELP}; the branch needs no worktree (default: the one you are in)`)
    .option("--stat", "only the files, and how many lines changed in each")
    .option("--since-seen", "only what has changed since you last looked")
    .option("--mark-seen", "count this as a look (default: on a terminal, without --stat or --json)")
    .option("--no-mark-seen", "do not")
    .action(async (worktree: string | undefined, flags: Flags) => {
      if (flags.stat && flags.markSeen)
        throw new CoppiceError("usage", "--stat shows no lines to mark as seen.", invocation.hintWithout("--stat"));
      const options = { ...flags, ...invocation.options, worktree };
      const isPatch = !flags.stat && !invocation.json;
      const { path, snapshot } = await (isPatch ? showPatch : showFiles)(options, invocation);
      if (!path && flags.markSeen) invocation.warn(`--mark-seen has no effect, since ${worktree} has no worktree.`);
      if (!path || !(flags.markSeen ?? (isPatch && process.stdout.isTTY))) return;
      const { markSeen } = await import("../../commands/review/seen.js");
      await markSeen({ ...invocation.options, worktree: path, snapshot }).catch((error: Error) =>
        invocation.warn(`Could not note that you have seen this: ${error.message}`),
      );
    });
}
