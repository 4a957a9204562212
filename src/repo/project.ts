// Every library call begins by opening the project: git finds the repository from the caller's directory, and the config
// is read from the main checkout alone, so that a branch cannot change what coppice runs. The `Project` then carries
// those, and the caller's signal and event listener, to every step.

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CoppiceError, interrupted, throwIfAborted, toCoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { warn } from "../base/events.js";
import { exists, realPath } from "../base/files.js";
import { newId } from "../base/text.js";
import { CONFINED_VARIABLE } from "../git/confined-mark.js";
import type { GitPlace } from "../git/git.js";
import { linkedMetadata } from "../git/links.js";
import { openRepository, type Repository } from "../git/repository.js";
import { listWorktrees, placeOf, readHead } from "../git/worktrees.js";
import type { Config } from "./config/config.js";
import { defaultConfig, loadConfig } from "./config/load.js";
import { refuseIfLockedOut } from "./locked-out.js";

/** A repository with coppice's settings for it. */
export interface Project extends Repository {
  config: Config;
  /** The checkout that config and included files come from. In a bare layout, that of the default branch. */
  mainCheckout: string;
  /** Where coppice keeps its own files. */
  stateDir: string;
  /** Ties together the journal entries of one library call. */
  operation: string;
  /** Where new worktrees go. */
  worktreesDir: string;
  /** The directories that a plain sweep looks after. */
  managedDirs: string[];
}

async function mainCheckoutOf(repository: Repository): Promise<string> {
  if (!repository.bare) return repository.root;
  const { branch } = await readHead(repository);
  const checkout = (await listWorktrees(repository)).find((worktree) => branch && worktree.branch === branch);
  return checkout && exists(checkout.path) ? checkout.path : repository.root;
}

/** With `givenConfig`, no config file is read. */
export async function openProject(options: CommonOptions, givenConfig?: Config): Promise<Project> {
  const { signal, onEvent, interactive } = options;
  throwIfAborted(signal);
  const repository = await openRepository(options.cwd ?? ".", { signal, onEvent, interactive });
  if (repository.gitDir === process.env[CONFINED_VARIABLE]) {
    const hint = "Commit with git, and leave the rest to whoever is outside. Only this works here: coppice report idle";
    throw new CoppiceError("confine-failed", "Confined code cannot reach the repository's worktrees.", hint);
  }
  const mainCheckout = await mainCheckoutOf(repository);
  const config = givenConfig ?? (await loadConfig(mainCheckout));
  options.onConfig?.(config);
  const below = (path: string): string => realPath(resolve(repository.root, path.replace(/^~(?=\/)/, homedir())));
  const worktreesDir = below(config.dir);
  const managedDirs = [...new Set([worktreesDir, below(".claude/worktrees"), below(".worktrees")])];
  const stateDir = join(repository.gitDir, "coppice");
  refuseIfLockedOut(stateDir, repository.root);
  // Git resolves a relative hooks path or remote URL from its working directory, so it runs in the checkout.
  const workTree = repository.bare || !exists(repository.root) ? undefined : repository.root;
  return { ...repository, workTree, config, mainCheckout, stateDir, operation: newId(), worktreesDir, managedDirs };
}

/** Whatever goes wrong in `work` comes out as a `CoppiceError`. */
async function asLibraryCall<T>({ signal }: CommonOptions, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw signal?.aborted ? interrupted() : toCoppiceError(error);
  }
}

/** Opens the project and runs a library call in it. Whatever goes wrong comes out as a `CoppiceError`. */
export function withProject<T>(options: CommonOptions, work: (project: Project) => Promise<T>): Promise<T> {
  return asLibraryCall(options, async () => work(await openProject(options)));
}

/**
 * `withProject` for a command that only ends processes, which a config that does not parse must not keep running. The
 * project then has the default settings, and `hasConfig` is false.
 */
export function withProjectDespiteConfig<T>(
  options: CommonOptions,
  work: (project: Project, hasConfig: boolean) => Promise<T>,
): Promise<T> {
  return asLibraryCall(options, async () => {
    const project = await openProject(options).catch((error: unknown) => {
      if (!(error instanceof CoppiceError && error.code === "bad-config")) throw error;
      warn(options, `${error.message} Going on without the config.`, error.hint);
    });
    return work(project ?? (await openProject(options, defaultConfig())), project !== undefined);
  });
}

/** The project without its signal, for clean-up that must still happen after an abort. */
export function uninterruptible(project: Project): Project {
  return { ...project, context: { ...project.context, signal: undefined } };
}

/**
 * The main checkout as a place to run git in, for a call that runs a hook or reaches a remote. It differs from the
 * project only in a bare layout, where the main checkout is a linked worktree.
 */
export function mainPlace(project: Project): GitPlace {
  const gitDir = project.bare && project.mainCheckout !== project.root && linkedMetadata(project.mainCheckout);
  return gitDir ? placeOf(project, { gitDir, path: project.mainCheckout }) : project;
}
