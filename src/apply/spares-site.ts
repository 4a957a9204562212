import { join } from "node:path";
import type { Tool } from "../setup/install/detect.js";
import type { Recipe } from "../setup/spares/inputs.js";
import { isOwnDirectory, mainTree, type Seal } from "../deps/seal.js";
import { type GitPlace, git, records } from "../git/git.js";
import type { Project } from "../repo/project.js";
import { readSeals, STAMP_FILE } from "../inspect/spares.js";
import { messageOf, throwIfAborted } from "../base/errors.js";
import { writeDocument } from "../state/stored.js";
import type { Environment } from "../base/subprocess.js";
import { emptyTrashInBackground, moveToTrash } from "../safety/trash.js";

/** A worktree that is being set up. */
export interface Site {
  project: Project;
  path: string;
  gitDir: string;
  place: GitPlace;
  log: string;
  /** Runs a command there, into the log, and returns its exit code. */
  run(command: string, env?: Environment, directory?: string): Promise<number>;
  /** Tells the user, and the log. */
  note(line: string): void;
}

/** A site with the install that it needs. */
export interface Work extends Site {
  recipe: Recipe;
  /** The files that git tracks there. */
  files: readonly string[];
  /** What an earlier install there made outside its trees, which a second one finds already made. */
  earlierOutputs: readonly string[];
}

export async function trackedFiles(place: GitPlace): Promise<string[]> {
  return records(await git(place, ["ls-files", "-z"]), "\0");
}

/** `directory` is as for `readSeals`. */
export function storeSeal(directory: string, tool: Tool, seal: Seal | undefined): void {
  const others = readSeals(directory).filter((other) => mainTree(other.tool) !== mainTree(tool));
  writeDocument(join(directory, STAMP_FILE), { seals: seal ? [...others, seal] : others });
}

/** Records that trees are about to be made, so that the setup after a kill clears away what it finds of them. */
export function announceTrees(work: Work, trees: string[]): void {
  const { tool } = work.recipe.install;
  const nothing = { key: "", sealedAt: 0, entries: [], hollow: [], outputs: [] };
  storeSeal(work.gitDir, tool, { tool, path: work.path, trees, ...nothing });
}

export function holdsTrackedFiles({ files }: Work, tree: string): boolean {
  return files.some((name) => name.startsWith(tree) && name[tree.length] === "/");
}

export function discard(project: Project, paths: readonly string[]): void {
  const names = paths.map((path) => moveToTrash(project, path));
  emptyTrashInBackground(project, names);
}

/** Discards trees that setup itself made. */
export function clearTrees(work: Work, trees: readonly string[]): void {
  const own = trees.filter((tree) => isOwnDirectory(work.path, tree) && !holdsTrackedFiles(work, tree));
  const paths = own.map((tree) => join(work.path, tree));
  discard(work.project, paths);
  storeSeal(work.gitDir, work.recipe.install.tool, undefined);
}

/** For a step that only saves time: whatever goes wrong in it is logged, and setup goes on without it. */
export async function attempt<T>(site: Site, what: string, step: () => Promise<T>): Promise<T | undefined> {
  try {
    return await step();
  } catch (error) {
    throwIfAborted(site.project.context.signal);
    site.note(`Could not ${what}: ${messageOf(error)}`);
    return undefined;
  }
}
