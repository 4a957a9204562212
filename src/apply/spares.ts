import { mkdirSync, renameSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { isOwnDirectory, type Seal, strangers } from "../deps/seal.js";
import type { Project } from "../repo/project.js";
import {
  isSeal,
  LABEL_FILE,
  listSpares,
  readNote,
  readSeals,
  SEAL_FILE,
  STAMP_FILE,
  sparesDir,
} from "../inspect/spares.js";
import { newId } from "../base/text.js";
import { MINUTE } from "../base/units.js";
import { writeDocument } from "../state/stored.js";
import { diskSpace } from "../base/disk.js";
import { exists, listDirectory, makePrivateDirectory, statOf } from "../base/files.js";
import { emptyTrashInBackground, moveToTrash } from "../safety/trash.js";

/** Small spares would otherwise pile up by the thousand before they reached the cap in bytes. */
export const MOST_SPARES = 32;

/** The spare is put together inside the removed worktree, so a kill leaves a whole one or none. */
function putAside(project: Project, seal: Seal, bytes: number, now: string): void {
  const id = `${seal.key}-${newId()}`;
  const draft = join(now, id);
  mkdirSync(draft);
  for (const [n, name] of strangers(now, seal).entries()) renameSync(join(now, name), join(now, `${id}-${n}`));
  for (const [n, tree] of seal.trees.entries()) renameSync(join(now, tree), join(draft, String(n)));
  writeDocument(join(draft, SEAL_FILE), seal);
  writeDocument(join(draft, LABEL_FILE), { label: seal.tool, bytes, createdAt: Date.now() });
  makePrivateDirectory(sparesDir(project));
  renameSync(draft, join(sparesDir(project), id));
}

/**
 * Keeps the dependencies of a worktree that lived at `path` and has been renamed to `now`. It only renames: whoever
 * takes the spare proves it untouched.
 */
export async function keepSpare(project: Project, wt: { path: string; gitDir: string; now: string }): Promise<void> {
  try {
    const seals = readSeals(wt.gitDir);
    if (seals.length === 0) return;
    rmSync(join(wt.gitDir, STAMP_FILE));
    const { enabled, maxSize } = project.config.warm;
    for (const seal of enabled && !diskSpace(project.gitDir).low ? seals : []) {
      const bytes = seal.survey?.bytes ?? Number.POSITIVE_INFINITY;
      const isThere = seal.path === wt.path && seal.trees.every((tree) => isOwnDirectory(wt.now, tree));
      if (isThere && bytes <= maxSize) putAside(project, seal, bytes, wt.now);
    }
    emptyTrashInBackground(project, await trimSpares(project));
  } catch {
    // Without a spare the next worktree installs. The removal must go on.
  }
}

/** Applies the caps in bytes and age, drops every spare on a low disk, and returns their names in the trash. */
export async function trimSpares(project: Project): Promise<string[]> {
  const directory = sparesDir(project);
  const ids = listDirectory(directory);
  if (ids.length === 0) return [];
  const { enabled, maxSize, maxAge } = project.config.warm;
  let room = enabled && !diskSpace(project.gitDir).low ? maxSize : -1;
  const kept = new Set<string>();
  for (const { id, bytes, createdAt } of listSpares(project)) {
    if (bytes > room || Date.now() - createdAt > maxAge || kept.size === MOST_SPARES) continue;
    room -= bytes;
    kept.add(id);
  }
  const isBeingTaken = (path: string): boolean =>
    !exists(join(path, LABEL_FILE)) && Date.now() - (statOf(path)?.mtimeMs ?? 0) < MINUTE;
  return ids
    .filter((id) => !kept.has(id) && !isBeingTaken(join(directory, id)))
    .map((id) => moveToTrash(project, join(directory, id)));
}

/** Makes the newest spare with this key the caller's alone. Its trees are numbered, and the caller discards the rest. */
export function claimSpare(project: Project, key: string): { directory: string; seal: Seal | undefined } | undefined {
  for (const { id, createdAt } of listSpares(project)) {
    if (!id.startsWith(`${key}-`) || Date.now() - createdAt > project.config.warm.maxAge) continue;
    const directory = join(sparesDir(project), id);
    try {
      unlinkSync(join(directory, LABEL_FILE));
    } catch {
      continue;
    }
    const seal = readNote<Seal>(join(directory, SEAL_FILE));
    return { directory, seal: isSeal(seal) && seal.key === key ? seal : undefined };
  }
  return undefined;
}
