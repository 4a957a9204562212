// Worktrees inside the main checkout are hidden from git by `info/exclude`, which most other tools do not read. Run in
// the main checkout, a test runner or linter then takes in every worktree's files, half-written ones included.
// Go looks the other way: run in a worktree, it finds the main checkout's `go.work`.

import { writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { warn } from "../base/events.js";
import { exists, listDirectory, makePrivateDirectory, readText } from "../base/files.js";
import { isWithin } from "../base/paths.js";
import { git } from "../git/git.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import { editConfig } from "../repo/config/load.js";
import type { Project } from "../repo/project.js";

interface Collector {
  name: string;
  /** Matches the package.json of a project that uses it. */
  usedIf: RegExp;
  /** Matches the names of the files that could tell it to leave the worktrees out. */
  settings: RegExp;
  /** The line that does so for a directory, and where it goes. */
  cure?: (directory: string) => string;
}

const COLLECTORS: readonly Collector[] = [
  {
    name: "vitest",
    usedIf: /"vitest\b/,
    settings: /^vite(st)?\.(config|workspace)\./,
    cure: (directory) => `exclude: [...configDefaults.exclude, "${directory}/**"] under test in its config`,
  },
  {
    name: "jest",
    usedIf: /"jest[" ]/,
    settings: /^(jest\.config\.|package\.json$)/,
    cure: (directory) => `modulePathIgnorePatterns: ["<rootDir>/${directory}/"] in its config`,
  },
  {
    name: "Biome",
    usedIf: /"@biomejs\/biome"|"biome /,
    settings: /^biome\.jsonc?$/,
    // A list of nothing but exceptions leaves Biome no file to check.
    cure: (directory) =>
      `"!!${directory}" at the end of files.includes in biome.json, or "includes": ["**", "!!${directory}"] under files if it has none`,
  },
  {
    name: "ESLint",
    usedIf: /\beslint (\S+ )*\.[" ]|: *"eslint"/,
    settings: /^eslint\.config\./,
    cure: (directory) => `{ ignores: ["${directory}/"] } in its config`,
  },
  { name: "node --test", usedIf: /\bnode( --[\w=-]+)* --test( --[\w=-]+)*( *&&|")/, settings: /^$/ },
];

/** The tools that would take in worktrees below `directory`, which is relative to the main checkout. */
function collectorsOf(checkout: string, directory: string): Collector[] {
  const packageJson = readText(join(checkout, "package.json")) ?? "";
  const top = directory.split("/")[0] ?? "";
  const excludes = ({ settings }: Collector): boolean =>
    listDirectory(checkout).some((name) => settings.test(name) && readText(join(checkout, name))?.includes(top));
  return COLLECTORS.filter((collector) => collector.usedIf.test(packageJson) && !excludes(collector));
}

function collectorsOfProject({ mainCheckout, worktreesDir }: Project): Collector[] {
  return isWithin(worktreesDir, mainCheckout) ? collectorsOf(mainCheckout, relative(mainCheckout, worktreesDir)) : [];
}

/** A `go.work` that git does not track is in no worktree, so Go finds the main checkout's, which does not list it. */
async function hasPrivateGoWork(project: Project): Promise<boolean> {
  const { mainCheckout, worktreesDir } = project;
  if (!isWithin(worktreesDir, mainCheckout) || !exists(join(mainCheckout, "go.work"))) return false;
  if (project.config.include?.includes("go.work")) return false;
  const checkout = (await listWorktrees(project)).find(({ path }) => path === mainCheckout);
  return checkout !== undefined && !(await git(placeOf(project, checkout), ["ls-files", "--", "go.work"]));
}

const directoryBeside = ({ root }: Project): string => `../${basename(root)}.worktrees`;

/** A `dir` outside the checkout, or undefined if the present one does no harm. */
export async function betterDirectory(project: Project): Promise<string | undefined> {
  const doesHarm = collectorsOfProject(project).length > 0 || (await hasPrivateGoWork(project));
  return doesHarm ? directoryBeside(project) : undefined;
}

function describeCollectors(collectors: readonly Collector[], directory: string): string {
  const cures = collectors.flatMap(({ name, cure }) => (cure ? ` For ${name}, put ${cure(directory)}.` : []));
  // Intl.ListFormat would add 20 ms to the start, for loading its data.
  const names = collectors.map(({ name }) => name).join(" and ");
  return `Run in the main checkout, ${names} will not ignore the worktrees in ${directory}.${cures.join("")}`;
}

/** Tells the user, once for each repository, which tools trip over the worktrees' place, and how to stop that. */
export async function warnOfNestedWorktrees(project: Project): Promise<void> {
  const { context, mainCheckout, worktreesDir, stateDir } = project;
  const told = join(stateDir, "told-of-nested-worktrees");
  if (exists(told)) return;
  const collectors = collectorsOfProject(project);
  const forGo = await hasPrivateGoWork(project);
  if (collectors.length === 0 && !forGo) return;
  const directory = relative(mainCheckout, worktreesDir);
  const problems = [
    collectors.length > 0 && describeCollectors(collectors, directory),
    forGo && `Run by hand in a worktree, go will find the main checkout's go.work, and fail. Set GOWORK=off there.`,
  ];
  const hasCure = forGo || collectors.some(({ cure }) => cure);
  const line = `dir = ${JSON.stringify(directoryBeside(project))}`;
  warn(
    context,
    problems.filter(Boolean).join(" "),
    `${hasCure ? "Or keep" : "Keep"} new worktrees outside, with the line ${line}: ${editConfig(project)}`,
  );
  makePrivateDirectory(stateDir);
  writeFileSync(told, "");
}
