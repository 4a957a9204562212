import { basename, join } from "node:path";
import { exists } from "../../base/files.js";
import { firstFree } from "../../base/text.js";
import { writeBranchSettings } from "../../git/branch-settings.js";
import { branchRef, resolveCommit, updateRefs } from "../../git/refs.js";
import { checkedOutBranches } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import type { Undoable } from "../journal/entries.js";
import { appendNote } from "../journal/journal.js";
import { reportRecovery } from "../journal/report.js";
import { movePath } from "../store/move.js";
import { savedPaths } from "../store/saved.js";
import { moveToTrash } from "../trash.js";
import { linkWorktree } from "./link.js";

/**
 * Gives a checkout back the metadata that was saved when it seemed to be gone. If its branch has moved on or is checked
 * out elsewhere, it is detached where it stood, which keeps its index true. Needs the repository's lock.
 */
export async function reattach(project: Project, path: string, entry: Undoable): Promise<void> {
  const { id, branch, head, metadata = basename(path) } = entry;
  const saved = savedPaths(project.stateDir, id);
  const parent = join(project.gitDir, "worktrees");
  const gitDir = join(
    parent,
    firstFree(metadata, (name) => exists(join(parent, name))),
  );
  const taken = (await checkedOutBranches(project)).has(branch);
  const tip = branch && (await resolveCommit(project, branchRef(branch)));
  if (branch && head && !tip) {
    await writeBranchSettings(project, branch, entry.branchSettings ?? {});
    await updateRefs(project, [{ ref: branchRef(branch), to: head, from: null }], "reattached");
  }
  await movePath(project, saved.metadata, gitDir);
  linkWorktree(path, gitDir);
  const detach = branch && head && (taken || (tip ?? head) !== head);
  if (detach) await updateRefs({ gitDir, context: project.context }, [{ ref: "HEAD", to: head }], "reattached");
  appendNote(project, { kind: "restore", of: id, path, branch, message: `Reattached ${path}.` });
  moveToTrash(project, saved.root);
  if (detach)
    reportRecovery(project, `${path} is detached at ${head.slice(0, 7)}, because ${branch} has gone on without it.`);
}
