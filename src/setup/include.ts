// Finds the ignored files of the main checkout that a worktree is to have. copy-included.ts copies them.

import { basename, dirname, join, relative } from "node:path";
import { warn } from "../base/events.js";
import { exists, readText } from "../base/files.js";
import { pathMatcher } from "../base/glob.js";
import { isWithin, parentsOf } from "../base/paths.js";
import { git, nulTerminated, splitRecords } from "../git/git.js";
import { linkedMetadata } from "../git/links.js";
import { listWorktrees } from "../git/worktrees.js";
import { conductorSettings, isConductors, type Script } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";

export const DEFAULT_INCLUDES: readonly string[] = [".env", ".env.local"];

/** The directories that hold a file with one of these endings. */
const directoriesWith = (files: readonly string[], ending: RegExp): string[] =>
  files.filter((file) => ending.test(file)).map((file) => file.replace(ending, ""));

/** Whether a path can stand unquoted in a script's first line, and in a shell script. */
const isPlainPath = (path: string): boolean => !/[\s"'`$\\]/.test(path);

/** Leaves out worktrees, repositories, and what names the main checkout in a way that a copy cannot correct. */
export async function filesToInclude(project: Project, checkout: string, files: string[]): Promise<string[]> {
  if (!files.some((file) => file.includes("/"))) return files;
  const { mainCheckout, context } = project;
  const worktrees = [...project.managedDirs, ...(await listWorktrees(project)).map(({ path }) => path)];
  // Git itself passes over a repository that has a `.git`, but not over a bare one.
  const repositories = files
    .filter((file) => basename(file) === "HEAD")
    .map(dirname)
    .filter((directory) => ["objects", "refs"].every((name) => exists(join(mainCheckout, directory, name))));
  const unmovable = [
    ...directoriesWith(files, /\/conda-meta\/history$/),
    ...(isPlainPath(checkout) ? [] : directoriesWith(files, /\/pyvenv\.cfg$/)),
  ];
  for (const directory of unmovable)
    warn(context, `${directory} is not copied: it is a Python environment that would not work at the worktree's path.`);
  const leftOut = new Set([...worktrees.map((path) => relative(mainCheckout, path)), ...repositories, ...unmovable]);
  // Python's compiled files hold the path of their source.
  return files.filter(
    (file) =>
      !file.endsWith("/") && !/(^|\/)__pycache__\//.test(file) && !parentsOf(file).some((at) => leftOut.has(at)),
  );
}

/** Patterns in gitignore syntax: those of `.worktreeinclude`, or else those that Conductor copies for its script. */
function listedPatterns({ mainCheckout }: Project, script: Script | undefined): string[] {
  const text =
    readText(join(mainCheckout, ".worktreeinclude")) ??
    (isConductors(script) ? conductorSettings(mainCheckout).include : undefined);
  return (text ?? "")
    .split(/\r?\n/)
    .map((line) => line.replace(/(?<!\\) +$/, ""))
    .filter((line) => line && !line.startsWith("#"));
}

/** The files that match the config's `include` or `.worktreeinclude`. `script` is the project's setup. */
export async function findIncluded(project: Project, checkout: string, script: Script | undefined): Promise<string[]> {
  const { mainCheckout, config, context } = project;
  if (project.bare && mainCheckout === project.root) return [];
  const place = {
    gitDir: (project.bare && linkedMetadata(mainCheckout)) || project.gitDir,
    workTree: mainCheckout,
    context,
  };
  const ignored = (...args: string[]): Promise<string[]> =>
    git(place, ["ls-files", "-z", "--others", "--ignored", ...args]).then((output) => splitRecords(output, "\0"));

  const patterns = (config.include ?? DEFAULT_INCLUDES).map((pattern) => pattern.replace(/^\.?\/|\/$/g, ""));
  const mayMatch = patterns.filter(
    (pattern) => !pattern.split("/").includes("..") && (/[*?[]/.test(pattern) || exists(join(mainCheckout, pattern))),
  );
  const files =
    mayMatch.length > 0
      ? await ignored("--exclude-standard", "--", ...mayMatch.map((pattern) => `:(glob)${pattern}`))
      : [];
  for (const pattern of config.include ? patterns : []) {
    const matches = pathMatcher([pattern]);
    if (files.some((file) => isWithin(file, pattern) || matches(file))) continue;
    warn(context, `Nothing to include for "${pattern}": ${mainCheckout} has no ignored file of that name.`);
  }

  const listed = listedPatterns(project, script);
  const matching = listed.length > 0 ? await ignored(...listed.map((pattern) => `--exclude=${pattern}`)) : [];
  if (matching.length > 0) {
    const input = nulTerminated(matching);
    files.push(...splitRecords(await git(place, ["check-ignore", "-z", "--stdin"], { input, expect: [0, 1] }), "\0"));
  }
  // A pattern such as `.env` also matches inside installed packages. Those count only if a pattern names node_modules.
  const wantsPackages = [...listed, ...patterns].some((text) => text.includes("node_modules"));
  const wanted = [...new Set(files)].filter((file) => wantsPackages || !file.split("/").includes("node_modules"));
  return filesToInclude(project, checkout, wanted);
}
