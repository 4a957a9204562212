// A setup script is written for a new worktree, and those for Cursor and Conductor for one into which nothing was
// copied. This file keeps out of a script's way what it means to link or copy itself, and keeps a second run of a script
// from costing the user an edit.

import { constants, copyFileSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, resolve } from "node:path";
import { warn } from "../base/events.js";
import { exists, makePrivateDirectory, realPath, removeEmptyDirectories, statOf } from "../base/files.js";
import { pathMatcher } from "../base/glob.js";
import { isWithin, parentsOf } from "../base/paths.js";
import { shellWord } from "../base/text.js";
import type { WorktreeLocation } from "../exec/target.js";
import { git, splitRecords } from "../git/git.js";
import { CURSOR_FILE, type Script } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import type { SetupRecord } from "../repo/worktree-record.js";
import { assumedRecord, updateRecord } from "../repo/worktree-record.js";
import { isCopyOf } from "../safety/facts/copies.js";
import type { SetupContext } from "./context.js";
import { DEFAULT_INCLUDES } from "./include.js";
import { scriptText, wordsOf } from "./script-text.js";

const LINKS_OR_COPIES = /\b(ln|cp|rsync|ditto)\b|symlink|copy|ROOT_WORKTREE_PATH|CONDUCTOR_ROOT_PATH/i;
/** Places where a script only reads a file, or enters a directory. */
const ONLY_READS = /(\bsource|\bcd|(?<=^|[\s;&])\.|--env-file)[ =]+[^\s;&|]+/gm;

/** Tests whether the script names a path, or a directory around it, outright or by a pattern. */
function namedIn(text: string): (path: string) => boolean {
  const words = wordsOf(text.replace(ONLY_READS, " ")).map((word) => word.replace(/^[./]*\/|\/[.*]?$/g, ""));
  const matches = pathMatcher(words.filter((word) => /\w/.test(word)));
  return (path) => [path, basename(path), ...parentsOf(path)].some(matches);
}

/** Those of the included files that another tool's script may link or copy itself. They are copied only after it. */
export function leftToScript(
  project: Project,
  worktree: string,
  script: Script | undefined,
  files: string[],
): string[] {
  if (!script || script.source === "config" || files.length === 0) return [];
  const text = scriptText(worktree, script.command);
  const isNamed = LINKS_OR_COPIES.test(text) ? namedIn(text) : (): boolean => false;
  // Cursor copies nothing, so its scripts get beforehand only what the user has asked coppice for.
  const unasked = script.source === CURSOR_FILE && !project.config.include ? DEFAULT_INCLUDES : [];
  return files.filter((file) => unasked.includes(file) || isNamed(file));
}

function isUnedited(
  project: Project,
  { path, gitDir }: Pick<WorktreeLocation, "path" | "gitDir">,
  file: string,
): boolean {
  const copy = join(path, file);
  return isCopyOf(copy, join(project.mainCheckout, file), copy, assumedRecord(gitDir).envCopies?.values);
}

/** Deletes those of the included files that are still just as they were copied. */
export function removeCopies(project: Project, location: WorktreeLocation, files: readonly string[]): void {
  const worktree = location.path;
  const copies = files.filter((file) => {
    const path = join(worktree, file);
    return realPath(dirname(path)) === dirname(path) && isUnedited(project, location, file);
  });
  for (const file of copies) rmSync(join(worktree, file));
  const parents = [...new Set(copies.flatMap(parentsOf))].sort().reverse();
  removeEmptyDirectories(parents.map((parent) => join(worktree, parent)));
}

/** The files and links that the script names and git does not track. */
async function untrackedNamedBy({ place, path: worktree }: SetupContext, text: string): Promise<string[]> {
  const listed = splitRecords(await git(place, ["ls-files", "-z", "--others", "--directory"]), "\0");
  const isNamed = namedIn(text);
  // Git lists an untracked directory as a whole, so what lies in one is found by the script's own words.
  const inDirectories = wordsOf(text)
    .map((word) => normalize(word))
    .filter((word) => !isAbsolute(word) && parentsOf(word).some((parent) => listed.includes(`${parent}/`)));
  return [...listed.filter((name) => !name.endsWith("/") && isNamed(name)), ...inDirectories].filter((name) => {
    const directory = dirname(join(worktree, name));
    return exists(join(worktree, name)) && realPath(directory) === directory;
  });
}

