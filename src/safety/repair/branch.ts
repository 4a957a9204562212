import { join } from "node:path";
import { git } from "../../git/git.js";
import { branchRef, readReflog, resolveCommit, updateRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { CoppiceError } from "../../base/errors.js";
import type { Surface } from "../../model/facts.js";
import type { Undoable } from "../journal/entries.js";
import { stamp, writeIntent } from "../../state/journal.js";
import { exists, writeAtomically } from "../../base/files.js";
import { recovered } from "../../apply/recovered.js";
import { closeEntry, makeRoom, measure, stow } from "../store/save.js";
import { tentatively } from "../journal/take-back.js";

/** Points a checkout and its metadata at each other. */
export function link(path: string, gitDir: string): void {
  writeAtomically(join(path, ".git"), `gitdir: ${gitDir}\n`, 0o666);
  writeAtomically(join(gitDir, "gitdir"), `${join(path, ".git")}\n`, 0o666);
}

/** Repairs a worktree that was moved by hand, or lost its `.git` file. */
export function relink(project: Project, { path, gitDir, movedFrom }: Surface): void {
  if (!exists(gitDir) || !exists(path)) return;
  link(path, gitDir);
  recovered(
    project,
    movedFrom ? `Repaired the worktree that moved from ${movedFrom} to ${path}.` : `Gave ${path} its .git file back.`,
  );
}

/** Moves files that are in the way to the saved store, and returns the id that restores them. */
export async function setAside(project: Project, directory: string, names: readonly string[]): Promise<string> {
  const { files, bytes } = measure(project, directory, names);
  // A broken ref is a few bytes, and nothing that a bare `restore` should bring back.
  const routine = directory === project.gitDir;
  const refusal = routine ? undefined : makeRoom(project, { files, bytes });
  if (refusal) throw new CoppiceError("start-failed", `In ${directory}, ${refusal.detail}.`, refusal.hint ?? "");
  const entry: Undoable = { ...stamp(project), kind: "set-aside", path: directory, pins: [], files, bytes, routine };
  await tentatively(project, { entry }, async () => {
    await stow(project, { entry }, directory);
    writeIntent(project, { entry, decided: true });
  });
  closeEntry(project, entry);
  return entry.id;
}

/** Makes a corrupt branch again: at the last commit of its reflog that exists, else at `fallback`. Returns that commit. */
export async function remakeBranch(
  project: Project,
  branch: string,
  fallback: () => string | undefined,
): Promise<string | undefined> {
  const ref = branchRef(branch);
  // Deleting a ref deletes its reflog too, but a worktree that is on it has one of its own.
  const holder = (await listWorktrees(project)).find((worktree) => worktree.branch === branch);
  const ofHolder = holder ? await readReflog({ gitDir: holder.gitDir, context: project.context }, "HEAD") : [];
  let commit: string | undefined;
  for (const entry of [...ofHolder, ...(await readReflog(project, ref))].reverse().slice(0, 50))
    commit ??= await resolveCommit(project, entry.commit);
  const source = commit ? "its reflog" : "the base";
  commit ??= fallback();
  if (!commit) return undefined;
  if (exists(join(project.gitDir, ref))) await setAside(project, project.gitDir, [ref]);
  await updateRefs(project, [{ ref, to: commit }], "remade");
  recovered(
    project,
    `The ref of ${branch} was broken: set it aside, and made it again at ${commit.slice(0, 7)} from ${source}.`,
  );
  return commit;
}

/** Frees the branch of a worktree that cannot be reached. Its registration and index stay valid for its return. */
export async function releaseBranch(
  project: Project,
  { gitDir, path, branch }: Surface,
  commit: string,
): Promise<void> {
  await git({ gitDir, context: project.context }, [
    "update-ref",
    "--no-deref",
    "-m",
    "coppice: released",
    "HEAD",
    commit,
  ]);
  recovered(
    project,
    `${path} is out of reach: kept its registration, detached at ${commit.slice(0, 7)}, and freed ${branch}.`,
  );
}
