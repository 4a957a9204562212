// Tells what the project's own install scripts put among the dependencies from what the package manager put there.
// A script may read any file of its commit, so its output must never reach another worktree. Running it again does not
// show that output, since a script may skip what is already there. So the install notes when the first script began.

import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { findChanges } from "../../base/changed-files.js";
import { listDirectory, readText, realPath, statOf } from "../../base/files.js";
import type { Environment } from "../../base/subprocess.js";
import { shellWord } from "../../base/text.js";
import { MANAGER_STATE_FILES } from "../../safety/facts/dependency-edits.js";
import { binsOf } from "../install/bins.js";
import type { Tool } from "../install/install.js";
import { readPackageJson } from "../install/package-json.js";
import type { InstallInputs } from "./inputs.js";
import type { InstallContext } from "./install-context.js";
import type { Layout } from "./layout.js";

export interface ScriptWatch {
  /** Variables for the package manager. */
  env: Environment;
  /** When the first of the project's scripts began. Undefined if none was seen to. */
  beganAt(): number | undefined;
}

/** bun takes no other shell, but it prefers bash, which first reads the file that BASH_ENV names. */
const SHELL_VARIABLES: Partial<Record<Tool, string[]>> = {
  npm: ["npm_config_script_shell"],
  pnpm: ["npm_config_script_shell", "pnpm_config_script_shell"],
  bun: ["BASH_ENV"],
};

/** Yarn chooses the shell of an install's scripts itself, but it writes files of its own just before it runs them. */
function watchYarn(checkout: string, { install, scripts }: InstallInputs): ScriptWatch {
  const startedAt = Date.now();
  const writtenAt = (name: string): number | undefined => statOf(join(checkout, "node_modules", name))?.mtimeMs;
  const beganAt = (): number | undefined => {
    if (install.command.includes("--immutable")) return writtenAt(".yarn-state.yml");
    if (scripts.every(({ directory, event }) => directory === "." && event !== "preinstall"))
      return writtenAt(".yarn-integrity");
    // Before its first script, Yarn 1 makes a temporary directory. That of another Yarn can only give an earlier time.
    const times = listDirectory(tmpdir())
      .filter((name) => Number(/^yarn--(\d+)-/.exec(name)?.[1]) >= startedAt)
      .flatMap((name) => statOf(join(tmpdir(), name))?.mtimeMs ?? []);
    return times.length > 0 ? Math.min(...times) : undefined;
  };
  return { env: {}, beganAt };
}

/** Has the shell of the install's scripts make a directory before the first one that runs outside `node_modules`. */
export function watchScripts({ gitDir, path, inputs }: InstallContext): ScriptWatch {
  const { tool } = inputs.install;
  if (tool === "yarn") return watchYarn(path, inputs);
  const [shell, marker] = [join(gitDir, "coppice-script-shell"), join(gitDir, "coppice-scripts-began")];
  rmSync(marker, { recursive: true, force: true });
  const variables = SHELL_VARIABLES[tool] ?? [];
  if (variables.some((name) => process.env[name])) return { env: {}, beganAt: () => undefined };
  // The pause lets the file system's clock pass the package manager's last write.
  const lines = [
    "#!/bin/sh",
    `unset ${variables.join(" ")}`,
    `case $PWD in ${shellWord(path)}*/node_modules/*) ;; ${shellWord(path)}*)`,
    `  test -d ${shellWord(marker)} || { sleep 0.02; mkdir -p ${shellWord(marker)}; }`,
    "esac",
    tool === "bun" ? "" : 'exec /bin/sh "$@"',
  ];
  writeFileSync(shell, `${lines.join("\n")}\n`, { mode: 0o700 });
  return { env: Object.fromEntries(variables.map((name) => [name, shell])), beganAt: () => statOf(marker)?.mtimeMs };
}

/** The links that the packages in one `node_modules` declare, and their files. Managers may link after the scripts. */
function declaredBins(checkout: string, directory: string): string[] {
  const below = (parent: string): string[] => listDirectory(join(checkout, parent)).map((name) => `${parent}/${name}`);
  // Yarn also links a workspace's commands into that workspace's own directory.
  const own = binsOf(readPackageJson(join(checkout, dirname(directory), "package.json")));
  const ofPackages = below(directory)
    .filter((entry) => !basename(entry).startsWith("."))
    .flatMap((entry) => (basename(entry).startsWith("@") ? below(entry) : entry))
    .flatMap((entry) =>
      binsOf(readPackageJson(join(checkout, entry, "package.json"))).flatMap(([name, file]) => {
        const target = realPath(join(checkout, entry, file));
        return [`${directory}/.bin/${name}`, relative(checkout, target)];
      }),
    );
  return [...own.map(([name]) => `${directory}/.bin/${name}`), ...ofPackages];
}

/**
 * The layout without the entries that the scripts added, such as `node_modules/.prisma`. If they changed something
 * that the package manager made, the result is the path of that instead.
 */
export async function withoutScriptOutput(
  { path, gitDir, inputs, project }: InstallContext,
  layout: Layout,
  beganAt: number,
): Promise<Layout | string> {
  const since = beganAt - 1;
  const search = { top: path, starts: layout.entries, since, tempDir: gitDir, allowLinks: true };
  const { paths, complete } = await findChanges(search, project.context);
  if (!complete) return layout.directories.join(", ");
  const statAt = (name: string) => statOf(join(path, name));
  const isNew = (name: string): boolean => (statAt(name)?.birthtimeMs ?? 0) > since;
  const lockfile = readText(join(path, inputs.install.lockfile ?? "")) ?? "";
  const isManagers = (entry: string, name = basename(entry)): boolean =>
    [".bin", ".pnpm", ".bun", ".store", ...MANAGER_STATE_FILES].includes(name) ||
    new RegExp(`(^|[\\s"'/])${name.replace(/\W/g, "\\$&")}["'@/:]`).test(lockfile);
  const entries = layout.entries.filter((entry) => !isNew(entry) || isManagers(entry));
  const added = new Set(layout.entries.filter((entry) => !entries.includes(entry)));
  const isAdded = (name: string): boolean => name !== "." && (added.has(name) || isAdded(dirname(name)));
  const bins = new Set(layout.directories.flatMap((directory) => declaredBins(path, directory)));
  const isLinking = (name: string): boolean =>
    name.endsWith("node_modules/.bin") ||
    (bins.has(name) && (name.includes("/.bin/") || (statAt(name)?.mtimeMs ?? 0) <= since));
  const isState = (name: string): boolean => MANAGER_STATE_FILES.some((file) => name === `node_modules/${file}`);
  const touched = paths.find((name) => !isAdded(name) && !isLinking(name) && !isState(name));
  if (touched) return touched;
  const directories = layout.directories.filter(
    (directory) => !isNew(directory) || entries.some((entry) => dirname(entry) === directory),
  );
  return { directories, entries, emptyDirs: layout.emptyDirs.filter((name) => directories.includes(dirname(name))) };
}
