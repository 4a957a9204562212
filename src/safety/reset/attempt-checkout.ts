// How a run moves an attempt's worktree to another commit, once the attempt has ended.

import type { WorktreeLocation } from "../../exec/target.js";
import { git, splitRecords } from "../../git/git.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { existsWithin } from "../store/save.js";
import { setAside } from "../store/set-aside.js";
import { filesInTheWay } from "./checkout.js";

/** Moves the checkout and its branch between two commits. The files that this would overwrite are saved first. */
export async function moveAttemptCheckout(
  project: Project,
  location: WorktreeLocation,
  from: string,
  to: string,
): Promise<void> {
  const { path } = location;
  const place = placeOf(project, location);
  // A submodule is left as it is, so it needs no saving.
  const edited = splitRecords(await git(place, ["diff-files", "-z", "--name-only", "--ignore-submodules"]), "\0");
  const atRisk = new Set([
    ...edited.filter((file) => existsWithin(path, file)),
    ...(await filesInTheWay(project, path, from, to)),
  ]);
  if (atRisk.size > 0) await withRepositoryLock(project, () => setAside(project, path, [...atRisk], { routine: true }));
  await git(place, ["reset", "--quiet", "--hard", "--no-recurse-submodules", to, "--"]);
}
