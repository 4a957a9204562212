import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { exists, isWritable, realPath, statOf } from "../base/files.js";
import { ancestorsOf } from "../base/paths.js";
import type { Project } from "../repo/project.js";

/** Whether a worktree in this directory would lie in no checkout, and have no packages above it. */
function isApart(directory: string): boolean {
  return ![directory, ...ancestorsOf(directory)].some((above) =>
    [".git", "node_modules"].some((name) => exists(join(above, name))),
  );
}

/**
 * A directory for a worktree that must not see the main checkout's files. The first choice is beside the checkout, where
 * a relative path such as `../shared` means what it does in a clone. One on the repository's file system is preferred,
 * because spares and the package manager's links work only there.
 */
export function directoryOutside(project: Project): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const writable = [dirname(project.mainCheckout), dirname(project.root), cache, tmpdir()]
    .filter(isWritable)
    .map(realPath);
  const apart = writable.filter(isApart);
  const device = statOf(project.gitDir)?.dev;
  return (
    apart.find((directory) => statOf(directory)?.dev === device) ?? apart[0] ?? writable[0] ?? project.worktreesDir
  );
}
