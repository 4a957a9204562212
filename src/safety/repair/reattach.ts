import { basename, join } from "node:path";
import { git } from "../../git/git.js";
import { branchRef, resolveCommit, updateRefs } from "../../git/refs.js";
import { placeOf } from "../../git/worktrees.js";
import { checkedOutBranches } from "../../inspect/branches.js";
import type { Project } from "../../repo/project.js";
import type { Undoable } from "../journal/entries.js";
import { firstFree } from "../../base/text.js";
import type { Worktree } from "../../model/worktree.js";
import { note } from "../../state/journal.js";
import { savedPaths } from "../../state/saved.js";
import { exists } from "../../base/files.js";
import { move } from "../store/move.js";
import { recovered } from "../../apply/recovered.js";
import { link, setAside } from "./branch.js";
import { moveToTrash } from "../trash.js";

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
  if (branch && head && !tip)
    await updateRefs(project, [{ ref: branchRef(branch), to: head, from: null }], "reattached");
  await move(project, saved.metadata, gitDir);
  link(path, gitDir);
  const detach = branch && head && (taken || (tip ?? head) !== head);
  if (detach) await updateRefs({ gitDir, context: project.context }, [{ ref: "HEAD", to: head }], "reattached");
  note(project, { kind: "restore", of: id, path, branch, message: `Reattached ${path}.` });
  moveToTrash(project, saved.root);
  if (detach)
    recovered(project, `${path} is detached at ${head.slice(0, 7)}, because ${branch} has gone on without it.`);
}

/** Replaces an index that git cannot read. Needs the repository's lock. */
export async function rebuildIndex(project: Project, worktree: Worktree): Promise<void> {
  await setAside(project, worktree.gitDir, ["index"]);
  await git(placeOf(project, worktree), ["reset", "--quiet"]);
  recovered(project, `Built the index of ${worktree.path} again from HEAD.`);
}
