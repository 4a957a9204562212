// Some files inside a worktree make programs outside run commands, without anyone having read them as a change: its `.git`
// file, those of its submodules, hooks, and agents' settings. These mounts keep confined code from changing them.

import { cpSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, resolve } from "node:path";
import { allAdapters } from "../../agents/choose.js";
import { orUndefined } from "../../base/errors.js";
import { exists, listDirectory, makePrivateDirectory, realPath, realPathIfReadable, statOf } from "../../base/files.js";
import { isWithin, parentsOf } from "../../base/paths.js";
import { git } from "../../git/git.js";
import { submodulesOf } from "../../git/submodules.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeLocation } from "../target.js";
import { writeIfAbsent } from "./add-entry.js";
import { privatePath } from "./state.js";
import type { Mount } from "./view.js";

/**
 * Only what exists can be guarded, so a missing directory is made for each agent that the user has. Git does not see an
 * empty one.
 */
function agentSettings(worktree: string): string[] {
  return allAdapters.flatMap(({ projectSettings, homes }) => {
    if (!projectSettings) return [];
    const { directory, files = [] } = projectSettings;
    if (!exists(join(worktree, directory)) && homes.some(({ usually, own }) => exists(join(homedir(), usually, own))))
      mkdirSync(join(worktree, directory), { recursive: true });
    return [directory, ...files];
  });
}

/** opencode fails unless its directory has a `.gitignore` or lets it write one. An empty one is shown a stand-in. */
function withOpencodeIgnoreFile(guard: Mount, { path, gitDir }: WorktreeLocation): Mount {
  if (guard.path !== join(path, ".opencode") || !statOf(guard.path)?.isDirectory()) return guard;
  const source = listDirectory(guard.path).length > 0 ? guard.path : privatePath(gitDir, "opencode");
  makePrivateDirectory(source);
  writeIfAbsent(join(source, ".gitignore"), ".gitignore\nnode_modules\n");
  return { ...guard, source };
}

/** Tracked hooks are read-only. An install writes those of husky each time, so confined code gets a copy of such ones. */
async function hooksDirectory(project: Project, worktree: WorktreeLocation): Promise<Mount[]> {
  const configured = project.settings.get("core.hookspath");
  const path = configured && !configured.startsWith("~") ? realPath(resolve(worktree.path, configured)) : "/";
  if (!isWithin(path, worktree.path) || path === worktree.path) return [];
  mkdirSync(path, { recursive: true });
  const copy = privatePath(worktree.gitDir, "hooks");
  if (!exists(copy)) {
    const tracked = await git(placeOf(project, worktree), ["--literal-pathspecs", "ls-files", "--", path]);
    if (tracked) return [{ access: "read", path }];
    makePrivateDirectory(copy);
    cpSync(path, copy, { recursive: true });
  }
  return [{ access: "write", path, source: copy }];
}

export async function guardsOf(project: Project, worktree: WorktreeLocation): Promise<Mount[]> {
  const { path: top } = worktree;
  const readOnly = [...agentSettings(top), ...(await submodulesOf(project, placeOf(project, worktree)))]
    .map((name) => realPathIfReadable(join(top, name)))
    .filter(
      (path) => path !== top && isWithin(path, top) && orUndefined(() => statOf(path))?.isSymbolicLink() === false,
    )
    .map((path): Mount => withOpencodeIgnoreFile({ access: "read", path }, worktree));
  const guards = [...readOnly, ...(await hooksDirectory(project, worktree))];
  // A mount point cannot be renamed, but the directory above it could be, unless that is one too.
  const above = guards.flatMap(({ path }) => parentsOf(relative(top, path))).map((name) => join(top, name));
  return [
    ...above.map((path): Mount => ({ access: "write", path })),
    ...guards,
    { access: "read", path: join(top, ".git"), source: privatePath(worktree.gitDir, "dot-git") },
  ];
}
