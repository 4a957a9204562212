import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { loadConfig } from "./config/load.js";
import { openRepository, type Repository } from "../git/repository.js";
import { listWorktrees, readHead } from "../git/worktrees.js";
import type { Config } from "./config/config.js";
import { interrupted, throwIfAborted, toCoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { newId } from "../base/text.js";
import { exists, realPath } from "../base/files.js";

/** A repository with coppice's settings for it. */
export interface Project extends Repository {
  config: Config;
  /** The checkout that config and included files come from. In a bare layout, that of the default branch. */
  home: string;
  /** Where coppice keeps its own files. */
  stateDir: string;
  /** Ties together the journal entries of one library call. */
  operation: string;
  /** Where new worktrees go. */
  worktreesDir: string;
  /** The directories that a plain sweep looks after. */
  managedDirs: string[];
}

async function homeOf(repository: Repository): Promise<string> {
  if (!repository.bare) return repository.root;
  const { branch } = await readHead(repository);
  const checkout = (await listWorktrees(repository)).find((worktree) => branch && worktree.branch === branch);
  return checkout && exists(checkout.path) ? checkout.path : repository.root;
}

export async function openProject(options: CommonOptions): Promise<Project> {
  const { signal, onEvent, interactive } = options;
  throwIfAborted(signal);
  const repository = await openRepository(options.cwd ?? ".", { signal, onEvent, interactive });
  const home = await homeOf(repository);
  const config = await loadConfig(home);
  const below = (path: string): string => realPath(resolve(repository.root, path.replace(/^~(?=\/)/, homedir())));
  const worktreesDir = below(config.dir);
  const managedDirs = [...new Set([worktreesDir, below(".claude/worktrees"), below(".worktrees")])];
  const stateDir = join(repository.gitDir, "coppice");
  return { ...repository, config, home, stateDir, operation: newId(), worktreesDir, managedDirs };
}

/** The frame of every library call: whatever goes wrong inside comes out as a `CoppiceError`. */
export async function withProject<T>(options: CommonOptions, work: (project: Project) => Promise<T>): Promise<T> {
  try {
    return await work(await openProject(options));
  } catch (error) {
    throw options.signal?.aborted ? interrupted() : toCoppiceError(error);
  }
}

/** For the clean-up that must still happen after an abort. */
export function uninterruptible(project: Project): Project {
  return { ...project, context: { ...project.context, signal: undefined } };
}
