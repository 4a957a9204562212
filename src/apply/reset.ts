import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { git } from "../git/git.js";
import { branchRef, updateRefs } from "../git/refs.js";
import { placeOf } from "../git/worktrees.js";
import { commitsOfMetadata, endangered } from "../safety/facts/commits-to-pin.js";
import type { Project } from "../repo/project.js";
import { CoppiceError, messageOf } from "../base/errors.js";
import type { Contents, Surface } from "../model/facts.js";
import type { Undoable } from "../safety/journal/entries.js";
import { stamp, writeIntent } from "../state/journal.js";
import { savedPaths } from "../state/saved.js";
import { listDirectory, makePrivateDirectory } from "../base/files.js";
import { despiteContention } from "../worktree/checkout.js";
import { move } from "../safety/store/move.js";
import { holdStagedBlobs, pinUpdates } from "../safety/store/pins.js";
import { checkOutBase, filesInTheWay, markOf } from "../safety/reset/checkout.js";
import { closeEntry, makeRoom, measure, stow } from "../safety/store/save.js";
import { tentatively } from "../safety/journal/take-back.js";

/** The files of a paused operation. */
const PAUSED = /^(rebase-(merge|apply)|sequencer|(MERGE|BISECT)_\w+|(CHERRY_PICK|REVERT|REBASE)_HEAD|AUTO_MERGE)$/;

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
    metadata: basename(gitDir),
    branch,
    head: tip,
    detachedAt,
    resetTo: to,
    pins,
    inProgress,
    ...saved,
  };

  await tentatively(project, { entry }, async () => {
    // A foreign lock on the index would stop the reset half-way, so it is met before anything has moved.
    await despiteContention(project, () => git(place, ["update-index", "--force-write-index"], { env: markOf(path) }));
    writeIntent(project, { entry, decided: false });
    if (inProgress) await saveMetadata(project, entry, gitDir);
    await stow(project, { entry }, path);
    writeIntent(project, { entry, decided: true });
  });
  try {
    await checkOutBase(project, entry, place);
  } catch (error) {
    closeEntry(project, entry);
    const cause = `${path} was only partly reset: ${messageOf(error)}`;
    throw new CoppiceError("start-failed", cause, `What it held is saved: coppice restore ${entry.id}`);
  }
  closeEntry(project, entry);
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
