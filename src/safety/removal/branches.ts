import { messageOf } from "../../base/errors.js";
import { branchSettings, dropBranchSettings } from "../../git/branch-settings.js";
import { branchRef, type RefUpdate, updateRefs } from "../../git/refs.js";
import { checkedOutBranches } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import { recordStacks, warnOfOrphans } from "../../stacks/follow.js";
import { commitsOfBranch, commitsToPin } from "../facts/commits-to-pin.js";
import type { Undoable } from "../journal/entries.js";
import { pendingResets } from "../journal/intents.js";
import { appendEntries, appendNote, newStamp } from "../journal/journal.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { pinUpdates, withTip } from "../store/pins.js";

export interface BranchToDelete {
  name: string;
  commit: string;
  /** Commits whose work is safe elsewhere, so that they and their history need no pin. The tip gets one anyway. */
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
  batch: readonly BranchToDelete[],
  routine: boolean,
  kept: Map<string, string>,
): Promise<void> {
  const busy = await checkedOutBranches(project);
  const resetting = pendingResets(project);
  for (const { name } of batch) if (busy.has(name) || resetting.has(name)) kept.set(name, "it is checked out");
  const deletable = batch.filter(({ name }) => !kept.has(name));
  const groups = await Promise.all(
    deletable.map(async ({ name, commit, held }) => {
      const commits = await commitsOfBranch(project, name, commit);
      // The tip gets its pin anyway, so git need not be asked about a branch that has nothing else to lose.
      return commits.every((other) => other === commit || held.includes(other)) ? [] : commits;
    }),
  );
  const pins = await commitsToPin(project, groups, {
    losing: deletable.map(({ name }) => name),
    held: deletable.flatMap(({ held }) => held),
  });
  const entries = deletable.map(({ name, commit }, index): Undoable => {
    const branch = { branch: name, head: commit, branchDeleted: true, branchSettings: branchSettings(project, name) };
    return {
      ...newStamp(project),
      kind: "delete-branch",
      ...branch,
      pins: withTip(commit, pins[index] ?? []),
      files: [],
      bytes: 0,
      routine,
    };
  });
  appendEntries(project, entries);
  // One branch that moved meanwhile fails the whole transaction; then each is tried alone.
  await updateRefs(project, entries.flatMap(updatesFor), "deleted").catch(async () => {
    for (const entry of entries) {
      await updateRefs(project, updatesFor(entry), "deleted").catch((error: unknown) => {
        kept.set(entry.branch ?? "", messageOf(error));
        appendNote(project, {
          kind: "drop",
          of: entry.id,
          message: `Kept ${entry.branch} after all: ${messageOf(error)}`,
        });
      });
    }
  });
  for (const { name } of deletable) if (!kept.has(name)) await dropBranchSettings(project, name);
}

/** Deletes branches that have no worktree, each only if it is still at its commit. Returns those kept, and why. */
export async function deleteBranches(
  project: Project,
  branches: readonly BranchToDelete[],
  routine = false,
): Promise<Map<string, string>> {
  const kept = new Map<string, string>();
  const leaving = branches.map(({ name }) => name);
  const { staying } = await recordStacks(project, { leaving });
  for (let from = 0; from < branches.length; from += BATCH) {
    await withRepositoryLock(project, () => deleteBatch(project, branches.slice(from, from + BATCH), routine, kept));
  }
  if (!routine) for (const name of leaving) if (!kept.has(name)) warnOfOrphans(project, name, staying);
  return kept;
}
