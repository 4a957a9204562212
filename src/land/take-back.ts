// Takes a landing off its base. This is the only way in which a base moves back, and only `restore ID` asks for it.
//
// 1. Under the landing lock, check that the landing is still the base's tip, and that no remote has any of it.
// 2. Pin the landed commit, with a journal entry of its own.
// 3. Move the base back (`move-base.ts`), and note that. A repeated call finds the base where it was, or that note.

import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { establish } from "../base/fact.js";
import { git, splitRecords } from "../git/git.js";
import { branchRef, branchTip, isAncestor, readRefs, refsContaining, shortName, updateRefs } from "../git/refs.js";
import { isClaimed } from "../repo/branches.js";
import { fetchBase } from "../repo/fetch-base.js";
import { gitOnBranch } from "../repo/git-on-branch.js";
import type { Project } from "../repo/project.js";
import { isUndoable, type JournalEntry, type Undoable } from "../safety/journal/entries.js";
import { appendEntries, appendNote, newStamp, readJournal } from "../safety/journal/journal.js";
import { type JournalledLanding, landingsIn } from "../safety/journal/landings.js";
import { pinUpdates } from "../safety/store/pins.js";
import { withLandingLock } from "./land.js";
import { moveBaseBack } from "./move-base.js";

/** The landing's oldest commit. The base may have caught up with its remote in the same move, which is no part of it. */
async function firstCommit(project: Project, { from, to, remoteTip = from }: JournalledLanding): Promise<string> {
  const commits = await git(project, [
    "rev-list",
    "--first-parent",
    "--ignore-missing",
    to,
    `^${from}`,
    `^${remoteTip}`,
    "--",
  ]);
  return splitRecords(commits, "\n").at(-1) ?? to;
}

/** A remote branch that has some of the landing, if any has. */
async function pushedTo(project: Project, landing: JournalledLanding): Promise<string | undefined> {
  const holders = await refsContaining(project, [await firstCommit(project, landing)], ["refs/remotes"]);
  return holders.map(shortName).find((name) => !name.endsWith("/HEAD"));
}

/** The landings among these entries that `restore` can undo, as far as is known without a fetch. Oldest first. */
export async function undoableLandings(
  project: Project,
  entries: readonly JournalEntry[],
): Promise<JournalledLanding[]> {
  const refs = await readRefs(project, ["refs/heads"]);
  const undoable: JournalledLanding[] = [];
  for (const landing of landingsIn(entries).values()) {
    const isTip = landing.state === "landed" && refs.get(branchRef(landing.base)) === landing.to;
    const unpushed = isTip && (await establish(() => pushedTo(project, landing))) === undefined;
    if (unpushed || landing.state === "taken-back") undoable.push(landing);
  }
  return undoable;
}

async function revertHint(project: Project, landing: JournalledLanding): Promise<string> {
  const { git: inCheckout, switchTo } = await gitOnBranch(project, landing.base);
  const [first, last] = [await firstCommit(project, landing), landing.to].map((commit) => commit.slice(0, 12));
  return `Undo it with a new commit: ${switchTo}${inCheckout} revert --no-edit ${first === last ? last : `${first}~1..${last}`}`;
}

/** Returns the base's tip. It is where the base was before the landing, if an earlier undo got that far. */
async function requireUnpushedTip(project: Project, landing: JournalledLanding): Promise<string> {
  const { base, from, to, note } = landing;
  const refusal = (cause: string, hint: string): CoppiceError =>
    new CoppiceError("base-blocked", `The landing of ${note.source} cannot be undone: ${cause}.`, hint);
  const tip = await branchTip(project, base);
  const kept = tip !== undefined && (await isAncestor(project, to, tip).catch(() => false));
  if (!tip || (tip !== from && !kept))
    throw refusal(
      `${base} has been ${tip ? "rewritten" : "deleted"} since`,
      "See what else can be restored: coppice log",
    );
  const remote = await pushedTo(project, landing);
  if (remote) throw refusal(`it is pushed to ${remote}`, await revertHint(project, landing));
  if (tip !== to && tip !== from) throw refusal(`${base} has newer commits`, await revertHint(project, landing));
  if (note.source && (await isClaimed(project, note.source))) {
    const hint = `When it has ended: ${coppiceCommand(["restore", note.id])}`;
    throw new CoppiceError("run-active", `The run that landed ${note.source} is still live.`, hint);
  }
  return tip;
}

/** The entry is that of a deleted branch, which every release can read and restore, and which gives up its pin like any. */
async function pinLanded(project: Project, { note, to }: JournalledLanding): Promise<void> {
  const branch = `landed-${note.id}`;
  const earlier = readJournal(project)
    .entries.filter(isUndoable)
    .find((other) => other.branch === branch);
  const what = { kind: "delete-branch", cause: "landing", branch, head: to, routine: true } as const;
  const entry: Undoable = earlier ?? { ...newStamp(project), ...what, pins: [to], files: [], bytes: 0 };
  if (!earlier) appendEntries(project, [entry]);
  await updateRefs(project, pinUpdates(entry), "pinned");
}

/** Moves the base back to where it was before the landing. If it throws, the base and its checkout are as they were. */
export async function takeBackLanding(project: Project, landing: JournalledLanding): Promise<void> {
  const { base, from, to, note } = landing;
  if (landing.state !== "landed") return;
  // A push to a URL, or one that was killed, leaves no trace here.
  await fetchBase(project, { base });
  await withLandingLock(project, project.context.signal, async () => {
    if ((await requireUnpushedTip(project, landing)) === to) {
      await pinLanded(project, landing);
      await moveBaseBack(project, base, to, from);
    }
    appendNote(project, { kind: "restoring", of: note.id, branch: base, message: `Moved ${base} back.` });
  });
}
