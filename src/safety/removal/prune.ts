import { CoppiceError } from "../../base/errors.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeStatus } from "../facts/status.js";
import type { Policy } from "../policy.js";
import { makeRoom } from "../store/save.js";
import { completeRemoval } from "./complete.js";
import { blankEntry, completeEntry } from "./entry.js";
import { saveAndDecide } from "./remove.js";

const GONE = { unknown: "its checkout is gone" };

/** The branch stays, and what only the metadata holds is saved. */
const POLICY: Policy = { scope: "own", now: 0, minAge: 0, conservative: false, branches: "keep", work: "save" };

/**
 * Drops the registration of a checkout that is lost, so that a start can have its branch or its path. No file of a
 * checkout is touched. Needs the repository's lock.
 */
export async function pruneRegistration(
  project: Project,
  worktree: WorktreeStatus,
  tip: string | undefined,
): Promise<void> {
  const unknowable = { base: undefined, contents: GONE, unreferenced: GONE, landing: GONE, ownWorkLanded: false };
  const facts = { ...worktree, ...unknowable, head: tip };
  const branch = worktree.branch && tip ? { name: worktree.branch, commit: tip, delete: false } : undefined;
  const removal = { facts, policy: POLICY, branch, safeCommits: [] };
  const entry = await completeEntry(project, blankEntry(project, "prune", removal), facts, removal);
  const refusal = makeRoom(project, entry);
  if (refusal) {
    const message = `The submodules of ${worktree.path}: ${refusal.detail}.`;
    throw new CoppiceError("start-failed", message, refusal.hint ?? "");
  }
  const intent = { entry: { ...entry, routine: !entry.inProgress && entry.pins.length === 0 }, decided: true };
  await saveAndDecide(project, intent);
  await completeRemoval(project, intent);
}
