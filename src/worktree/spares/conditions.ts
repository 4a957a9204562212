import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { WorktreeLocation } from "../../exec/target.js";
import { outerAttributesFiles } from "../../git/attributes-files.js";
import { hasFilters } from "../../git/filters.js";
import { readSettings } from "../../git/repository.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";

/** All that decides a checkout's bytes and modes, apart from its commit. */
export interface Conditions {
  hash: string;
  /** Whether any filter, such as git-lfs, is set up. */
  hasFilters: boolean;
}

/** Whole sections count, so that a setting which a later git adds does too. An install often sets the hooks' path. */
const DECIDING = /^(core\.(?!hookspath$)|(filter|index|feature|sparse|extensions)\.)/;

/**
 * The conditions in a worktree that has just been registered, or undefined if they cannot be known. The config is read
 * anew, since a worktree may have settings of its own, and a task may have changed those that all share.
 */
export async function readConditions(project: Project, worktree: WorktreeLocation): Promise<Conditions | undefined> {
  const { path, gitDir } = worktree;
  const settings = await readSettings(placeOf(project, worktree));
  const attributes = outerAttributesFiles(project.gitDir, settings);
  if (!attributes?.every((file) => isAbsolute(file))) return undefined;
  const files = [...attributes, join(gitDir, "info/sparse-checkout")];
  // What git has just made shows the umask and the owner. Access lists and labels are inherited from the parent.
  const made = [path, join(path, ".git")].map((name) => statSync(name));
  const facts = [
    [...settings].filter(([key]) => DECIDING.test(key)),
    files.map((file) => (existsSync(file) ? readFileSync(file, "latin1") : null)),
    made.map(({ mode, uid, gid }) => [mode, uid, gid]),
    dirname(path),
    process.env.GIT_ATTR_NOSYSTEM,
    process.env.GIT_INDEX_VERSION,
  ];
  return {
    hash: createHash("sha256").update(JSON.stringify(facts)).digest("hex").slice(0, 32),
    hasFilters: hasFilters(settings),
  };
}
