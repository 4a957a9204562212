// Copies files from the main checkout into a worktree. Nothing is overwritten, and nothing is written through a link
// that leaves the worktree.

import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { copyTree } from "../base/copy.js";
import { messageOf, throwIfAborted } from "../base/errors.js";
import { warn } from "../base/events.js";
import { exists, realPath, realPathIfReadable, statOf } from "../base/files.js";
import { isWithin } from "../base/paths.js";
import type { Project } from "../repo/project.js";
import { filesToInclude } from "./include.js";
import { replacePath } from "./spares/paths.js";

/** Where installers write the checkout's path, beside the scripts that they make. */
const INSTALLER_FILE =
  /(^|\/)(pyvenv\.cfg|bin\/[aA]ctivate[^/]*|__editable__[^/]*\.py|[^/]+\.(pth|egg-link)|[^/]+\.dist-info\/direct_url\.json|node_modules\/\.[^/]+\.(json|yaml))$/;
const LARGEST_REWRITTEN = 1_000_000;

/** `write` makes the file under another name, so that a kill leaves no half of it in place. */
async function place(
  project: Project,
  checkout: string,
  file: string,
  write: (from: string, draft: string) => unknown,
): Promise<void> {
  const to = join(checkout, file);
  const draft = `${to}.coppice-part`;
  try {
    if (exists(to) || !isWithin(realPath(dirname(to)), checkout)) return;
    fs.mkdirSync(dirname(to), { recursive: true });
    fs.rmSync(draft, { recursive: true, force: true });
    await write(join(project.mainCheckout, file), draft);
    fs.renameSync(draft, to);
  } catch (error) {
    if (exists(draft)) fs.rmSync(draft, { recursive: true, force: true });
    throwIfAborted(project.context.signal);
    warn(project.context, `Could not copy ${file}: ${messageOf(error)}`);
  }
}

/** Copies files, links and directories exactly as they are. */
export async function copyFromMainCheckout(
  project: Project,
  checkout: string,
  files: readonly string[],
): Promise<void> {
  for (const file of files) {
    await place(project, checkout, file, (from, draft) =>
      statOf(from)?.isFile()
        ? fs.copyFileSync(from, draft, fs.constants.COPYFILE_FICLONE)
        : copyTree(from, draft, project.context),
    );
  }
}

/** Copies a file. In a script or an installer's file, the main checkout's path becomes the worktree's. */
function copyFile(project: Project, checkout: string, from: string, to: string): void {
  const { mode, size } = fs.statSync(from);
  const byInstaller = INSTALLER_FILE.test(from);
  const content = (byInstaller || mode & 0o100) && size < LARGEST_REWRITTEN ? fs.readFileSync(from) : undefined;
  const isText = content && !content.includes(0) && (byInstaller || content.toString("latin1", 0, 2) === "#!");
  if (!isText || !content.includes(project.mainCheckout)) {
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    return;
  }
  fs.writeFileSync(to, replacePath(content, project.mainCheckout, checkout), { mode });
}

/** Where a link of the main checkout leads: its path within that checkout, or else an absolute one. */
function destinationOf({ mainCheckout, gitDir }: Project, link: string): string {
  const target = resolve(realPath(dirname(link)), fs.readlinkSync(link));
  const inside = [target, join(realPathIfReadable(dirname(target)), relative(dirname(target), target))].find(
    (path) => isWithin(path, mainCheckout) && !isWithin(path, gitDir),
  );
  return inside === undefined ? target : relative(mainCheckout, inside) || ".";
}

/** A link stays a link. One into the main checkout leads to the same place in the worktree, even after a move. */
function copyLink(project: Project, checkout: string, file: string): Promise<void> {
  return place(project, checkout, file, (from, draft) => {
    const destination = destinationOf(project, from);
    const own = relative(dirname(draft), join(checkout, destination)) || ".";
    fs.symlinkSync(isAbsolute(destination) ? destination : own, draft);
  });
}

/**
 * Whether a link stands for its content, as `.env` does when it leads to a file that the worktree lacks. That is never
 * so inside a directory that is copied. `hadDirectory` says that the link's directory came with the checkout.
 */
function standsForContent(project: Project, checkout: string, file: string, hadDirectory: boolean): boolean {
  const link = join(project.mainCheckout, file);
  if (!hadDirectory || !fs.existsSync(link)) return false;
  const destination = destinationOf(project, link);
  if (isAbsolute(destination)) return !file.includes("/") || fs.statSync(link).isFile();
  return !exists(join(checkout, destination));
}

/** Copies included files, so that none of them leads back into the main checkout. */
export async function copyIncluded(project: Project, checkout: string, files: readonly string[]): Promise<void> {
  const { mainCheckout } = project;
  const links = new Map(
    files
      .filter((file) => statOf(join(mainCheckout, file))?.isSymbolicLink())
      .map((file) => [file, exists(dirname(join(checkout, file)))]),
  );
  const copy = (file: string): Promise<void> =>
    place(project, checkout, file, (from, draft) => copyFile(project, checkout, from, draft));
  for (const file of files) if (!links.has(file)) await copy(file);
  // Links come last, when it is known what they would lead to.
  for (const [file, hadDirectory] of links) {
    const from = join(mainCheckout, file);
    if (!standsForContent(project, checkout, file, hadDirectory)) await copyLink(project, checkout, file);
    else if (!fs.statSync(from).isDirectory()) await copy(file);
    else await copyIncluded(project, checkout, await filesToInclude(project, checkout, filesBelow(mainCheckout, file)));
  }
}

function filesBelow(top: string, directory: string): string[] {
  if (exists(join(top, directory, ".git"))) return [];
  return fs.readdirSync(join(top, directory), { withFileTypes: true }).flatMap((entry) => {
    const name = join(directory, entry.name);
    if (entry.isDirectory()) return filesBelow(top, name);
    return entry.isFile() || entry.isSymbolicLink() ? [name] : [];
  });
}
