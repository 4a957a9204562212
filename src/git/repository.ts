import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CoppiceError, errnoOf, messageOf } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { exists, realPath } from "../base/files.js";
import { requireSupportedPlatform } from "../base/platform.js";
import { runProgram } from "../base/subprocess.js";
import { shellWord } from "../base/text.js";
import { repositoryGitWouldMiss, repositoryWithoutHead } from "./find-repository.js";
import { type GitPlace, git, gitErrorText, splitRecords } from "./git.js";

/** An open repository. Its `gitDir` is git's common directory, which all worktrees share. */
export interface Repository extends GitPlace {
  /** Where the command was run. */
  cwd: string;
  /** The main checkout; in a bare layout, the directory that holds the repository. */
  root: string;
  bare: boolean;
  /** What `git --version` prints. */
  gitVersion: string;
  /** Git's config at opening, plus what coppice has set since. Section and key are in lower case; the last value wins. */
  settings: Map<string, string>;
  /** The names of all remotes. */
  remotes: readonly string[];
  /** `origin`, or the only remote. A base is on it unless something names another. */
  defaultRemote: string | undefined;
  /** The user's own remote: `remote.pushDefault`, else the default one. For one branch, ask `pushRemoteOf`. */
  remote: string | undefined;
}

export function isTrue(setting: string | undefined): boolean {
  return /^(true|yes|on|1)$/i.test(setting ?? "");
}

export const isShallow = ({ gitDir }: Repository): boolean => exists(join(gitDir, "shallow"));

export const UNSHALLOW_HINT = "Fetch the rest: git fetch --unshallow";

async function requireGitVersion(context: Context): Promise<string> {
  const { stdout } = await runProgram("git", ["--version"], { cwd: "/", context });
  const [, major = 0, minor = 0] = (/(\d+)\.(\d+)/.exec(stdout) ?? []).map(Number);
  if (major > 2 || (major === 2 && minor >= 38)) return stdout.trim();
  throw new CoppiceError(
    "old-git",
    `coppice needs git 2.38 or later, and found ${major}.${minor}.`,
    "Upgrade git: https://git-scm.com/downloads",
  );
}

/** The directory that `git rev-parse` prints for a flag such as `--git-dir`. */
async function revParseDirectory(cwd: string, flag: string, context: Context): Promise<string> {
  const result = await runProgram("git", ["rev-parse", flag], { cwd, context, env: { LANGUAGE: "C" } });
  if (result.code === 0) return realPath(resolve(cwd, result.stdout.slice(0, -1)));
  const complaint = gitErrorText(result);
  if (/not a git repository \(or any/.test(complaint)) {
    throw new CoppiceError(
      "not-a-repository",
      `${cwd} is not in a git repository.`,
      "Run it inside one, or name one: coppice -C <repository> ...",
    );
  }
  const hint = /dubious ownership/.test(complaint)
    ? `git config --global --add safe.directory ${shellWord(cwd)}`
    : "If this worktree or its repository was moved or damaged, run this in the repository: coppice doctor --fix";
  throw new CoppiceError("not-a-repository", `git cannot open ${cwd}: ${complaint}`, hint);
}

export async function readSettings(place: GitPlace): Promise<Map<string, string>> {
  const entries = splitRecords(await git(place, ["config", "--list", "-z"]), "\0");
  return new Map(
    entries.map((entry) => {
      const cut = entry.indexOf("\n");
      return cut < 0 ? [entry, "true"] : [entry.slice(0, cut), entry.slice(cut + 1)];
    }),
  );
}

function resolveCwd(directory: string): string {
  try {
    return realPath(directory);
  } catch (error) {
    const cause = errnoOf(error) === "ENOENT" ? "The current directory no longer exists." : messageOf(error);
    throw new CoppiceError("not-a-repository", cause, "Name the repository: coppice -C <repository> ...");
  }
}

export async function openRepository(directory: string, context: Context): Promise<Repository> {
  requireSupportedPlatform();
  const cwd = resolveCwd(directory);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new CoppiceError("not-a-repository", `${cwd} is not a directory.`, "Name one: coppice -C <repository> ...");
  }
  const missed = repositoryGitWouldMiss(cwd);
  const headless = repositoryWithoutHead(missed ?? cwd);
  if (headless) {
    const cause = `git cannot open ${cwd}: ${headless}/HEAD is empty.`;
    throw new CoppiceError("not-a-repository", cause, "Write it again: coppice doctor --fix");
  }
  const version = requireGitVersion(context);
  const opening = revParseDirectory(missed?.replace(/\/\.git$/, "") ?? cwd, "--git-common-dir", context).then(
    async (gitDir) => ({
      gitDir,
      settings: await readSettings({ gitDir, context }),
    }),
  );
  // A git that is too old may be why opening failed, so its error is the one to report.
  await Promise.allSettled([version, opening]);
  const gitVersion = await version;
  const { gitDir, settings } = await opening;

  const bare = isTrue(settings.get("core.bare"));
  const configuredWorkTree = settings.get("core.worktree");
  let root = basename(gitDir).startsWith(".") ? dirname(gitDir) : gitDir;
  if (!bare && configuredWorkTree) root = realPath(resolve(gitDir, configuredWorkTree));
  else if (!bare && !missed && root === gitDir && (await revParseDirectory(cwd, "--git-dir", context)) === gitDir) {
    root = await revParseDirectory(cwd, "--show-toplevel", context);
  }
  const remotes = [...settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const defaultRemote = remotes.includes("origin") ? "origin" : remotes.length === 1 ? remotes[0] : undefined;
  const remote = remotes.find((name) => name === settings.get("remote.pushdefault")) ?? defaultRemote;
  return { gitDir, context, cwd, root, bare, gitVersion, settings, remotes, defaultRemote, remote };
}