/** A second `ln -s` would fail on the link of the first, or follow it and write into the main checkout. */
function liftLinks({ project, path: worktree }: SetupContext, names: string[], last: SetupRecord): () => void {
  const links = names
    .map((name) => join(worktree, name))
    .filter((path) => statOf(path)?.isSymbolicLink())
    .map((path) => ({ path, target: readlinkSync(path) }))
    .filter(({ path, target }) =>
      [project.mainCheckout, last.root, worktree, last.path].some((top) =>
        isWithin(resolve(dirname(path), target), top),
      ),
    );
  for (const { path } of links) rmSync(path, { force: true });
  return () => {
    for (const { path, target } of links.filter(({ path }) => !exists(path) && exists(dirname(path))))
      symlinkSync(target, path);
  };
}

/** A killed setup could not put back what its script overwrote. The user may have edited the file since, so it stays. */
function warnOfEditsAtRisk({ project, path, gitDir }: SetupContext): void {
  const { directory = "", names = [] } = assumedRecord(gitDir).editsAtRisk ?? {};
  for (const name of names) {
    const earlier = join(directory, name);
    if (exists(earlier) && !isCopyOf(earlier, join(path, name)))
      warn(project.context, `An interrupted setup may have replaced ${name}.`, `It was: cat ${shellWord(earlier)}`);
  }
}

/** Copies the files that were edited since the last setup to beside the log, and returns how to put them back. */
function guardEdits(setup: SetupContext, names: string[], last: SetupRecord): () => void {
  const { project, path: worktree, log } = setup;
  const edited = names.filter((name) => {
    const stat = statOf(join(worktree, name));
    const isEdited = stat?.isFile() && Math.floor(stat.mtimeMs) > (last.endedAt ?? 0);
    return isEdited && !isUnedited(project, setup, name);
  });
  const directory = `${log}.files`;
  const copy = (from: string, to: string): void => {
    mkdirSync(dirname(to), { recursive: true });
    rmSync(to, { force: true });
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
  };
  if (edited.length > 0) makePrivateDirectory(directory);
  for (const name of edited) copy(join(worktree, name), join(directory, name));
  updateRecord(setup.gitDir, { editsAtRisk: { directory, names: edited } });
  return () => {
    const replaced = edited.filter((name) => !isCopyOf(join(directory, name), join(worktree, name)));
    if (replaced.length === 0) rmSync(directory, { recursive: true, force: true });
    for (const name of replaced) {
      const [path, earlier] = [join(worktree, name), join(directory, name)];
      const isFile = statOf(path)?.isFile() && realPath(dirname(path)) === dirname(path);
      // After an interrupted setup, the earlier content may be that setup's own, and half written.
      if (last.status === "running" || !isFile) {
        warn(project.context, `Setup replaced ${name}.`, `It was: cat ${shellWord(earlier)}`);
        continue;
      }
      copy(path, `${earlier}.new`);
      copy(earlier, path);
      const hint = `See what setup wrote: diff ${shellWord(path)} ${shellWord(`${earlier}.new`)}`;
      warn(project.context, `Setup overwrote ${name}, which you had edited, so yours was put back.`, hint);
    }
    updateRecord(setup.gitDir, { editsAtRisk: undefined });
  };
}

/** Wraps a script that runs in a worktree which has been in use. `last` is the record of its earlier setup. */
export async function repeatScript<T>(
  setup: SetupContext,
  script: Script,
  last: SetupRecord,
  run: () => Promise<T>,
): Promise<T> {
  const text = scriptText(setup.path, script.command);
  const names = await untrackedNamedBy(setup, text);
  warnOfEditsAtRisk(setup);
  const putBackEdits = guardEdits(setup, names, last);
  const putBackLinks = liftLinks(setup, /\bln\b|symlink/i.test(text) ? names : [], last);
  try {
    return await run();
  } finally {
    putBackLinks();
    putBackEdits();
  }
}
