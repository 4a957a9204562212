import { mkdirSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { editCommand } from "../base/command-line.js";
import { CoppiceError, messageOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import { exists } from "../base/files.js";
import { ignorePattern, isWithin } from "../base/paths.js";
import { shellWord, someOf } from "../base/text.js";
import { markConfined } from "../exec/confine/state.js";
import { endMarked, markedEnv, startMark } from "../exec/processes.js";
import { runCode } from "../exec/run-code.js";
import type { WorktreeLocation } from "../exec/target.js";
import { addExcludeRules } from "../git/exclude.js";
import { missingFilters } from "../git/filters.js";
import { type GitOptions, git, splitRecords } from "../git/git.js";
import { mayHaveHook } from "../git/hooks.js";
import { hasIndexEntries, withTemporaryIndex } from "../git/index-file.js";
import { linkedMetadata } from "../git/links.js";
import { lockFilesIn } from "../git/lock-files.js";
import { listWorktrees, placeOf, type Worktree, worktreeAround } from "../git/worktrees.js";
import { CONFIG_FILE } from "../repo/config/load.js";
import type { Project } from "../repo/project.js";
import { updateRecord } from "../repo/worktree-record.js";
import { STARTING_LOCK_REASON } from "../safety/facts/users.js";
import { withRepositoryLock } from "../safety/journal/recovery.js";
import { reportRecovery, retryOnGitLock } from "../safety/journal/report.js";
import { occupantsOf } from "../safety/store/save.js";
import { setAside } from "../safety/store/set-aside.js";
import { moveToTrash } from "../safety/trash.js";
import { hasGitCryptFilter, linkGitCryptKeys, unlockHint } from "./git-crypt.js";
import { isWorthSpares } from "./spares/eligible.js";

/** Keeps worktrees out of the main checkout's status, without touching a tracked file. */
function ignoreInMainCheckout(project: Project, path: string): void {
  if (project.bare || !isWithin(path, project.root)) return;
  const directory = project.managedDirs.find(
    (managed) => managed !== project.root && isWithin(managed, project.root) && isWithin(path, managed),
  );
  addExcludeRules(project, [`${ignorePattern(relative(project.root, directory ?? path))}/`]);
}

export function makeParent(project: Project, path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    const config = join(project.mainCheckout, CONFIG_FILE);
    const hint = `Move what is in the way, or set another \`dir\`: ${editCommand(config)}`;
    throw new CoppiceError("file-system", `Cannot make the directory ${dirname(path)}: ${messageOf(error)}`, hint);
  }
}

/**
 * Registers an empty worktree on an existing branch, or detached at a commit. It stays locked until `checkOut` is
 * done, which is how a kill is noticed. Needs the repository's lock. `known` are the worktrees, if the caller has
 * listed them under it.
 */
export async function register(
  project: Project,
  path: string,
  on: { branch: string } | { commit: string },
  known?: readonly Worktree[],
): Promise<WorktreeLocation> {
  makeParent(project, path);
  ignoreInMainCheckout(project, path);
  // Git copies the sparse patterns of the worktree that it runs in.
  const here = worktreeAround(project.cwd, known ?? (await listWorktrees(project)));
  const from = here && exists(here.path) ? placeOf(project, here) : project;
  const target = "branch" in on ? ["--", path, on.branch] : ["--detach", "--", path, on.commit];
  const args = ["worktree", "add", "--quiet", "--no-checkout", "--lock", "--reason", STARTING_LOCK_REASON, ...target];
  await retryOnGitLock(project, () => git(from, args));
  const gitDir = linkedMetadata(path);
  if (!gitDir) throw new Error(`git made no worktree at ${path}`);
  if (project.config.confine.enabled) markConfined(gitDir);
  return { path, gitDir, branch: "branch" in on ? on.branch : undefined };
}

/** Takes back a registration whose checkout failed. Nobody has been given its path. Needs the repository's lock. */
export function unregister(project: Project, { path, gitDir }: WorktreeLocation): void {
  moveToTrash(project, path);
  moveToTrash(project, gitDir);
}

/** If the checkout failed in a filter such as git-lfs, says so, and names the program if that is missing. */
function explainFilter(project: Project, error: unknown): unknown {
  const message = messageOf(error);
  const filter = missingFilters(project, project.mainCheckout).find(
    ({ name, program }) => message.includes(name) || message.includes(program),
  );
  if (!filter && hasGitCryptFilter(project) && message.includes("git-crypt"))
    return new CoppiceError("start-failed", `git-crypt could not decrypt a file: ${message}`, unlockHint(project));
  if (!filter && /smudge filter .+ failed|external filter/.test(message)) {
    const hint = "See the filters' commands: git config --get-regexp '^filter[.]'";
    return new CoppiceError("start-failed", `A filter failed in the checkout: ${message}`, hint);
  }
  if (!filter) return error;
  const cause = `The checkout needs ${filter.program} for the filter "${filter.name}", and it is not installed.`;
  return new CoppiceError("missing-program", cause, `Install ${filter.program}, then run the command again.`);
}

async function runCheckoutHook(project: Project, worktree: WorktreeLocation, head: string): Promise<void> {
  if (!mayHaveHook(project, "post-checkout")) return;
  const command = ["git", "hook", "run", "--ignore-missing", "post-checkout", "--", "0".repeat(head.length), head, "1"];
  const { failed, code, log } = await runCode(project, { ...worktree, base: undefined }, "post-checkout", command);
  const message = `The post-checkout hook exited with ${code}. The worktree itself is complete.`;
  if (failed) warn(project.context, message, `cat ${shellWord(log)}`);
}

async function readTree(
  project: Project,
  worktree: WorktreeLocation,
  how: "--reset" | "-m",
  options: GitOptions = {},
): Promise<void> {
  const config = [
    ...(project.settings.has("checkout.workers") ? [] : ["checkout.workers=0"]),
    ...(options.config ?? []),
  ];
  const env = { ...markedEnv(worktree.path), ...options.env };
  const args = ["read-tree", how, "-u", "--no-recurse-submodules", "HEAD"];
  await git(placeOf(project, worktree), args, { config, env, signal: project.context.signal }).catch(
    (error: unknown) => {
      throw explainFilter(project, error);
    },
  );
}

/** Whether an empty worktree takes and leaves a spare checkout: never, if the repository is large enough, or in any case. */
export type SpareUse = "none" | "if-large" | "requested";

/**
 * Writes a registered worktree's files, and runs the post-checkout hook as `git worktree add` would. Returns whether
 * they came from a spare.
 */
export async function checkOut(
  project: Project,
  worktree: WorktreeLocation,
  head: string,
  spares: SpareUse = "none",
): Promise<boolean> {
  linkGitCryptKeys(project, worktree.gitDir);
  const requested = spares === "requested";
  let fromSpare = false;
  if (spares !== "none" && isWorthSpares(project, worktree, requested)) {
    const { checkOutWithSpares } = await import("./spares/spares.js");
    fromSpare = await checkOutWithSpares(project, worktree, {
      head,
      requested,
      readTree: (how, options) => readTree(project, worktree, how, options),
    });
  } else await readTree(project, worktree, "--reset");
  await runCheckoutHook(project, worktree, head);
  unlock(worktree);
  return fromSpare;
}

/** Marks the checkout as complete. The record is written first, so that a kill before setup still leaves a sign. */
function unlock({ gitDir }: WorktreeLocation): void {
  updateRecord(gitDir, { ready: false });
  rmSync(join(gitDir, "locked"), { force: true });
}

/** What a checkout of HEAD would overwrite: files that were cut short or edited, and whatever stands in a file's way. */
async function pathsAtRisk(project: Project, worktree: WorktreeLocation): Promise<string[]> {
  const { path } = worktree;
  const place = placeOf(project, worktree);
  const modified = await withTemporaryIndex(async (temporaryIndex) => {
    await git(place, ["read-tree", "HEAD"], temporaryIndex);
    return splitRecords(await git(place, ["ls-files", "-z", "--modified"], temporaryIndex), "\0");
  });
  return [...new Set(modified.flatMap((file) => occupantsOf(path, file)))];
}

/** Completes a checkout that was killed. Files that someone has added since stay, and edited ones stay or are saved. */
export async function completeCheckout(project: Project, worktree: WorktreeLocation, head: string): Promise<void> {
  const { path, gitDir } = worktree;
  const place = placeOf(project, worktree);
  await endMarked(project, startMark(path));
  linkGitCryptKeys(project, gitDir);
  for (const lock of lockFilesIn(gitDir)) rmSync(lock, { force: true });
  if (hasIndexEntries(gitDir)) {
    await git(place, ["checkout-index", "--all", "--quiet"], { expect: [0, 1] });
    await runCheckoutHook(project, worktree, head);
    unlock(worktree);
  } else {
    const differing = await pathsAtRisk(project, worktree);
    if (differing.length > 0) {
      const id = await withRepositoryLock(project, () => setAside(project, path, differing));
      reportRecovery(project, `Saved ${someOf(differing)} from the half-made checkout: coppice restore ${id}`);
    }
    rmSync(join(gitDir, "index"), { force: true });
    await checkOut(project, worktree, head);
  }
  reportRecovery(project, `Completed the half-made worktree ${path}.`);
}
