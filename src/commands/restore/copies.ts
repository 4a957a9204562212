// A removal saves the worktree's unchanged copies of the main checkout's files only if they are small, and not for
// long. Those that the store did not give back are copied again here.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { warn } from "../../base/events.js";
import { exists, statOf } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { someOf } from "../../base/text.js";
import { setupScript } from "../../repo/config/scripts.js";
import type { Project } from "../../repo/project.js";
import { filesUnder, isCopiedWhole } from "../../safety/facts/copies.js";
import type { Undoable } from "../../safety/journal/entries.js";
import { copyFromMainCheckout, copyIncluded } from "../../setup/copy-included.js";
import { findIncluded } from "../../setup/include.js";

const changedSince = (project: Project, file: string, { at }: Undoable): boolean =>
  Math.floor(statOf(join(project.mainCheckout, file))?.mtimeMs ?? 0) > at;

const isLinkToFile = (path: string): boolean => existsSync(path) && statSync(path).isFile() && !statOf(path)?.isFile();

/**
 * An entry of an earlier release may name a directory, of which the worktree had only a part. That part is taken to be
 * the included files in it, or all if none is included, but never another checkout or a file newer than the entry.
 */
async function likelyFilesOf(
  project: Project,
  entry: Undoable,
  checkout: string,
  directory: string,
): Promise<string[]> {
  const script = setupScript(project.mainCheckout, project.config);
  const included = (await findIncluded(project, checkout, script)).filter((file) => isWithin(file, directory));
  const isCheckout = (path: string): boolean =>
    project.managedDirs.includes(path) || path === project.gitDir || exists(join(path, ".git"));
  return filesUnder(project.mainCheckout, directory, isCheckout)
    .filter((file) => included.length === 0 || included.some((path) => isWithin(file, path)))
    .filter((file) => !changedSince(project, file, entry));
}

export async function copyAgain(project: Project, entry: Undoable, checkout: string): Promise<void> {
  const files: string[] = [];
  for (const path of entry.copies ?? []) {
    const isDirectory = !isCopiedWhole(path) && statOf(join(project.mainCheckout, path))?.isDirectory();
    files.push(...(isDirectory ? await likelyFilesOf(project, entry, checkout, path) : [path]));
  }
  const lacking = files.filter((file) => !exists(join(checkout, file)));
  // Where the main checkout has a link to a file, the worktree had what an include makes of that link.
  const links = lacking.filter((file) => isLinkToFile(join(project.mainCheckout, file)));
  await copyFromMainCheckout(
    project,
    checkout,
    lacking.filter((file) => !links.includes(file)),
  );
  await copyIncluded(project, checkout, links);
  const changed = lacking.filter((file) => changedSince(project, file, entry));
  if (changed.length > 0)
    warn(project.context, `Copied ${someOf(changed)} from the main checkout, where it has changed since the removal.`);
}
