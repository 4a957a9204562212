// git-crypt looks for its keys in the metadata directory of the worktree that it runs in, while its filter is set in
// the config that all worktrees share. So in an unlocked repository, a worktree without keys cannot be checked out.

import { mkdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { warn } from "../base/events.js";
import { listDirectory, readBytes, readText, statOf } from "../base/files.js";
import { shellWord } from "../base/text.js";
import type { WorktreeLocation } from "../exec/target.js";
import { git, nulTerminated, splitRecords } from "../git/git.js";
import { listIndex } from "../git/index-file.js";
import { metadataDirectories } from "../git/links.js";
import { placeOf } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";

const KEYS = "git-crypt/keys";
const ENCRYPTED = "\0GITCRYPT\0";

export const hasGitCryptFilter = ({ settings }: Project): boolean =>
  [...settings.keys()].some((key) => key.startsWith("filter.git-crypt"));

/**
 * Links each key that the repository was unlocked with into a worktree's metadata, and says whether any was missing.
 * Unlike a copy, a link leaves no key behind when the repository is locked. Unlike a link to the whole directory, it
 * does not let `git-crypt lock` in the worktree delete the key itself.
 */
export function linkGitCryptKeys(project: Project, gitDir: string): boolean {
  if (!hasGitCryptFilter(project)) return false;
  let linked = false;
  for (const directory of [project.gitDir, ...metadataDirectories(project)]) {
    for (const name of listDirectory(join(directory, KEYS))) {
      const [key, own] = [join(directory, KEYS, name), join(gitDir, KEYS, name)];
      if (!statOf(key)?.isFile() || readBytes(own)) continue;
      mkdirSync(dirname(own), { recursive: true, mode: 0o700 });
      rmSync(own, { force: true });
      symlinkSync(relative(dirname(own), key), own);
      linked = true;
    }
  }
  return linked;
}

/** Decrypts the files of a worktree that was made while the repository was locked. Edited files are left as they are. */
export async function decryptWorktree(project: Project, worktree: WorktreeLocation): Promise<void> {
  const place = placeOf(project, worktree);
  const index = await listIndex(place);
  const input = nulTerminated(index.map(({ path }) => path));
  const attributes = splitRecords(await git(place, ["check-attr", "-z", "--stdin", "filter"], { input }), "\0");
  const secret = new Set(attributes.filter((_, at) => at % 3 === 0 && attributes[at + 2]?.startsWith("git-crypt")));
  for (const { path } of index.filter((entry) => secret.has(entry.path))) {
    const file = join(worktree.path, path);
    if (readBytes(file)?.toString("latin1", 0, ENCRYPTED.length) !== ENCRYPTED) continue;
    const blobs = [
      ["hash-object", "--no-filters", "--", path],
      ["rev-parse", `:0:${path}`],
    ];
    const [onDisk, staged] = await Promise.all(blobs.map((args) => git(place, args, { expect: [0, 128] })));
    if (onDisk !== staged) continue;
    // Git does not write a file that it takes to be up to date.
    utimesSync(file, 1, 1);
    await git(place, ["checkout-index", "--force", "--index", "--", path]);
  }
}

export const unlockHint = ({ mainCheckout }: Project): string => `cd ${shellWord(mainCheckout)} && git-crypt unlock`;

export function warnIfLocked(project: Project, worktree: string): void {
  if (hasGitCryptFilter(project) || !/^[^#\n]*filter=git-crypt/m.test(readText(join(worktree, ".gitattributes")) ?? ""))
    return;
  const hint = `Unlock it, then start the worktree again: ${unlockHint(project)}`;
  warn(project.context, "This repository is locked, so the files that git-crypt protects are still encrypted.", hint);
}
