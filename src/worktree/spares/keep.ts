import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { diskSpace } from "../../base/disk.js";
import { makePrivateDirectory, statOf } from "../../base/files.js";
import { newId } from "../../base/text.js";
import { filteredPaths, hasFilters } from "../../git/filters.js";
import type { GitPlace } from "../../git/git.js";
import { IndexStats } from "../../git/index-stats.js";
import type { Project } from "../../repo/project.js";
import { writeStored } from "../../repo/stored.js";
import type { RemovedCheckout } from "../../safety/removal/entry.js";
import { existsWithin } from "../../safety/store/save.js";
import { deleteOrTrash } from "../../safety/trash.js";
import { type CheckoutNote, readCheckoutNote } from "../../setup/spares/checkout-note.js";
import {
  CHECKOUT_LABEL,
  checkoutKey,
  checkoutNoteFile,
  LABEL_FORMAT,
  labelFile,
  notedIndexFile,
  spareFilesDir,
  sparesDir,
  trimSpares,
} from "../../setup/spares/store.js";
import { type TrackedDirectory, trackedDirectories } from "./tree.js";

const BLOCK = 4096;

export interface FutureSpare {
  note: CheckoutNote;
  top: TrackedDirectory;
  /** The files that have a filter. They are never handed on, and may be large, or secrets that git-crypt decrypted. */
  filtered: string[];
  /** The size of the other files. */
  bytes: number;
}

/** The spare that a checkout would leave, by its note. Throws if its index cannot be used for one. */
export async function futureSpare(project: Project, checkout: GitPlace): Promise<FutureSpare | undefined> {
  const noted = readCheckoutNote(checkout.gitDir);
  if (!noted) return undefined;
  const index = new IndexStats(noted.index, project.settings.get("extensions.objectformat"));
  const files = index.files();
  const directories = trackedDirectories(files);
  if (!directories[0] || (files.length < project.config.warm.minFiles && !noted.note.requested)) return undefined;
  const options = { config: ["core.fsmonitor=false"] };
  const filtered = new Set(hasFilters(project.settings) ? await filteredPaths(checkout, options) : []);
  const blocks = files
    .filter(({ path }) => !filtered.has(path))
    .reduce((sum, file) => sum + Math.ceil(index.sizeOf(file) / BLOCK), directories.length);
  return { note: noted.note, top: directories[0], filtered: [...filtered], bytes: blocks * BLOCK + noted.index.length };
}

/** The entries of one directory that git did not write there. */
function addedIn(top: string, directory: TrackedDirectory): string[] {
  const path = top + directory.path;
  const files = new Set(directory.files.map((file) => basename(file.path)));
  const directories = new Set(directory.directories.map((inner) => basename(inner.path)));
  const added = readdirSync(path, { withFileTypes: true }).filter(
    (entry) => !directories.has(entry.name) && (entry.isDirectory() || !files.has(entry.name)),
  );
  return added.map(({ name }) => join(path, name));
}

/** All that has been added since the checkout. Only a changed directory can hold any. */
function addedBelow(top: string, directory: TrackedDirectory, writtenAt: number): string[] {
  const stat = statOf(top + directory.path);
  if (!stat?.isDirectory()) return stat ? [top + directory.path] : [];
  const below = directory.directories.flatMap((inner) => addedBelow(top, inner, writtenAt));
  return stat.ctimeMs < writtenAt ? below : [...below, ...addedIn(top, directory)];
}

/**
 * Makes a spare of a checkout. Build output, `.env` and the like go at once, so that a spare takes about the space that
 * its label says. Whoever takes it checks each file. `trash` gets what needs a purge.
 */
export async function keepSpareCheckout(
  project: Project,
  gitDir: string,
  { now, untracked }: RemovedCheckout,
  trash: string[],
): Promise<void> {
  const future = await futureSpare(project, { gitDir, workTree: now, context: project.context });
  if (!future || future.bytes > project.config.warm.maxSize || diskSpace(project.gitDir).low) return;
  if (statOf(now)?.dev !== statOf(project.stateDir)?.dev) return;
  const { note, top, filtered, bytes } = future;
  // The gate's list saves a walk. It lacks `.git`, and what the keeping of dependencies has put at the top.
  const added = untracked
    ? [...addedIn(now, top), ...untracked.map((path) => resolve(now, path))]
    : addedBelow(now, top, note.writtenAt);
  for (const path of added) trash.push(...deleteOrTrash(project, path));
  for (const path of filtered) if (existsWithin(now, path)) trash.push(...deleteOrTrash(project, join(now, path)));

  // The label comes last. What a kill leaves without one is never taken, and is dropped with the old spares.
  const spare = join(sparesDir(project), `${checkoutKey(note.conditions)}-${newId()}`);
  makePrivateDirectory(sparesDir(project));
  mkdirSync(spare);
  for (const file of [checkoutNoteFile, notedIndexFile]) renameSync(file(gitDir), file(spare));
  renameSync(now, spareFilesDir(spare));
  writeStored(LABEL_FORMAT, labelFile(spare), { label: CHECKOUT_LABEL, bytes, createdAt: Date.now() });
  trash.push(...(await trimSpares(project)));
}
