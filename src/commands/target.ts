import { wasStartedConfined } from "../exec/confine/state.js";
import type { Target, WorktreeLocation } from "../exec/target.js";
import { readRefs } from "../git/refs.js";
import { baseOfBranch, defaultBaseName } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { followingParents } from "../stacks/stacks.js";
import { confineIfAsked } from "../worktree/begin-confinement.js";

/** An existing worktree as a target, with the base that its branch remembers or else the default one. */
export async function targetOf(project: Project, { path, gitDir, branch }: WorktreeLocation): Promise<Target> {
  const refs = await readRefs(project);
  const base = baseOfBranch(
    await followingParents(project, refs, branch),
    refs,
    branch,
    await defaultBaseName(project, refs),
  );
  return { path, gitDir, branch, base: base?.label };
}

/**
 * The target of the user's own `exec`. Without a flag, it is confined if the config says so or the worktree was started
 * confined.
 */
export async function execTargetOf(
  project: Project,
  worktree: WorktreeLocation,
  flag: boolean | undefined,
): Promise<Target> {
  await confineIfAsked(project, worktree, { flag, started: false });
  const confined = flag ?? (project.config.confine.enabled || wasStartedConfined(worktree.gitDir));
  return { ...(await targetOf(project, worktree)), unconfined: !confined };
}
