// The spares, in `.git/coppice/spares/<key>-<id>/`. Each holds its dependency directories under the names 0, 1, 2 and
// so on, in the order of its manifest; or else a checkout under `files` (worktree/spares/). Each has a small label, so
// that listing the spares reads little.

import { mkdirSync, renameSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { diskSpace } from "../../base/disk.js";
import { exists, listDirectory, makePrivateDirectory, statOf } from "../../base/files.js";
import { newId } from "../../base/text.js";
import { MINUTE } from "../../base/units.js";
import { isConfined } from "../../git/confined-mark.js";
import type { Project } from "../../repo/project.js";
import type { Format } from "../../repo/stored.js";
import { writeStored } from "../../repo/stored.js";
import { emptyTrashInBackground, moveToTrash } from "../../safety/trash.js";
import { readIfUsable } from "./cache-file.js";
import { extraFiles, isOwnDirectory } from "./layout.js";
import type { InstallManifest } from "./manifest.js";
import { MANIFEST_FORMAT, manifestsFile, readInstallManifests, storeManifest } from "./manifest.js";
import { surveyInstall } from "./survey.js";

/** Dependencies, or a checkout, kept from a removed worktree for the next one. */
export interface Spare {
  id: string;
  /** The package manager that installed it, or `checkout`. */
  label: string;
  bytes: number;
  /** When it was put aside, in milliseconds since 1970. */
  createdAt: number;
}

export const LABEL_FORMAT: Format<Omit<Spare, "id">> = {
  version: 1,
  schema: z.object({ label: z.string(), bytes: z.number(), createdAt: z.number() }),
};

export const sparesDir = (project: Project): string => join(project.stateDir, "spares");
export const labelFile = (spareDir: string): string => join(spareDir, "spare.json");
export const spareManifestFile = (spareDir: string): string => join(spareDir, "seal.json");
export const spareFilesDir = (spareDir: string): string => join(spareDir, "files");
/** These two lie in a worktree's metadata directory, and then in its spare's (checkout-note.ts). */
export const checkoutNoteFile = (directory: string): string => join(directory, "coppice-checkout.json");
export const notedIndexFile = (directory: string): string => join(directory, "coppice-checkout.index");

export const CHECKOUT_LABEL = "checkout";
export const checkoutKey = (conditions: string): string => `${CHECKOUT_LABEL}-${conditions}`;
const isCheckout = (id: string): boolean => id.startsWith(checkoutKey(""));

/** The spares of both kinds that have a usable label, newest first. */
export function listAllSpares(project: Project): Spare[] {
  return listDirectory(sparesDir(project))
    .flatMap((id) => {
      const stored = readIfUsable(LABEL_FORMAT, labelFile(join(sparesDir(project), id)));
      return stored ? [{ id, label: stored.label, bytes: stored.bytes, createdAt: stored.createdAt }] : [];
    })
    .sort((a, b) => b.createdAt - a.createdAt);
}

/** The spare dependencies. */
export const listSpares = (project: Project): Spare[] => listAllSpares(project).filter(({ id }) => !isCheckout(id));

export const listSpareCheckouts = (project: Project): Spare[] =>
  listAllSpares(project).filter(({ id }) => isCheckout(id));

export const hasSpareCheckout = (project: Project): boolean =>
  listDirectory(sparesDir(project)).some((id) => isCheckout(id) && exists(labelFile(join(sparesDir(project), id))));

/** Of each kind. Small spares would otherwise pile up by the thousand before they reached the cap in bytes. */
export const MAX_SPARES = 32;

/** Makes a spare from the removed worktree at `now`. It is assembled there, so a kill leaves a whole spare or none. */
function storeSpare(project: Project, manifest: InstallManifest, bytes: number, now: string): void {
  const id = `${manifest.key}-${newId()}`;
  const draft = join(now, id);
  mkdirSync(draft);
  for (const [n, name] of extraFiles(now, manifest).entries()) renameSync(join(now, name), join(now, `${id}-${n}`));
  for (const [n, directory] of manifest.directories.entries()) renameSync(join(now, directory), join(draft, String(n)));
  writeStored(MANIFEST_FORMAT, spareManifestFile(draft), manifest);
  writeStored(LABEL_FORMAT, labelFile(draft), { label: manifest.tool, bytes, createdAt: Date.now() });
  makePrivateDirectory(sparesDir(project));
  renameSync(draft, join(sparesDir(project), id));
}

/** Makes the surveys that a worktree's installs have put off, without which they cannot become spares. */
export async function completeSurveys(wt: { path: string; gitDir: string }): Promise<void> {
  for (const manifest of readInstallManifests(wt.gitDir)) {
    if (!manifest.pendingSurvey || manifest.path !== wt.path) continue;
    // The survey fails if packages were deleted since the install. Then there is simply no spare.
    await surveyInstall(manifest, manifest.pendingSurvey)
      .then((result) => typeof result !== "string" && storeManifest(wt.gitDir, manifest.tool, result))
      .catch(() => {});
  }
}

/**
 * Keeps the dependencies of a worktree that lived at `path` and has been renamed to `now`. It only renames, so that
 * removal stays quick: whoever takes the spare checks that it is unchanged.
 */
export async function keepSpare(project: Project, wt: { path: string; gitDir: string; now: string }): Promise<void> {
  try {
    const manifests = readInstallManifests(wt.gitDir);
    if (manifests.length === 0 || isConfined(wt.gitDir)) return;
    rmSync(manifestsFile(wt.gitDir));
    const { enabled, maxSize } = project.config.warm;
    for (const manifest of enabled && !diskSpace(project.gitDir).low ? manifests : []) {
      const bytes = manifest.relocation?.bytes ?? Number.POSITIVE_INFINITY;
      const isThere =
        manifest.path === wt.path && manifest.directories.every((directory) => isOwnDirectory(wt.now, directory));
      if (isThere && bytes <= maxSize) storeSpare(project, manifest, bytes, wt.now);
    }
    emptyTrashInBackground(project, await trimSpares(project));
  } catch {
    // Without a spare the next worktree installs. The removal must go on.
  }
}

/**
 * Moves spares to the trash, and returns their names there: those over the caps in size, age and number, those without
 * a usable label, and all of them when the disk is nearly full. Dependencies get room first, since they save more time.
 */
export async function trimSpares(project: Project): Promise<string[]> {
  const directory = sparesDir(project);
  const ids = listDirectory(directory);
  if (ids.length === 0) return [];
  const { enabled, maxSize, maxAge } = project.config.warm;
  let room = enabled && !diskSpace(project.gitDir).low ? maxSize : -1;
  const kept = new Set<string>();
  const all = listAllSpares(project);
  for (const checkouts of [false, true]) {
    const most = kept.size + MAX_SPARES;
    for (const { id, bytes, createdAt } of all.filter((spare) => isCheckout(spare.id) === checkouts)) {
      if (bytes > room || Date.now() - createdAt > maxAge || kept.size === most) continue;
      room -= bytes;
      kept.add(id);
    }
  }
  const isBeingTaken = (path: string): boolean =>
    !exists(labelFile(path)) && Date.now() - (statOf(path)?.mtimeMs ?? 0) < MINUTE;
  return ids
    .filter((id) => !kept.has(id) && !isBeingTaken(join(directory, id)))
    .map((id) => moveToTrash(project, join(directory, id)));
}

/**
 * Claims the newest spare with this key by deleting its label, which only one process can do. The caller must remove
 * its directory afterwards.
 */
export function claimSpareDirectory(project: Project, key: string): string | undefined {
  for (const { id, createdAt } of listAllSpares(project)) {
    if (!id.startsWith(`${key}-`) || Date.now() - createdAt > project.config.warm.maxAge) continue;
    const directory = join(sparesDir(project), id);
    try {
      unlinkSync(labelFile(directory));
      return directory;
    } catch {
      // Another process has claimed it.
    }
  }
  return undefined;
}

/** Claims spare dependencies. `manifest` is undefined if that cannot be trusted. */
export function claimSpare(
  project: Project,
  key: string,
): { directory: string; manifest: InstallManifest | undefined } | undefined {
  const directory = claimSpareDirectory(project, key);
  if (!directory) return undefined;
  const manifest = readIfUsable(MANIFEST_FORMAT, spareManifestFile(directory));
  return { directory, manifest: manifest?.key === key ? manifest : undefined };
}
