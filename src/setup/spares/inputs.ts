import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Context } from "../../base/events.js";
import { readText } from "../../base/files.js";
import { type Install, NODE_LOCKFILES } from "../install/detect.js";
import { altersHooks, findHooks, type Hook, type Manifests } from "../install/package-scripts.js";
import { readManifest } from "../install/package-json.js";
import { describeToolchain, readSettings } from "./toolchain.js";

/** All that decides what an install makes in one checkout. */
export interface Recipe {
  install: Install;
  /** Equal in two checkouts only if the install gives the same in both. */
  key: string;
  hooks: Hook[];
  /** The files of `file:` dependencies. */
  sources: string[];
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
function localDependencies({ tool }: Install, manifests: Manifests, lockfile: string): string[] {
  const targets = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, path = ""]) => path);
  if (tool === "npm") return targets(lockfile, /"(?:resolved|version)": "file:([^"]+)"/g);
  if (tool === "pnpm") return targets(lockfile, /[{ ](?:directory: '?|tarball: '?file:)([^,'}\n]+)/g);
  return [...manifests].flatMap(([directory, manifest]) => {
    const { dependencies, devDependencies, optionalDependencies, resolutions, overrides } = manifest;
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
): Omit<Recipe, "key" | "install"> & { inputs: string[] } {
  const lockfile = readText(join(checkout, install.lockfile ?? "")) ?? "";
  const manifests = new Map(
    files
      .filter((name) => /(^|\/)package\.json$/.test(name))
      .map((name) => [dirname(name), readManifest(join(checkout, name))]),
  );
  const hooks = findHooks(install, manifests, lockfile);
  const sources = [...new Set(localDependencies(install, manifests, lockfile))].flatMap((name) =>
    filesAt(checkout, name),
  );
  const named = new Set(
    hooks.flatMap((hook) => hook.command.split(/[\s"';&|<>]+/).map((word) => join(hook.directory, word))),
  );
  const own = files.filter((name) => NODE_INPUTS.test(name) || named.has(name) || name.includes("node_modules/"));
  return { hooks, sources, inputs: [...NODE_LOCKFILES.keys(), ...own, ...sources] };
}

/** Whether two runs of the install can be known to give the same. */
export function isRepeatable({ tool, lockfile }: Install): boolean {
  return tool === "pip" || (lockfile !== undefined && (tool === "cargo" || NODE_LOCKFILES.has(lockfile)));
}

/** Throws if the install cannot be repeated without its package manager. `files` are the checkout's own. */
export async function readRecipe(
  install: Install,
  checkout: string,
  files: readonly string[],
  context: Context,
): Promise<Recipe> {
  const { tool } = install;
  const settings = readSettings(tool, checkout);
  const pattern = tool === "cargo" ? CARGO_INPUTS : tool === "pip" ? PIP_INPUTS : undefined;
  const { inputs, ...found } = pattern
    ? { inputs: files.filter((name) => pattern.test(name)), hooks: [], sources: [] }
    : nodeInputs(install, checkout, files);
  if (found.hooks.length > 0 && altersHooks(settings)) throw new Error("the settings change how install scripts run");

  const hash = (await import("node:crypto")).createHash("sha256");
  hash.update(JSON.stringify([tool, settings, await describeToolchain(tool, checkout, context)]));
  for (const name of [...new Set(inputs)].sort()) {
    const path = resolve(checkout, name);
    const stat = statSync(path, { throwIfNoEntry: false });
    if (stat?.isFile()) hash.update(`\0${name}\0${stat.mode & 0o100}\0${stat.size}\0`).update(readFileSync(path));
  }
  return { install, key: hash.digest("hex").slice(0, 32), ...found };
}
