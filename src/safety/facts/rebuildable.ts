import { basename, dirname, join } from "node:path";
import { exists, listDirectory, statOf } from "../../base/files.js";
import { pathMatcher } from "../../base/glob.js";
import { parentsOf } from "../../base/paths.js";

/** Names that only tools use: whatever is inside them can be made again. */
const TOOL_DIRECTORIES = new Set(
  `node_modules bower_components .venv .tox .nox __pycache__ .pytest_cache .mypy_cache .ruff_cache .gradle .next .nuxt
  .svelte-kit .turbo .parcel-cache .vite .astro .docusaurus .nyc_output .dart_tool .zig-cache .stack-work`.split(/\s+/),
);

const TOOL_FILES =
  /^(\.eslintcache|\.stylelintcache|\.coverage|\.pnp\.(cjs|loader\.mjs))$|\.(py[co]|tsbuildinfo|egg-info)$/;

const TOOL_PATHS = /(^|\/)(\.husky\/_|\.yarn\/(cache|unplugged|install-state\.gz)|\.vitepress\/(cache|dist))$/;

export const isToolDirectory = (path: string): boolean => TOOL_DIRECTORIES.has(basename(path));

/** A virtualenv may hold a `.gitignore` of its own, and git then lists these parts in place of the whole. */
const VIRTUALENV_PARTS = /\/(bin|include|lib|lib64|share|pyvenv\.cfg|CACHEDIR\.TAG|\.gitignore|\.lock)$/;

const isVirtualenv = (directory: string): boolean =>
  Boolean(statOf(directory)?.isDirectory()) && exists(join(directory, "pyvenv.cfg"));

/** Tests a path against the config's `rebuildable`, in which a pattern without a slash matches at any depth. */
export function configuredAsRebuildable(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const glob = pattern.replace(/^\.?\/|\/(\*\*)?$/g, "");
    if (!glob) return [];
    return pattern.replace(/\/$/, "").includes("/") ? glob : `**/${glob}`;
  });
  return pathMatcher(globs);
}

/** The rebuildable directory or file that an ignored path is, or lies in. */
export function rebuildableRoot(
  checkout: string,
  path: string,
  configured: (path: string) => boolean,
): string | undefined {
  const root = [...parentsOf(path), path].find(
    (part) => isToolDirectory(part) || TOOL_PATHS.test(part) || configured(part),
  );
  if (root) return root;
  if (VIRTUALENV_PARTS.test(path) && isVirtualenv(join(checkout, dirname(path)))) return path;
  return TOOL_FILES.test(basename(path)) || isVirtualenv(join(checkout, path)) ? path : undefined;
}

/** Repositories at the places where tools and people put them in build output. Nothing else of it is read. */
export function repositoriesInOutput(checkout: string, root: string): string[] {
  const editable =
    basename(root) === ".venv" || isVirtualenv(join(checkout, root))
      ? listDirectory(join(checkout, root, "src")).map((name) => join(root, "src", name))
      : [];
  return [root, ...editable].filter((path) => exists(join(checkout, path, ".git")));
}
