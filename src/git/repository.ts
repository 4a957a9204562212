import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { CoppiceError, errnoOf, messageOf } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { shellWord } from "../base/text.js";
import { exec } from "../base/subprocess.js";
import { realPath } from "../base/files.js";
import { complaintOf, type GitPlace, git, records } from "./git.js";

/** As a `GitPlace` it is the common directory, which all worktrees share. */
export interface Repository extends GitPlace {
  /** Where the command was run. */
  cwd: string;
  /** The main checkout; in a bare layout, the directory that holds the repository. */
  root: string;
  bare: boolean;
  /** Git's config at opening, plus what coppice has set since. Section and key are in lower case; the last value wins. */
  settings: Map<string, string>;
  /** `origin`, or the only remote. */
  remote: string | undefined;
}

export function isTrue(setting: string | undefined): boolean {
  return /^(true|yes|on|1)$/i.test(setting ?? "");
}

async function requireGitVersion(context: Context): Promise<void> {
  const { stdout } = await exec("git", ["--version"], { cwd: "/", context });
  const [, major = 0, minor = 0] = (/(\d+)\.(\d+)/.exec(stdout) ?? []).map(Number);
  if (major > 2 || (major === 2 && minor >= 38)) return;
  throw new CoppiceError(
    "old-git",
    `coppice needs git 2.38 or later, and found ${major}.${minor}.`,
    "Upgrade git: https://git-scm.com/downloads",
  );
}

async function ask(cwd: string, question: string, context: Context): Promise<string> {
  const result = await exec("git", ["rev-parse", question], { cwd, context, env: { LANGUAGE: "C" } });
  if (result.code === 0) return realPath(resolve(cwd, result.stdout.slice(0, -1)));
  const complaint = complaintOf(result);
  if (/not a git repository \(or any/.test(complaint)) {
    throw new CoppiceError(
      "not-a-repository",
      `${cwd} is not in a git repository.`,
      "Run it inside one, or name one: coppice -C <repository> ...",
    );
  }
  const hint = /dubious ownership/.test(complaint)
    ? `git config --global --add safe.directory ${shellWord(cwd)}`
    : "If this worktree was moved: coppice doctor --fix";
  throw new CoppiceError("not-a-repository", `git cannot open ${cwd}: ${complaint}`, hint);
}

async function readSettings(place: GitPlace): Promise<Map<string, string>> {
  const entries = records(await git(place, ["config", "--list", "-z"]), "\0");
  return new Map(
    entries.map((entry) => {
      const cut = entry.indexOf("\n");
      return cut < 0 ? [entry, "true"] : [entry.slice(0, cut), entry.slice(cut + 1)];
    }),
  );
}

function locate(directory: string): string {
  try {
    return realPath(directory);
  } catch (error) {
    const cause = errnoOf(error) === "ENOENT" ? "The current directory no longer exists." : messageOf(error);
    throw new CoppiceError("not-a-repository", cause, "Name the repository: coppice -C <repository> ...");
  }
}

export async function openRepository(directory: string, context: Context): Promise<Repository> {
  const cwd = locate(directory);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new CoppiceError("not-a-repository", `${cwd} is not a directory.`, "Name one: coppice -C <repository> ...");
  }
  const version = requireGitVersion(context);
  const opening = ask(cwd, "--git-common-dir", context).then(async (gitDir) => ({
    gitDir,
    settings: await readSettings({ gitDir, context }),
  }));
  // An old git explains any other failure, so it is reported first.
  await Promise.allSettled([version, opening]);
  await version;
  const { gitDir, settings } = await opening;

  const bare = isTrue(settings.get("core.bare"));
  const declared = settings.get("core.worktree");
  let root = basename(gitDir).startsWith(".") ? dirname(gitDir) : gitDir;
  if (!bare && declared) root = realPath(resolve(gitDir, declared));
  else if (!bare && root === gitDir && (await ask(cwd, "--git-dir", context)) === gitDir) {
    root = await ask(cwd, "--show-toplevel", context);
  }
  const remotes = [...settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const remote = remotes.includes("origin") ? "origin" : remotes.length === 1 ? remotes[0] : undefined;
  return { gitDir, context, cwd, root, bare, settings, remote };
}
