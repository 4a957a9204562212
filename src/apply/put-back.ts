import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isCopyOf } from "../inspect/ignored.js";
import type { Project } from "../inspect/project.js";
import type { Contents } from "../model/facts.js";
import type { Undoable } from "../model/journal.js";
import { isWithin, parentsOf } from "../model/paths.js";
import { savedPaths } from "../state/saved.js";
import { exists, listDirectory, statOf } from "../system/files.js";
import { move } from "./move.js";
import { existsWithin } from "./store.js";
import { moveToTrash } from "./trash.js";

/** The parts of saved metadata that decide how files are checked out. */
const CHECKOUT_SETTINGS = ["info", "config.worktree"];

/** The parts that belong to the new registration, or that git must write itself. */
const NOT_RESTORED = /^(gitdir|commondir|locked|HEAD|reftable|coppice.*|.*\.lock)$/;

/** Moves saved metadata into a worktree's metadata directory: the settings before its checkout, the rest last of all. */
export async function putBackMetadata(
  project: Project,
  entry: Undoable,
  gitDir: string,
  part: "settings" | "rest",
): Promise<void> {
  const { metadata } = savedPaths(project.stateDir, entry.id);
  const withState = (name: string): boolean => name === "refs" || entry.inProgress === true;
  for (const name of listDirectory(metadata)) {
    const isSetting = CHECKOUT_SETTINGS.includes(name);
    if (NOT_RESTORED.test(name) || (part === "settings" ? !isSetting : isSetting || !withState(name))) continue;
    // What the worktree has gathered by itself since is never replaced.
    if (["refs", "modules", "logs"].includes(name) && listDirectory(join(gitDir, name)).length > 0) continue;
    if (statOf(join(gitDir, name))?.isDirectory()) moveToTrash(project, join(gitDir, name));
    await move(project, join(metadata, name), join(gitDir, name));
  }
}

/**
 * Moves the entry's files back into `directory`, and returns those that newer files keep in the store. `contents` tells
 * which files there are somebody's work; without it, every file is.
 */
export async function putBackFiles(
  project: Project,
  entry: Undoable,
  directory: string,
  contents?: Contents,
): Promise<string[]> {
  const { files } = savedPaths(project.stateDir, entry.id);
  const work = contents && [...contents.changed, ...contents.untracked, ...contents.unique, ...contents.repositories];
  const isWork = (path: string): boolean =>
    exists(join(directory, path)) && (work?.some((other) => isWithin(path, other) || isWithin(other, path)) ?? true);
  for (const file of entry.missing ?? []) {
    if (existsWithin(directory, file) && !isWork(file)) moveToTrash(project, join(directory, file));
  }

  const left: string[] = [];
  async function place(file: string): Promise<void> {
    const [from, to] = [join(files, file), join(directory, file)];
    const blocked = parentsOf(file).some((parent) => statOf(join(directory, parent))?.isDirectory() === false);
    if (!exists(from)) return;
    if (blocked) left.push(file);
    else if (!isWork(file)) {
      if (statOf(to)?.isDirectory() || statOf(from)?.isDirectory()) moveToTrash(project, to);
      await move(project, from, to);
    } else if (entry.kind === "set-aside" && project.managedDirs.includes(directory)) {
      await move(project, from, join(dirname(to), `${basename(to)}-restored-${entry.id}`));
    } else if (statOf(from)?.isDirectory() && statOf(to)?.isDirectory() && !exists(join(from, ".git"))) {
      for (const name of listDirectory(from)) await place(join(file, name));
    } else if (isCopyOf(from, to)) rmSync(from, { recursive: true });
    else left.push(file);
  }
  for (const file of entry.files) await place(file);
  return left;
}
