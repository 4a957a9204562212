// Decides whether a worktree is to be confined, and confines one that has been in use. One that is made for confined
// code is marked when it is registered.

import { constants, copyFileSync, lstatSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { isWithin } from "../base/paths.js";
import { runProgramOrThrow } from "../base/subprocess.js";
import { newId, plural } from "../base/text.js";
import { requireBubblewrap } from "../exec/confine/bubblewrap.js";
import { openedPaths } from "../exec/confine/sandbox.js";
import { markConfined, wasStartedConfined } from "../exec/confine/state.js";
import type { WorktreeLocation } from "../exec/target.js";
import { branchSetting, CONFINED_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { isConfined } from "../git/confined-mark.js";
import { splitRecords } from "../git/git.js";
import { metadataDirectories } from "../git/links.js";
import { readHead } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { mayHaveEdits } from "../safety/facts/dependency-edits.js";
import { rememberEdits } from "../safety/store/dependency-edits.js";
import { editsIn, recordInstalled } from "../setup/install/keep-edits.js";

/** Throws unless the config's paths are allowed and this machine can confine code. */
export async function requireConfinement(project: Project): Promise<void> {
  openedPaths(project);
  await requireBubblewrap(project.context);
}

/** The project with `--confine` or `--no-confine` in place of its config. Throws if it asks for what cannot be had. */
export async function withConfinement(project: Project, flag: boolean | undefined): Promise<Project> {
  const { confine } = project.config;
  const enabled = flag ?? confine.enabled;
  if (enabled) await requireConfinement(project);
  return { ...project, config: { ...project.config, confine: { ...confine, enabled } } };
}

const CONFINED_SETTING = new RegExp(`^branch\\.(.+)\\.${CONFINED_KEY}$`);

/** The branches that confined code may have committed to: those that say so, and those of confined worktrees. */
export async function confinedBranches(project: Project): Promise<Set<string>> {
  const marked = [...project.settings.keys()].flatMap((key) => CONFINED_SETTING.exec(key)?.[1] ?? []);
  const worktrees = await Promise.all(
    metadataDirectories(project)
      .filter(isConfined)
      .map((gitDir) => readHead({ ...project, gitDir })),
  );
  return new Set([...marked, ...worktrees.flatMap(({ branch }) => branch ?? [])]);
}

/** The files that have a hard link outside the worktree, as those from the store of pnpm, bun and uv do. */
async function sharedFiles({ context }: Project, path: string): Promise<string[]> {
  const args = [".", "-xdev", "-type", "f", "-links", "+1", "-printf", "%i %n %P\\0"];
  const records = splitRecords(await runProgramOrThrow("find", args, { cwd: path, context }), "\0");
  const files = records.map((record) => /^(\d+) (\d+) (.*)$/s.exec(record) ?? []);
  const inside = new Map<string | undefined, number>();
  for (const [, inode] of files) inside.set(inode, (inside.get(inode) ?? 0) + 1);
  return files.flatMap(([, inode, links, name = ""]) =>
    Number(links) > (inside.get(inode) ?? 0) ? join(path, name) : [],
  );
}

/** A write to a shared file would show in every other checkout, so each becomes a copy. The copies are no edits. */
async function stopSharing(project: Project, worktree: WorktreeLocation): Promise<void> {
  const { path, gitDir } = worktree;
  const shared = await sharedFiles(project, path);
  if (shared.length === 0) return;
  progress(project.context, `Copying ${plural(shared.length, "file")} that ${path} shares with other places`);
  const tracksEdits = mayHaveEdits(gitDir);
  rememberEdits(path, await editsIn(project, worktree));
  for (const file of shared) {
    const [copy, { atime, mtime }] = [`${file}.${newId()}`, lstatSync(file)];
    copyFileSync(file, copy, constants.COPYFILE_FICLONE);
    utimesSync(copy, atime, mtime);
    renameSync(copy, file);
  }
  if (tracksEdits) await recordInstalled(gitDir);
}

/** Lets the branch remember that its worktree is confined, for when that has gone. */
export async function markBranchIfConfined(project: Project, { gitDir, branch }: WorktreeLocation): Promise<void> {
  if (branch && isConfined(gitDir) && !branchSetting(project, branch, CONFINED_KEY))
    await writeBranchSettings(project, branch, { [CONFINED_KEY]: "true" });
}

/** A checkout that holds the repository cannot be opened for writing. */
const isMain = (project: Project, { path }: WorktreeLocation): boolean =>
  path === project.mainCheckout || isWithin(project.gitDir, path);

/**
 * Confines the worktree if `flag` or else the config asks for that. `started` makes it hold for the user's own `exec`
 * too. The config leaves the main checkout out, and the flag is refused there.
 */
export async function confineIfAsked(
  project: Project,
  worktree: WorktreeLocation,
  { flag, started }: { flag?: boolean | undefined; started: boolean },
): Promise<void> {
  const { gitDir } = worktree;
  if (!(flag ?? project.config.confine.enabled)) return;
  if (isMain(project, worktree)) {
    const message = "The main checkout cannot be confined, since it holds the repository.";
    if (!flag) return warn(project.context, message);
    throw new CoppiceError(
      "confine-failed",
      message,
      `Use a worktree: ${coppiceCommand(["start", "try"], { "--confine": true })}`,
    );
  }
  await requireConfinement(project);
  if (!isConfined(gitDir)) await stopSharing(project, worktree);
  if (!isConfined(gitDir) || (started && !wasStartedConfined(gitDir))) markConfined(gitDir, started);
  await markBranchIfConfined(project, worktree);
}
