import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { git, isContention, records } from "../git/git.js";
import { mayHaveHook } from "../git/hooks.js";
import { hasIndexEntries, withSpareIndex } from "../git/index-file.js";
import { linkedMetadata, listWorktrees, placeOf, worktreeAround } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { STARTING } from "../inspect/users.js";
import { CoppiceError, messageOf, throwIfAborted } from "../base/errors.js";
import { warn } from "../base/events.js";
import { ignorePattern, isWithin } from "../base/paths.js";
import { shellWord, shortHash, someOf } from "../base/text.js";
import { updateRecord } from "../state/record.js";
import { exists, findProgram, listDirectory, readText } from "../base/files.js";
import { runJob } from "../exec/supervise.js";
import { endMarked, MARKS } from "../system/processes.js";
import { retry } from "../base/retry.js";
import { type ScriptSite, scriptLog } from "../apply/environment.js";
import { recovered } from "../apply/recovered.js";
import { setAside } from "../safety/repair/branch.js";
import { exclusively } from "../apply/settle.js";
import { moveToTrash } from "../safety/trash.js";

/** Marks the checkout and setup of one worktree, so that the next start can end those that a kill orphaned. */
export const startMark = (path: string): string => `start-${shortHash(path)}`;

/** Keeps worktrees out of the main checkout's status, without touching a tracked file. */
function ignoreInMainCheckout(project: Project, path: string): void {
  if (project.bare || !isWithin(path, project.root)) return;
  const directory = project.managedDirs.find(
    (managed) => managed !== project.root && isWithin(managed, project.root) && isWithin(path, managed),
  );
  const pattern = `${ignorePattern(relative(project.root, directory ?? path))}/`;
  const file = join(project.gitDir, "info", "exclude");
  const text = readText(file) ?? "";
  if (text.split(/\r?\n/).some((line) => line === pattern || line === pattern.slice(1))) return;
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${text && !text.endsWith("\n") ? "\n" : ""}${pattern}\n`);
}

export function makeParent(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    const hint = "Clear the way, or set another `dir` in .coppice.toml.";
    throw new CoppiceError("file-system", `Cannot make the directory ${dirname(path)}: ${messageOf(error)}`, hint);
  }
}

export function reportRetry(project: Project): (error: unknown, pauseMs: number) => void {
  return (_, pause) => recovered(project, `Another git process holds a lock: trying again in ${pause} ms.`);
}

/** Tries again when another git process is in the way, and says so. */
export function despiteContention<T>(project: Project, work: () => Promise<T>): Promise<T> {
  return retry(work, isContention, reportRetry(project));
}

/**
 * Registers an empty worktree on an existing branch, or detached at a commit. It stays locked until `checkOut` is
 * done, which is how a kill is noticed. Needs the repository's lock.
 */
export async function register(
  project: Project,
  path: string,
  on: { branch: string } | { commit: string },
): Promise<ScriptSite> {
  makeParent(path);
  ignoreInMainCheckout(project, path);
  // Git copies the sparse patterns of the worktree that it runs in.
  const here = worktreeAround(project.cwd, await listWorktrees(project));
  const from = here && exists(here.path) ? placeOf(project, here) : project;
  const target = "branch" in on ? ["--", path, on.branch] : ["--detach", "--", path, on.commit];
  const args = ["worktree", "add", "--quiet", "--no-checkout", "--lock", "--reason", STARTING, ...target];
  await despiteContention(project, () => git(from, args));
  const gitDir = linkedMetadata(path);
  if (!gitDir) throw new Error(`git made no worktree at ${path}`);
  return { path, gitDir, branch: "branch" in on ? on.branch : undefined };
}

/** Takes back a registration whose checkout failed. Nobody has been given its path. Needs the repository's lock. */
export function unregister(project: Project, { path, gitDir }: ScriptSite): void {
  moveToTrash(project, path);
  moveToTrash(project, gitDir);
}

function explainFilter(project: Project, error: unknown): unknown {
  const message = messageOf(error);
  for (const [key, command] of project.settings) {
    const filter = /^filter\.(.+)\.(smudge|process)$/.exec(key)?.[1];
    const program = command.trim().split(/\s/)[0]?.replace(/["']/g, "") ?? "";
    if (!filter || !program || findProgram(program) || !(message.includes(filter) || message.includes(program)))
      continue;
    const cause = `The checkout needs ${program} for the filter "${filter}", and it is not installed.`;
    return new CoppiceError("missing-program", cause, `Install ${program}, then run the command again.`);
  }
  return error;
}

async function runCheckoutHook(project: Project, { path }: ScriptSite, head: string): Promise<void> {
  if (!mayHaveHook(project, "post-checkout")) return;
  const { context } = project;
  const log = scriptLog(project, path, "post-checkout");
  const command = ["git", "hook", "run", "--ignore-missing", "post-checkout", "--", "0".repeat(head.length), head, "1"];
  const { code } = await runJob(command, { cwd: path, context, log, signal: context.signal, mark: startMark(path) });
  throwIfAborted(context.signal);
  if (code === 0) rmSync(log, { force: true });
  else
    warn(
      context,
      `The post-checkout hook exited with ${code}. The worktree itself is complete.`,
      `cat ${shellWord(log)}`,
    );
}

/** Writes a registered worktree's files. `hooks` is false for code that must not run. */
export async function checkOut(project: Project, site: ScriptSite, head: string, hooks: boolean): Promise<void> {
  const config = project.settings.has("checkout.workers") ? [] : ["checkout.workers=0"];
  const env = { [MARKS]: startMark(site.path) };
  const args = ["read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD"];
  await git(placeOf(project, site), args, { config, env, signal: project.context.signal }).catch((error: unknown) => {
    throw explainFilter(project, error);
  });
  if (hooks) await runCheckoutHook(project, site, head);
  unlock(site);
}

function unlock({ gitDir }: ScriptSite): void {
  updateRecord(gitDir, { ready: false });
  rmSync(join(gitDir, "locked"), { force: true });
}

/** Completes a checkout that was killed. Files that someone has added since stay, and edited ones stay or are saved. */
export async function completeCheckout(
  project: Project,
  site: ScriptSite,
  head: string,
  hooks: boolean,
): Promise<void> {
  const { path, gitDir } = site;
  const place = placeOf(project, site);
  await endMarked(startMark(path), project.context);
  for (const name of listDirectory(gitDir)) if (name.endsWith(".lock")) rmSync(join(gitDir, name), { force: true });
  if (hasIndexEntries(gitDir)) {
    await git(place, ["checkout-index", "--all", "--quiet"], { expect: [0, 1] });
    if (hooks) await runCheckoutHook(project, site, head);
    unlock(site);
  } else {
    // A file that differs was cut short by the kill, or edited since.
    const differing = await withSpareIndex(async (spare) => {
      await git(place, ["read-tree", "HEAD"], spare);
      return records(await git(place, ["ls-files", "-z", "--modified"], spare), "\0").filter((file) =>
        exists(join(path, file)),
      );
    });
    if (differing.length > 0) {
      const id = await exclusively(project, () => setAside(project, path, differing));
      recovered(project, `Saved ${someOf(differing)} from the half-made checkout: coppice restore ${id}`);
    }
    rmSync(join(gitDir, "index"), { force: true });
    await checkOut(project, site, head, hooks);
  }
  recovered(project, `Completed the half-made worktree ${path}.`);
}
