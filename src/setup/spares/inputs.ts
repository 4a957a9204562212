import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { readText } from "../../base/files.js";
import type { Environment } from "../../base/subprocess.js";
import type { Project } from "../../repo/project.js";
import { describeBins, ownBinFiles } from "../install/bins.js";
import { NODE_LOCKFILES } from "../install/detect.js";
import type { Install } from "../install/install.js";
import { readPackageJson } from "../install/package-json.js";
import {
  altersScripts,
  findPackageScripts,
  installsGitHooks,
  type PackageJsons,
  type PackageScript,
} from "../install/package-scripts.js";
import { describeToolchain, readSettings } from "./toolchain.js";

/** Everything that decides what an install makes in one checkout. */
export interface InstallInputs {
  install: Install;
  /** A hash of the inputs. It is equal in two checkouts only if the install gives the same result in both. */
  key: string;
  /** The project's own install scripts, which run again wherever the install is reused. */
  scripts: PackageScript[];
  /** Whether any of those scripts may write files, which all but the installers of git hooks may. */
  generates: boolean;
  /** The files of `file:` dependencies. */
  localFiles: string[];
  /** The files behind the commands of the project's own packages, and how `describeBins` found them. */
  binFiles: string[];
  bins: string[];
}

const CARGO_INPUTS = /(^|\/)(Cargo\.(toml|lock)|rust-toolchain(\.toml)?|\.cargo-checksum\.json)$/;
const PIP_INPUTS = /^(pyproject\.toml|setup\.(py|cfg))$|(requirements|constraints).*\.(txt|in)$/;
const NODE_INPUTS =
  /(^|\/)(package\.(json5?|yaml)|\.npmrc|\.?pnpmfile\.[cm]?js|binding\.gyp)$|\.(patch|prisma)$|^patches\/|^\.yarn\/(releases|plugins|patches)\/|^\.(nvmrc|node-version|tool-versions|yarnclean)$/;

/** A file, or the files below a directory, ignored ones included: a package manager copies those too. */
function filesAt(checkout: string, name: string): string[] {
  const path = resolve(checkout, name);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [name];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.name !== "node_modules" && entry.name !== ".git")
    .flatMap((entry) => (entry.isDirectory() ? filesAt(checkout, join(name, entry.name)) : join(name, entry.name)));
}

/** The tarballs and directories that the install copies from. */
function localDependencies({ tool }: Install, packageJsons: PackageJsons, lockfile: string): string[] {
  const targets = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, path = ""]) => path);
  if (tool === "npm") return targets(lockfile, /"(?:resolved|version)": "file:([^"]+)"/g);
  if (tool === "pnpm") return targets(lockfile, /[{ ](?:directory: '?|tarball: '?file:)([^,'}\n]+)/g);
  return [...packageJsons].flatMap(([directory, packageJson]) => {
    const { dependencies, devDependencies, optionalDependencies, resolutions, overrides } = packageJson;
    const specs = JSON.stringify([dependencies, devDependencies, optionalDependencies, resolutions, overrides]);
    return targets(specs, /:"(?:file:|(?=\.{0,2}\/))([^"]+)"/g).map((path) =>
      isAbsolute(path) ? path : join(directory, path),
    );
  });
}

function nodeInputs(
  install: Install,
  checkout: string,
  files: readonly string[],
): Omit<InstallInputs, "key" | "install" | "generates" | "bins"> & { keyFiles: string[] } {
  const lockfile = readText(join(checkout, install.lockfile ?? "")) ?? "";
  const packageJsons = new Map(
    files
      .filter((name) => /(^|\/)package\.json$/.test(name))
      .map((name) => [dirname(name), readPackageJson(join(checkout, name))]),
  );
  const scripts = findPackageScripts(install, packageJsons, lockfile);
  const localFiles = [...new Set(localDependencies(install, packageJsons, lockfile))].flatMap((name) =>
    filesAt(checkout, name),
  );
  // A file that an install script names, as in `node scripts/patch.js`, is an input too.
  const named = new Set(
    scripts.flatMap((script) => script.command.split(/[\s"';&|<>]+/).map((word) => join(script.directory, word))),
  );
  const own = files.filter((name) => NODE_INPUTS.test(name) || named.has(name) || name.includes("node_modules/"));
  return {
    scripts,
    localFiles,
    binFiles: ownBinFiles(packageJsons),
    keyFiles: [...NODE_LOCKFILES.keys(), ...own, ...localFiles],
  };
}

/** Whether two runs of the install can be known to give the same. */
export function isRepeatable({ tool, lockfile }: Install): boolean {
  return tool === "pip" || (lockfile !== undefined && (tool === "cargo" || NODE_LOCKFILES.has(lockfile)));
}

/**
 * `files` are those that git tracks, and `variables` the worktree's values of `[env]`. Throws if only the package manager
 * can run the project's install scripts.
 */
export async function readInstallInputs(
  install: Install,
  checkout: string,
  files: readonly string[],
  { context, config }: Project,
  variables: Environment,
): Promise<InstallInputs> {
  const { tool } = install;
  const settings = readSettings(tool, checkout, variables);
  const pattern = tool === "cargo" ? CARGO_INPUTS : tool === "pip" ? PIP_INPUTS : undefined;
  const { keyFiles, ...found } = pattern
    ? { keyFiles: files.filter((name) => pattern.test(name)), scripts: [], localFiles: [], binFiles: [] }
    : nodeInputs(install, checkout, files);
  if (found.scripts.length > 0 && altersScripts(settings))
    throw new Error("the settings change how install scripts run");

  const hash = (await import("node:crypto")).createHash("sha256");
  hash.update(JSON.stringify([tool, settings, await describeToolchain(tool, checkout, context)]));
  // A dependency's script may read any variable. Ports and names are left unfilled, or no install would ever be reused.
  for (const entry of Object.entries(config.env).sort()) hash.update(JSON.stringify(entry));
  const generates = !found.scripts.every(installsGitHooks);
  const bins = describeBins(checkout, found.binFiles);
  // Earlier releases left what the scripts generated in their spares, so those must not match.
  hash.update([...(generates ? ["without script output"] : []), ...bins].join("\0"));
  for (const name of [...new Set(keyFiles)].sort()) {
    const path = resolve(checkout, name);
    const stat = statSync(path, { throwIfNoEntry: false });
    if (stat?.isFile()) hash.update(`\0${name}\0${stat.mode & 0o100}\0${stat.size}\0`).update(readFileSync(path));
  }
  return { install, key: hash.digest("hex").slice(0, 32), generates, bins, ...found };
}
