// Undoes a landing, which only its own id asks for. The base goes back (`land/take-back.ts`), the branch and its worktree
// return like any that were removed, and the children that followed the branch to the base are stacked on it again.
// The landing counts as undone only after all of that, so the same command goes on after a kill.

import { coppiceCommand } from "../../base/command-line.js";
import { throwIfAborted } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { someOf } from "../../base/text.js";
import { BASE_KEY, branchSetting } from "../../git/branch-settings.js";
import { branchTip, readRefs, refsContaining, shortName } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { takeBackLanding } from "../../land/take-back.js";
import { baseNamed } from "../../repo/bases.js";
import { holderOf } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import { readHistory, type UndoableChange } from "../../safety/journal/history.js";
import { appendNote, readJournal } from "../../safety/journal/journal.js";
import { type JournalledLanding, landingsIn } from "../../safety/journal/landings.js";
import { recordedBottom, recordedForkPoints, writeRecord } from "../../stacks/record.js";
import type { Restored } from "./result.js";

/** What the landing's command removed, and whatever has removed its branch or worktree since. Newest first. */
function removalsAfter(project: Project, { note, head, to }: JournalledLanding): UndoableChange[] {
  return [...readHistory(project).changes.values()].reverse().filter(({ entry, state }) => {
    if (state !== "restorable" || entry.at < note.at) return false;
    if (!["remove", "prune", "delete-branch"].includes(entry.kind)) return false;
    const isOwn = entry.branch
      ? entry.branch === note.source && [head, to].includes(entry.head ?? "")
      : entry.detachedAt === head;
    return isOwn || (entry.operation === note.operation && !entry.routine);
  });
}

/** `builtOn` are the branches that have the landed commit. In a child it now stands for the parent's work. */
async function restack(
  project: Project,
  { base, head, to, children = [] }: JournalledLanding,
  parent: string,
  builtOn: readonly string[],
): Promise<void> {
  const refs = await readRefs(project);
  for (const child of children) {
    const followedTo = branchSetting(project, child, BASE_KEY);
    if (!followedTo || baseNamed(project, refs, followedTo).name !== base) continue;
    const forkPoints = [head, ...(builtOn.includes(child) ? [to] : []), ...recordedForkPoints(project, child)];
    const record = { base: parent, bottom: recordedBottom(project, child) ?? followedTo, forkPoints };
    await writeRecord(project, child, record);
    progress(project.context, `${child} is stacked on ${parent} again.`);
  }
}

/** A run's branch has no base yet. One that was synced onto its own landing must count that commit as its work again. */
async function markUnlanded(project: Project, { base, to }: JournalledLanding, branch: string): Promise<void> {
  const own = branchSetting(project, branch, BASE_KEY) || base;
  const forkPoints = recordedForkPoints(project, branch).filter((commit) => commit !== to);
  const record = { base: own, bottom: recordedBottom(project, branch) ?? "", forkPoints };
  await writeRecord(project, branch, record);
}

async function repairRecords(project: Project, landing: JournalledLanding, branch: string): Promise<void> {
  const { note, to, children = [] } = landing;
  const builtOn = (await refsContaining(project, [to], ["refs/heads"])).map(shortName);
  const exists = (await branchTip(project, branch)) !== undefined;
  if (exists) await markUnlanded(project, landing, branch);
  await restack(project, landing, branch, builtOn);
  const others = builtOn.filter((other) => other !== branch && !children.includes(other));
  if (others.length > 0) {
    const message = `The undone work is still in ${someOf(others, 8)}, and would land again from there.`;
    warn(
      project.context,
      message,
      `To take it out, in such a worktree: git rebase --onto ${landing.from.slice(0, 12)} ${to.slice(0, 12)}`,
    );
  }
  const { untickUndone } = await import("../../run/done/undo.js");
  if (!(await untickUndone(project, landing)) && landing.byRun) {
    const hint = `To land their work after all: ${coppiceCommand(["finish", branch], { "--merge": true })}`;
    warn(project.context, "Any tasks that the run ticked stay ticked, so the next run passes over them.", hint);
  }
  if (!exists && !(await listWorktrees(project)).some(({ detachedAt }) => detachedAt === landing.head)) {
    const hint = `To have the landed commit on a branch: ${coppiceCommand(["restore", `landed-${note.id}`])}`;
    warn(project.context, `${branch} was dropped from the saved store, so it does not come back.`, hint);
  }
}

/** Undefined if `id` is not that of a landing. `restoreChange` undoes one removal. */
export async function undoLanding(
  project: Project,
  id: string | undefined,
  restoreChange: (change: UndoableChange) => Promise<Restored>,
): Promise<Restored[] | undefined> {
  const landing = id === undefined ? undefined : landingsIn(readJournal(project).entries).get(id);
  if (!landing) return undefined;
  if (landing.state === "undone") return [];
  const { note, base, from, to } = landing;
  await takeBackLanding(project, landing);
  const path = holderOf(await listWorktrees(project), base)?.path ?? null;
  const restored: Restored[] = [
    { id: note.id, branch: base, path, files: [], left: [], movedBack: { from: to, to: from } },
  ];
  let branch = note.source ?? "";
  for (const change of removalsAfter(project, landing)) {
    throwIfAborted(project.context.signal);
    const back = await restoreChange(change);
    if (change.entry.branch === note.source) branch = back.branch ?? branch;
    restored.push(back);
  }
  await repairRecords(project, landing, branch);
  const message = `Moved ${base} back from ${to.slice(0, 7)} to ${from.slice(0, 7)} (${note.id}).`;
  appendNote(project, { kind: "restore", of: note.id, branch: base, message });
  return restored;
}
