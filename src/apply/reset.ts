import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../git/git.js";
import { listIndex } from "../git/index-file.js";
import { changedPaths } from "../git/merge.js";
import { branchRef, updateRefs } from "../git/refs.js";
import { placeOf } from "../git/worktrees.js";
import { commitsOfMetadata, endangered } from "../inspect/endangered.js";
import type { Project } from "../inspect/project.js";
import { CoppiceError } from "../model/errors.js";
import type { Contents, Surface } from "../model/facts.js";
import type { Undoable } from "../model/journal.js";
import { parentsOf } from "../model/paths.js";
import { stamp, writeIntent } from "../state/journal.js";
import { savedPaths } from "../state/saved.js";
import { listDirectory, makePrivateDirectory, statOf } from "../system/files.js";
import { despiteContention } from "./create.js";
import { move } from "./move.js";
import { holdStagedBlobs, pinUpdates } from "./pins.js";
import { closeEntry, existsWithin, makeRoom, measure, saveFiles } from "./store.js";

/** The files of a paused operation. */
const PAUSED = /^(rebase-(merge|apply)|sequencer|(MERGE|BISECT)_\w+|(CHERRY_PICK|REVERT|REBASE)_HEAD|AUTO_MERGE)$/;

/** Files that git does not track here, and would overwrite because `to` does. */
export async function filesInTheWay(project: Project, path: string, from: string, to: string): Promise<string[]> {
  const leaving = new Set(await changedPaths(project, from, to, "D"));
  const blocks = (parent: string): boolean => existsWithin(path, parent) && !statOf(join(path, parent))?.isDirectory();
  return (await changedPaths(project, from, to, "A"))
    .flatMap((file) => (existsWithin(path, file) ? [file] : parentsOf(file).filter(blocks)))
    .filter((file) => !leaving.has(file));
}

async function saveMetadata(project: Project, entry: Undoable, gitDir: string): Promise<void> {
  const { metadata } = savedPaths(project.stateDir, entry.id);
  makePrivateDirectory(metadata);
  for (const name of listDirectory(gitDir)) {
    if (/^(index|sharedindex\.\w+)$/.test(name)) copyFileSync(join(gitDir, name), join(metadata, name));
    else if (PAUSED.test(name)) await move(project, join(gitDir, name), join(metadata, name));
  }
}

export interface Reset {
  worktree: Surface;
  contents: Contents;
  branch: string;
  tip: string;
  to: string;
}

/** Resets a worktree in place, after saving all that `restore` needs. Ignored files stay. Needs the repository's lock. */
export async function resetWorktree(
  project: Project,
  { worktree, contents, branch, tip, to }: Reset,
): Promise<Undoable | undefined> {
  const { path, gitDir, detachedAt } = worktree;
  const place = placeOf(project, worktree);
  const inProgress = contents.changed.length > 0 || typeof worktree.paused === "string";
  if (tip === to && !detachedAt && !inProgress && contents.untracked.length === 0) return undefined;
  const overwritten = await filesInTheWay(project, path, contents.head ?? tip, to);
  const saved = measure(project, path, [...contents.changed, ...contents.untracked, ...overwritten]);
  const refusal = makeRoom(project, saved);
  if (refusal) throw new CoppiceError("preserved", `${path} was not reset: ${refusal.detail}.`, refusal.hint ?? "");
  const commits = [tip, ...(await commitsOfMetadata(project, gitDir))];
  const [pins = []] = await endangered(project, [commits], { losing: [branch], held: [to] });
  pins.push(...(await holdStagedBlobs(project, contents.staged)));
  const entry: Undoable = {
    ...stamp(project),
    kind: "reset",
    path,
    branch,
    head: tip,
    detachedAt,
    resetTo: to,
    pins,
    inProgress,
    ...saved,
  };

  await updateRefs(project, pinUpdates(entry), "pinned");
  writeIntent(project, { entry, decided: true });
  if (inProgress) await saveMetadata(project, entry, gitDir);
  await saveFiles(project, entry, path);
  closeEntry(project, entry);

  const hidden = (await listIndex(place)).filter((file) => file.hidden && contents.changed.includes(file.path));
  const input = hidden.map((file) => `${file.path}\0`).join("");
  for (const flag of input ? ["--no-assume-unchanged", "--no-skip-worktree"] : [])
    await git(place, ["update-index", flag, "-z", "--stdin"], { input });
  await updateRefs(project, [{ ref: branchRef(branch), to, from: tip }], "reset");
  if (detachedAt) await git(place, ["symbolic-ref", "HEAD", branchRef(branch)]);
  await despiteContention(project, () => git(place, ["read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD"]));
  return entry;
}

/** Resets a branch that has no worktree. Needs the repository's lock. */
export async function resetBranch(
  project: Project,
  path: string,
  { branch, tip, to }: Pick<Reset, "branch" | "tip" | "to">,
): Promise<void> {
  const [pins = []] = await endangered(project, [[tip]], { losing: [branch], held: [to] });
  const entry: Undoable = {
    ...stamp(project),
    kind: "reset",
    path,
    branch,
    head: tip,
    resetTo: to,
    pins,
    files: [],
    bytes: 0,
  };
  closeEntry(project, entry);
  await updateRefs(project, [...pinUpdates(entry), { ref: branchRef(branch), to, from: tip }], "reset");
}
