import { basename, resolve } from "node:path";
import { nameOfWorktree } from "../../base/command-line.js";
import { realPath } from "../../base/files.js";
import { branchRef, resolveCommit } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { namedOrCurrent } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import { isUndoable, type Note, type Undoable } from "../../safety/journal/entries.js";
import { readJournal } from "../../safety/journal/journal.js";
import type { FinishChoices } from "./options.js";

/** The journal's entries of an earlier merge or discard that did what `options` ask for, so that either can be repeated. */
export async function findEarlierFinish(
  project: Project,
  options: FinishChoices,
): Promise<{ removal: Undoable; landing: Note | undefined } | undefined> {
  const { worktree: name, outcome } = options;
  if (!name || namedOrCurrent(project, await listWorktrees(project), name)) return undefined;
  const { entries } = readJournal(project);
  const asPath = realPath(resolve(project.cwd, name));
  const last = entries.findLast(
    (entry) =>
      entry.kind !== "land" && (entry.branch === name || entry.path === asPath || basename(entry.path ?? "") === name),
  );
  if (!last || !isUndoable(last) || !["remove", "prune", "delete-branch"].includes(last.kind)) return undefined;
  const { path = "", branch = null } = last;
  const landing = entries.find(
    (entry): entry is Note =>
      entry.kind === "land" &&
      entry.operation === last.operation &&
      (path ? entry.path === path : entry.source === branch),
  );
  const confirmed = options.confirm === nameOfWorktree({ branch, path });
  if (outcome === "merge" ? !landing : outcome !== "discard" || !confirmed) return undefined;
  const tip = branch && (await resolveCommit(project, branchRef(branch)));
  if (tip && (outcome === "discard" || !path || tip !== last.head)) return undefined;
  return { removal: last, landing };
}
