import { CoppiceError, messageOf } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { retry } from "../base/retry.js";
import { shellWord, someOf } from "../base/text.js";
import { gitErrorText, isContention, runGit } from "../git/git.js";
import { linkedMetadata } from "../git/links.js";
import { pausedOperation } from "../git/paused.js";
import { branchRef, readReflog, resolveCommit, updateRefs } from "../git/refs.js";
import type { Worktree } from "../git/worktrees.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import type { Base } from "../repo/bases.js";
import { holderOf } from "../repo/find-worktree.js";
import type { Project } from "../repo/project.js";
import type { Landed, Note } from "../safety/journal/entries.js";
import { appendEntries, appendNote, newStamp } from "../safety/journal/journal.js";

const FAST_FORWARD = [
  "merge",
  "--quiet",
  "--ff-only",
  "--no-squash",
  "--no-autostash",
  "--no-overwrite-ignore",
  "--no-verify-signatures",
];

/** One call moves the files and the branch. It keeps the edits that it can, and refuses if it cannot. */
const MOVE_BACK = ["checkout", "--quiet", "--no-overwrite-ignore", "--no-recurse-submodules", "--no-track", "-B"];

/** The work that a base moves for. With it, the move can be undone. */
export interface LandedWork extends Pick<Landed, "head" | "children" | "byRun"> {
  /** Its branch, or a detached worktree's name. */
  source: string;
  /** Its worktree. */
  path?: string | undefined;
}

async function moveCheckout(
  project: Project,
  checkout: Worktree,
  base: string,
  to: string,
  args: readonly string[],
  ownConfig: readonly string[] = [],
): Promise<void> {
  const blocked = (cause: string): CoppiceError =>
    new CoppiceError(
      "base-blocked",
      `${base} cannot move: ${cause}.`,
      `See what is in the way: git -C ${shellWord(checkout.path)} status`,
    );
  const paused = pausedOperation(checkout.gitDir);
  if (paused) throw blocked(`a ${paused} is paused in ${checkout.path}`);
  const place = placeOf(project, checkout);
  let inTheWay: string[] = [];
  const move = (): Promise<void> =>
    retry(async () => {
      const config = ["gc.auto=0", "maintenance.auto=false", "submodule.recurse=false", ...ownConfig];
      const result = await runGit(place, args, { expect: "any", config });
      if (result.code === 0) return;
      inTheWay = [...result.stderr.matchAll(/^\t(.+)$/gm)].map((match) => match[1] ?? "");
      throw blocked(
        inTheWay.length > 0
          ? `uncommitted work in ${checkout.path} would be overwritten (${someOf(inTheWay)})`
          : gitErrorText(result),
      );
    }, isContention);
  await move().catch(async (error: unknown) => {
    if (inTheWay.length === 0) throw error;
    const { withTicksLifted } = await import("../safety/ticks/lift.js");
    if (!(await withTicksLifted(project, place, to, move))) throw error;
  });
}

/** The checkout whose files must move with the base. */
async function checkoutOf(project: Project, base: string): Promise<Worktree | undefined> {
  const checkout = holderOf(await listWorktrees(project), base);
  return checkout && (checkout.main || linkedMetadata(checkout.path) === realPath(checkout.gitDir))
    ? checkout
    : undefined;
}

function asBlocked(base: string, error: unknown): CoppiceError {
  if (error instanceof CoppiceError && error.code === "base-blocked") return error;
  return new CoppiceError(
    "base-blocked",
    `${base} cannot move: ${messageOf(error)}`,
    "See what is off: coppice doctor",
  );
}

function noteOfMove(project: Project, { name, local, remote }: Base, to: string, work: LandedWork | undefined): Note {
  const message =
    work && !work.byRun
      ? `Squashed ${work.source} onto ${name} as ${to.slice(0, 7)}.`
      : `Moved ${name} ${local ? `from ${local.slice(0, 7)} ` : ""}to ${to.slice(0, 7)}.`;
  const from = local ?? remote;
  const landed =
    work && from
      ? { from, to, remoteTip: remote, head: work.head, children: work.children, byRun: work.byRun }
      : undefined;
  return { ...newStamp(project), kind: "land", branch: name, path: work?.path, source: work?.source, landed, message };
}

/**
 * Moves a local base, which need not exist yet, to its descendant `to`, with the files of whichever checkout has it.
 * Returns false if someone else moved it first. Uncommitted edits are never stashed or overwritten: if they are in the
 * way it throws, and nothing has changed. Ticks in a task file go along. `advanceBase` calls it, under the landing lock.
 */
export async function moveBase(project: Project, base: Base, to: string, work?: LandedWork): Promise<boolean> {
  const { name, local: from } = base;
  if (from === to) return true;
  const ref = branchRef(name);
  const movedMeanwhile = async (): Promise<boolean> => (await resolveCommit(project, ref)) !== from;
  if (await movedMeanwhile()) return false;
  const checkout = await checkoutOf(project, name);
  // The note comes first, so that no kill leaves a landing without the id that undoes it.
  const note = noteOfMove(project, base, to, work);
  appendEntries(project, [note]);
  try {
    if (checkout) await moveCheckout(project, checkout, name, to, [...FAST_FORWARD, to]);
    else await updateRefs(project, [{ ref, to, from: from ?? null }], "landed");
    return true;
  } catch (error) {
    appendNote(project, { kind: "drop", of: note.id, message: `${name} did not move to ${to.slice(0, 7)} after all.` });
    if (await movedMeanwhile()) return false;
    throw asBlocked(name, error);
  }
}

/** Moves a base from `from` back to its ancestor `to`, by the same rules. The caller holds the landing lock. */
export async function moveBaseBack(project: Project, base: string, from: string, to: string): Promise<void> {
  const ref = branchRef(base);
  const checkout = await checkoutOf(project, base);
  const moveTo = (place: Worktree, commit: string): Promise<void> =>
    moveCheckout(project, place, base, commit, [...MOVE_BACK, base, commit, "--"], ["core.hooksPath=/dev/null"]);
  try {
    if (!checkout) return await updateRefs(project, [{ ref, to, from }], "landing undone");
    await moveTo(checkout, to);
    // `checkout` cannot be told where the branch must stand, so the reflog shows whether a commit slipped in before it.
    const log = (await readReflog(project, ref)).map(({ commit }) => commit);
    const before = log.at(-1) === to ? log.findLast((commit) => commit !== to) : undefined;
    if (!before || before === from) return;
    await moveTo(checkout, before);
    throw new Error("it got a newer commit meanwhile.");
  } catch (error) {
    throw asBlocked(base, error);
  }
}
