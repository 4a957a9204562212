// Going to a worktree that exists: finding it, and running a command in it.
import { scriptEnvironment } from "../apply/environment.js";
import { readRefs } from "../git/refs.js";
import { listWorktrees } from "../git/worktrees.js";
import { baseOfBranch, defaultBaseName } from "../repo/bases.js";
import { requireWorktree } from "../repo/find-worktree.js";
import { locator } from "../safety/facts/presence.js";
import { type Project, withProject } from "../repo/project.js";
import { CoppiceError, errnoOf } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { shellWord } from "../base/text.js";
import type { Worktree } from "../model/worktree.js";
import { launch } from "../base/subprocess.js";

export interface LocateOptions extends CommonOptions {
  /** A path, a branch name or a directory name. Default: the worktree around `cwd`. */
  worktree?: string | undefined;
}

export interface Located {
  path: string;
  branch: string | null;
}

export interface ExecInOptions extends LocateOptions {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** Called once it runs, with a way to signal it. An abort sends SIGTERM. */
  onSpawn?: ((running: Located & { kill(signal: NodeJS.Signals): void }) => void) | undefined;
}

export async function requirePresent(project: Project, name: string | undefined): Promise<Worktree> {
  const worktree = await requireWorktree(project, await listWorktrees(project), name);
  const { path, presence } = locator(project)(worktree);
  if (presence === "present") return { ...worktree, path };
  const hint = worktree.branch ? `coppice start ${shellWord(worktree.branch)}` : "coppice doctor --fix";
  throw new CoppiceError("not-a-worktree", `The checkout at ${path} is missing or damaged.`, hint);
}

/** The variables that scripts get in this worktree. */
export async function environmentOf(project: Project, worktree: Worktree): Promise<Record<string, string>> {
  const refs = await readRefs(project);
  const base = baseOfBranch(project, refs, worktree.branch, await defaultBaseName(project, refs));
  return scriptEnvironment(project, worktree, base?.name);
}

/** Where a worktree is. */
export function locate(options: LocateOptions = {}): Promise<Located> {
  return withProject(options, async (project) => {
    const { path, branch = null } = await requirePresent(project, options.worktree);
    return { path, branch };
  });
}

/** Runs a command in a worktree, on this process's own streams, and returns its exit code. */
export function execIn(options: ExecInOptions): Promise<number> {
  return withProject(options, async (project) => {
    const [file, ...args] = options.command;
    if (!file) throw new CoppiceError("usage", "exec needs a command.", "coppice exec <worktree> -- npm test");
    const worktree = await requirePresent(project, options.worktree);
    const { path, branch = null } = worktree;
    const { context } = project;
    const env = await environmentOf(project, worktree);
    const { child, exited } = launch(file, args, { cwd: path, context, env, terminal: true }, "inherit");
    const stop = (): void => void child.kill("SIGTERM");
    context.signal?.addEventListener("abort", stop);
    if (child.pid) options.onSpawn?.({ path, branch, kill: (signal) => void child.kill(signal) });
    try {
      return await exited;
    } catch (error) {
      if (errnoOf(error) !== "EACCES" && errnoOf(error) !== "missing-program") throw error;
      const hint = /\s/.test(file)
        ? `For a shell line: coppice exec <worktree> -- sh -c ${shellWord(file)}`
        : "Check its name, and that it is executable.";
      throw new CoppiceError("missing-program", `${file} is not a program that can run in ${path}.`, hint);
    } finally {
      context.signal?.removeEventListener("abort", stop);
    }
  });
}
