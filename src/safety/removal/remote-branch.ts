import { SECOND } from "../../base/units.js";
import { runGit } from "../../git/git.js";
import { branchRef, updateRefs } from "../../git/refs.js";
import { push } from "../../git/remote.js";
import type { Project } from "../../repo/project.js";
import { mainPlace } from "../../repo/project.js";
import type { Undoable } from "../journal/entries.js";
import { appendEntries, appendNote, newStamp } from "../journal/journal.js";
import { pinUpdates, unpinUpdates } from "../store/pins.js";

/** Deletes a branch from the remote, if it is still at `commit`. Returns false if it had gone already. */
export async function deleteRemoteBranch(
  project: Project,
  remote: string,
  branch: string,
  commit: string,
): Promise<boolean> {
  const ref = branchRef(branch);
  const { code } = await runGit(mainPlace(project), ["ls-remote", "--exit-code", "--", remote, ref], {
    expect: "any",
    silenceMs: 10 * SECOND,
    signal: project.context.signal,
  });
  if (code === 2) return false;
  const what = { remote, branch, head: commit, pins: [commit], files: [], bytes: 0 };
  const entry: Undoable = { ...newStamp(project), kind: "delete-remote", ...what };
  await updateRefs(project, pinUpdates(entry), "pinned");
  appendEntries(project, [entry]);
  try {
    await push(mainPlace(project), remote, [`:${ref}`], [`--force-with-lease=${ref}:${commit}`]);
  } catch (error) {
    // A push that was interrupted may have got through.
    if (project.context.signal?.aborted) throw error;
    appendNote(project, { kind: "drop", of: entry.id, message: `Kept ${remote}/${branch} after all.` });
    await updateRefs(project, unpinUpdates(entry), "unpinned");
    throw error;
  }
  return true;
}
