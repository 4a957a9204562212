// Writes a worktree's `[env]` into its copies of the main checkout's `.env` files, for programs that read those files
// and were not started by coppice.
//
// It changes only a value that is the original's or that coppice wrote, so one that the user has set by hand stays. The
// record notes what was written, by which a removal tells such a copy from an edited one (safety/facts/copies.ts).

import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { assignmentsIn, changeValues, isEnvFile, quotedLike } from "../base/dotenv.js";
import { messageOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import { realPath, statOf, writeAtomically } from "../base/files.js";
import { isWithin } from "../base/paths.js";
import type { WorktreeLocation } from "../exec/target.js";
import { mayRun } from "../exec/trust.js";
import { variablesOf } from "../exec/variables.js";
import { git, splitRecords } from "../git/git.js";
import { placeOf } from "../git/worktrees.js";
import { isFilledFrom } from "../repo/config/variables.js";
import type { Project } from "../repo/project.js";
import { assumedRecord, updateRecord } from "../repo/worktree-record.js";
import { filesUnder } from "../safety/facts/copies.js";

interface Values {
  templates: ReadonlyMap<string, string>;
  now: ReadonlyMap<string, string>;
  /** What was last written. */
  before: ReadonlyMap<string, string>;
}

/** The files that a restore brought back. Its worktree has a new record, which says nothing about them. */
export interface RestoredFiles {
  unedited: readonly string[];
  edited: readonly string[];
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

function updated(
  copy: Buffer,
  original: Buffer,
  { templates, now, before }: Values,
  restoredAs?: keyof RestoredFiles,
): Buffer {
  const originals = assignmentsIn(original);
  return changeValues(copy, ({ key, written, index }) => {
    const first = originals.find((other) => other.key === key && other.index === index)?.written;
    const [value, last, template = ""] = [now.get(key), before.get(key), templates.get(key)];
    const wasWritten =
      last !== undefined && [first ?? written, written].some((like) => quotedLike(like, last) === written);
    // A key that has left `[env]` gets the original's value back.
    if (value === undefined) return wasWritten ? first : undefined;
    const unquoted = written.replace(/^["'`]|["'`]$/g, "");
    const isFromBeforeRemoval =
      restoredAs === "unedited" || (restoredAs === "edited" && isFilledFrom(template, unquoted));
    const mayChange = written === first || wasWritten || isFromBeforeRemoval;
    return mayChange ? quotedLike(first ?? written, value) : undefined;
  });
}

/** The `.env` files at or below these paths that the main checkout has too. Links come last, after what they lead to. */
function envFilesAmong(project: Project, checkout: string, paths: readonly string[]): string[] {
  const isLink = (file: string): number => Number(statOf(join(checkout, file))?.isSymbolicLink());
  const files = paths.flatMap((path) => filesUnder(checkout, path, (inner) => basename(inner) === "node_modules"));
  return [...new Set(files)]
    .filter((file) => isEnvFile(file) && [checkout, project.mainCheckout].every((top) => isFile(join(top, file))))
    .sort((a, b) => isLink(a) - isLink(b));
}

/** A file is replaced and never written into, so nothing that it links to is changed. */
function replace(project: Project, checkout: string, file: string, content: Buffer): void {
  const path = join(checkout, file);
  if (realPath(dirname(path)) === dirname(path) && isWithin(realPath(path), checkout))
    writeAtomically(path, content, statSync(path).mode & 0o777);
  else warn(project.context, `${file} is reached through a link, so it does not get this worktree's values of [env].`);
}

/** Brings the copies up to date with `[env]`. It may be repeated, and starts no process if they are. */
export async function updateEnvCopies(
  project: Project,
  worktree: WorktreeLocation,
  restored: RestoredFiles = { unedited: [], edited: [] },
): Promise<void> {
  const { path, gitDir } = worktree;
  const { included = [], envCopies } = assumedRecord(gitDir);
  const templates = new Map(Object.entries(project.config.env));
  if ((templates.size === 0 && !envCopies) || path === project.mainCheckout || !mayRun(project, worktree, "setup"))
    return;
  const candidates = [...included, ...(envCopies?.files ?? []), ...restored.unedited, ...restored.edited];
  const files = envFilesAmong(project, path, candidates);
  if (files.length === 0) return;
  const variables = Object.entries(await variablesOf(project, worktree));
  const now = new Map(variables.flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])));
  const values = { templates, now, before: new Map(Object.entries(envCopies?.values ?? {})) };
  let tracked: string[] | undefined;
  for (const file of files) {
    try {
      const copy = readFileSync(join(path, file));
      const original = readFileSync(join(project.mainCheckout, file));
      const restoredAs = (["unedited", "edited"] as const).find((kind) =>
        restored[kind].some((at) => isWithin(file, at)),
      );
      const content = updated(copy, original, values, restoredAs);
      if (content.equals(copy)) continue;
      // This branch may track a file that the main checkout ignores.
      const listing = ["ls-files", "-z", "--", ...files.map((name) => `:(literal)${name}`)];
      tracked ??= splitRecords(await git(placeOf(project, worktree), listing), "\0");
      if (!tracked.includes(file)) replace(project, path, file, content);
    } catch (error) {
      warn(project.context, `Could not write this worktree's values of [env] into ${file}: ${messageOf(error)}`);
    }
  }
  updateRecord(gitDir, { envCopies: { files, values: Object.fromEntries(now) } });
}
