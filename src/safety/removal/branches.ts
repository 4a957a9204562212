import { branchSettings, dropBranchSettings } from "../../git/branch-settings.js";
import { branchRef, type RefUpdate, updateRefs } from "../../git/refs.js";
import { checkedOutBranches } from "../../inspect/branches.js";
import { commitsOfBranch, endangered } from "../facts/commits-to-pin.js";
import type { Project } from "../../repo/project.js";
import { messageOf } from "../../base/errors.js";
import type { Undoable } from "../journal/entries.js";
import { note, record, stamp } from "../../state/journal.js";
import { pinUpdates } from "../store/pins.js";
import { exclusively } from "../../apply/settle.js";

export interface DoomedBranch {
  name: string;
  commit: string;
  /** Commits whose work is safe elsewhere, so that they and their history need no pin. */
  held: readonly string[];
}

/** Keeps the arguments of one git call, and the time under the lock, small. */
const BATCH = 1000;

const updatesFor = (entry: Undoable): RefUpdate[] => [
  ...pinUpdates(entry),
  { ref: branchRef(entry.branch ?? ""), to: null, from: entry.head },
];

async function deleteBatch(
  project: Project,
  batch: readonly DoomedBranch[],
  routine: boolean,
  kept: Map<string, string>,
): Promise<void> {
  const busy = await checkedOutBranches(project);
  for (const { name } of batch) if (busy.has(name)) kept.set(name, "it is checked out");
  const doomed = batch.filter(({ name }) => !kept.has(name));
  const groups = await Promise.all(doomed.map(({ name, commit }) => commitsOfBranch(project, name, commit)));
  const pins = await endangered(project, groups, {
    losing: doomed.map(({ name }) => name),
    held: doomed.flatMap(({ held }) => held),
  });
  const entries = doomed.map(({ name, commit }, index): Undoable => {
    const branch = { branch: name, head: commit, branchDeleted: true, branchSettings: branchSettings(project, name) };
    return {
      ...stamp(project),
      kind: "delete-branch",
      ...branch,
      pins: pins[index] ?? [],
      files: [],
      bytes: 0,
      routine,
    };
  });
  record(project, entries);
  // One branch that moved meanwhile fails the whole transaction; then each is tried alone.
  await updateRefs(project, entries.flatMap(updatesFor), "deleted").catch(async () => {
    for (const entry of entries) {
      await updateRefs(project, updatesFor(entry), "deleted").catch((error: unknown) => {
        kept.set(entry.branch ?? "", messageOf(error));
        note(project, { kind: "drop", of: entry.id, message: `Kept ${entry.branch} after all: ${messageOf(error)}` });
      });
    }
  });
  for (const { name } of doomed) if (!kept.has(name)) await dropBranchSettings(project, name);
}

/** Deletes branches that have no worktree, each only if it is still at its commit. Returns those kept, and why. */
export async function deleteBranches(
  project: Project,
  branches: readonly DoomedBranch[],
  routine = false,
): Promise<Map<string, string>> {
  const kept = new Map<string, string>();
  for (let from = 0; from < branches.length; from += BATCH) {
    await exclusively(project, () => deleteBatch(project, branches.slice(from, from + BATCH), routine, kept));
  }
  return kept;
}
