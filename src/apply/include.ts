import { constants, copyFileSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { git, records } from "../git/git.js";
import { linkedMetadata } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { messageOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import { isWithin, matchesGlob } from "../base/paths.js";
import { copyTree, exists, readText, realPath } from "../base/files.js";

const DEFAULTS = [".env", ".env.local"];

async function findIncluded(project: Project): Promise<string[]> {
  const { home, config, context } = project;
  if (project.bare && home === project.root) return [];
  const place = { gitDir: (project.bare && linkedMetadata(home)) || project.gitDir, workTree: home, context };
  const ignored = (...args: string[]): Promise<string[]> =>
    git(place, ["ls-files", "-z", "--others", "--ignored", ...args]).then((output) => records(output, "\0"));

  const patterns = (config.include ?? DEFAULTS).map((pattern) => pattern.replace(/^\.?\/|\/$/g, ""));
  const worthAsking = patterns.filter(
    (pattern) => !pattern.split("/").includes("..") && (/[*?[]/.test(pattern) || exists(join(home, pattern))),
  );
  const files =
    worthAsking.length > 0
      ? await ignored("--exclude-standard", "--", ...worthAsking.map((pattern) => `:(glob)${pattern}`))
      : [];
  for (const pattern of config.include ? patterns : []) {
    if (pattern.includes("[") || files.some((file) => isWithin(file, pattern) || matchesGlob(file, pattern))) continue;
    warn(context, `Nothing to include for "${pattern}": ${home} has no ignored file of that name.`);
  }

  const listed = readText(join(home, ".worktreeinclude")) ?? "";
  const matching = listed.trim() ? await ignored("--exclude-from=.worktreeinclude") : [];
  if (matching.length > 0) {
    const input = `${matching.join("\0")}\0`;
    files.push(...records(await git(place, ["check-ignore", "-z", "--stdin"], { input, expect: [0, 1] }), "\0"));
  }
  // A bare `.env` also matches inside installed packages, which nobody means.
  const wantsPackages = [listed, ...patterns].some((text) => text.includes("node_modules"));
  return [...new Set(files)].filter(
    (file) => !file.endsWith("/") && (wantsPackages || !file.split("/").includes("node_modules")),
  );
}

/** Copies files from the main checkout, never over one that is there and never through a link that leads outside. */
export async function copyFromHome(project: Project, checkout: string, files: readonly string[]): Promise<void> {
  for (const file of files) {
    const [from, to] = [join(project.home, file), join(checkout, file)];
    try {
      if (exists(to) || !isWithin(realPath(dirname(to)), checkout)) continue;
      mkdirSync(dirname(to), { recursive: true });
      const draft = `${to}.coppice-part`;
      rmSync(draft, { recursive: true, force: true });
      if (statSync(from).isDirectory()) await copyTree(realPath(from), draft, project.context);
      else copyFileSync(from, draft, constants.COPYFILE_FICLONE);
      renameSync(draft, to);
    } catch (error) {
      warn(project.context, `Could not copy ${file}: ${messageOf(error)}`);
    }
  }
}

/** Copies the config's `include` and what `.worktreeinclude` matches, and returns their paths. */
export async function copyIncluded(project: Project, checkout: string): Promise<string[]> {
  const files = await findIncluded(project);
  await copyFromHome(project, checkout, files);
  return files;
}
