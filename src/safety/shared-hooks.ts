// All worktrees share the repository's hooks and config. Installers such as pre-commit, lefthook and nbstripout write
// the path of the worktree that they ran in there. Once that worktree is gone, nobody can commit. So:
//
// 1. Before setup, each hook that names no worktree is copied aside.
// 2. After setup, and again before a removal, whatever names the worktree gets its earlier content back. If there was
//    none, it is pointed at the same files in the main checkout, provided that they exist.
// 3. What can be neither stays as long as the worktree does, and is turned off once its removal is decided.
//
// A hook that is replaced is kept beside it, as NAME.replaced or NAME.replaced-HASH, since a person may have written it.

import { cpSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { exists, listDirectory, makePrivateDirectory, readBytes, statOf, writeAtomically } from "../base/files.js";
import { retry } from "../base/retry.js";
import { newId, shortHash } from "../base/text.js";
import { git, isContention, splitRecords } from "../git/git.js";
import { listWorktrees } from "../git/worktrees.js";
import { type Project, uninterruptible } from "../repo/project.js";

/** Larger hooks are compiled programs, which no installer writes a path into. */
const LARGEST_SCRIPT = 1 << 20;

const INSTALLER_WRITES_WITHIN_MS = 100;

/** These sections describe branches and remotes, and run nothing. */
const INERT_SETTING = /^(branch|remote|submodule|url|safe|includeif)\./;

/** A hook that tests for `.worktrees/*` or `.worktrees/{name}` means any worktree, not one that is gone. */
const PATTERN_SIGN = /[*?[\]{}()|<>%\\]/;

const hooksDir = (project: Project): string => join(project.gitDir, "hooks");
const copiesDir = (project: Project): string => join(project.stateDir, "hooks");

const hookNames = (directory: string): string[] => listDirectory(directory).filter((name) => !name.includes("."));

/** The text of a hook or of its copy. For a link, it is where that leads from the directory of the hooks. */
function readHook(project: Project, path: string): string {
  const stat = statOf(path);
  if (stat?.isSymbolicLink()) return resolve(hooksDir(project), readlinkSync(path));
  return (stat?.isFile() && stat.size < LARGEST_SCRIPT && readBytes(path)?.toString()) || "";
}

/** Matches the worktree's path, and captures the rest of a path below it. A sibling with a longer name is no match. */
const mentionOf = (worktree: string): RegExp =>
  new RegExp(`${worktree.replace(/[^\w/]/g, "\\$&")}(/[^\\s"'\`$;:)]*)?(?![^\\s"'\`;:)$])`, "g");

const mentions = (text: string, worktree: string): boolean => text.search(mentionOf(worktree)) >= 0;

/** The text with the main checkout in place of the worktree, or undefined if the checkout lacks a file that it needs. */
function pointAtMainCheckout({ mainCheckout }: Project, text: string, worktree: string): string | undefined {
  const needed = [...text.matchAll(mentionOf(worktree))].map(([, rest = ""]) => rest);
  const isMissing = (rest: string): boolean =>
    !exists(mainCheckout + rest) && (exists(worktree + rest) || !exists(worktree));
  // The text quotes the worktree's path only as far as that path needs it.
  const needsOtherQuotes = !worktree.startsWith(mainCheckout) && /[\s"'`$\\]/.test(mainCheckout);
  if (needed.some(isMissing) || needsOtherQuotes) return undefined;
  return text.replace(mentionOf(worktree), (_, rest = "") => mainCheckout + rest);
}

/**
 * Copies a file or a link over `to` in one step, so that a commit never finds half a hook. If `isSound` refuses the
 * draft of the copy, `to` is left as it was.
 */
function copyOver(from: string, to: string, isSound: (draft: string) => boolean = () => true): void {
  const draft = `${to}.${newId()}`;
  cpSync(from, draft, { verbatimSymlinks: true });
  if (isSound(draft)) renameSync(draft, to);
  else rmSync(draft);
}

/**
 * Brings the copy of one hook up to date. Another worktree's installer may be replacing the hook at this moment, and
 * what it leaves halfway (no file, an empty one or a part of one) must not take the place of a good copy.
 */
async function updateCopy(project: Project, name: string, text: string): Promise<void> {
  const [hook, copy] = [join(hooksDir(project), name), join(copiesDir(project), name)];
  if (exists(copy) && !statOf(hook)?.isSymbolicLink()) await sleep(INSTALLER_WRITES_WITHIN_MS);
  const stat = statOf(hook);
  if (readHook(project, hook) !== text || stat?.size === 0) return;
  if (stat) copyOver(hook, copy, (draft) => readHook(project, draft) === text);
  else rmSync(copy, { force: true });
}

async function copyHooks(project: Project): Promise<void> {
  const [hooks, copies] = [hooksDir(project), copiesDir(project)];
  const changed = [...new Set([...hookNames(hooks), ...hookNames(copies)])].flatMap((name) => {
    const [hook, copy] = [join(hooks, name), join(copies, name)];
    const [stat, text] = [statOf(hook), readHook(project, hook)];
    const isCurrent = stat !== undefined && exists(copy) && text === readHook(project, copy);
    return isCurrent || stat?.isDirectory() || stat?.size === 0 ? [] : { name, text };
  });
  if (changed.length === 0) return;
  const others = (await listWorktrees(project)).filter(({ path }) => path !== project.mainCheckout);
  makePrivateDirectory(copies);
  const own = changed.filter(({ text }) => !others.some(({ path }) => mentions(text, path)));
  await Promise.all(own.map(({ name, text }) => updateCopy(project, name, text)));
}

/** Step 1. Without the copies, a hook can still be pointed at the main checkout, so a failure is only a warning. */
export async function rememberHooks(project: Project): Promise<void> {
  await copyHooks(project).catch((error: unknown) =>
    warn(project.context, `Could not copy git's hooks: ${messageOf(error)}`),
  );
}

/** Where a replaced hook is kept. What one installer wrote in several worktrees shares a name, so it does not pile up. */
function placeToKeep(hook: string, text: string, worktree: string): string {
  const first = `${hook}.replaced`;
  return exists(first) ? `${first}-${shortHash(text.replaceAll(worktree, ""))}` : first;
}

function releaseHook(project: Project, name: string, worktree: string, leaving: boolean): void {
  const [hook, copy] = [join(hooksDir(project), name), join(copiesDir(project), name)];
  const text = readHook(project, hook);
  if (!mentions(text, worktree)) return;
  const hasCopy = exists(copy) && !mentions(readHook(project, copy), worktree);
  const repointed = pointAtMainCheckout(project, text, worktree);
  if (!hasCopy && repointed === undefined && !leaving) return;
  const stat = statOf(hook);
  copyOver(hook, placeToKeep(hook, text, worktree));
  const cause = `The shared ${name} hook named the worktree ${basename(worktree)}`;
  if (hasCopy) {
    copyOver(copy, hook);
    progress(project.context, `${cause}, so the earlier hook was put back.`);
  } else if (repointed === undefined) {
    rmSync(hook, { force: true });
    warn(project.context, `${cause}, so it was turned off.`, `Install the hooks again in ${project.mainCheckout}`);
  } else {
    const draft = `${hook}.${newId()}`;
    if (stat?.isSymbolicLink()) symlinkSync(repointed, draft);
    else writeAtomically(draft, repointed, stat?.mode);
    renameSync(draft, hook);
    progress(project.context, `${cause}, and now names the main checkout.`);
  }
}

type Setting = { key: string; value: string };

async function settingsNaming(project: Project, worktree: string): Promise<Setting[]> {
  if (!readBytes(join(project.gitDir, "config"))?.includes(worktree)) return [];
  return splitRecords(await git(project, ["config", "--local", "--list", "-z"]), "\0").flatMap((entry) => {
    const [key = "", ...lines] = entry.split("\n");
    const value = lines.join("\n");
    return INERT_SETTING.test(key) || !mentions(value, worktree) ? [] : { key, value };
  });
}

const changeConfig = (project: Project, ...args: string[]): Promise<string> =>
  retry(() => git(project, ["config", "--local", ...args]), isContention);

/** Returns the settings that it unset. */
async function releaseSettings(project: Project, worktree: string, leaving: boolean): Promise<Setting[]> {
  const unset: Setting[] = [];
  for (const { key, value } of await settingsNaming(project, worktree)) {
    const atOpening = project.settings.get(key);
    const earlier = atOpening !== undefined && !mentions(atOpening, worktree) ? atOpening : undefined;
    const next = earlier ?? pointAtMainCheckout(project, value, worktree);
    if (next === undefined && !leaving) continue;
    const change = next === undefined ? ["--unset-all", "--", key, value] : ["--replace-all", "--", key, next, value];
    await changeConfig(project, "--fixed-value", ...change);
    if (next === undefined) unset.push({ key, value });
    const cause = `Git's ${key} named the worktree ${basename(worktree)}`;
    if (next === undefined) warn(project.context, `${cause}, so it was unset. It was: ${value}`);
    else progress(project.context, `${cause}, and is now ${next}`);
  }
  return unset;
}

function warnOfFailure(project: Project, worktree: string, error: unknown): void {
  warn(project.context, `Git's hooks may still name ${worktree}: ${messageOf(error)}`, "coppice doctor");
}

/** Steps 2 and 3. `leaving` says that the worktree is gone for good. A failure is only a warning. */
export async function releaseSharedHooks(project: Project, worktree: string, leaving: boolean): Promise<void> {
  if (worktree === project.mainCheckout) return;
  try {
    for (const name of hookNames(hooksDir(project))) releaseHook(project, name, worktree, leaving);
    await releaseSettings(project, worktree, leaving);
  } catch (error) {
    warnOfFailure(project, worktree, error);
  }
}

/**
 * Wraps a removal that may still be refused. Its last look runs git in the renamed checkout, where a filter that names
 * the old path would fail. So such settings are unset first, and set again if the worktree stays.
 */
export async function aroundRemoval<T>(project: Project, worktree: string, remove: () => Promise<T>): Promise<T> {
  await releaseSharedHooks(project, worktree, false);
  const unset = await releaseSettings(project, worktree, true).catch((error: unknown) => {
    warnOfFailure(project, worktree, error);
    return [];
  });
  try {
    return await remove();
  } finally {
    for (const { key, value } of unset.filter(() => exists(worktree))) {
      await changeConfig(uninterruptible(project), "--add", "--", key, value);
      progress(project.context, `${basename(worktree)} stays, so git's ${key} is set again.`);
    }
  }
}

/** The worktrees that are gone, but that a shared hook still names, as after `git worktree remove`. */
export function goneWorktreesInHooks(project: Project): string[] {
  const texts = hookNames(hooksDir(project)).map((name) => readHook(project, join(hooksDir(project), name)));
  const named = project.managedDirs.flatMap((directory) =>
    texts.flatMap((text) =>
      [...text.matchAll(mentionOf(directory))]
        // A name that runs into a variable, as in `agent-$id`, is only the beginning of one.
        .filter(
          ({ 0: mention, 1: rest = "", index }) => rest.lastIndexOf("/") > 0 || text[index + mention.length] !== "$",
        )
        .map(([, rest = ""]) => join(directory, rest.split("/")[1] ?? "")),
    ),
  );
  return [...new Set(named)].filter(
    (path) => !project.managedDirs.includes(path) && !PATTERN_SIGN.test(basename(path)) && !exists(path),
  );
}
