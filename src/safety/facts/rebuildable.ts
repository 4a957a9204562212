import { basename, dirname, join } from "node:path";
import { matchesGlob, parentsOf } from "../../base/paths.js";
import { exists, listDirectory, statOf } from "../../base/files.js";

/** Names that only tools use: whatever is inside them can be made again. */
const TOOL_DIRECTORIES = new Set(
  `node_modules bower_components .venv .tox .nox __pycache__ .pytest_cache .mypy_cache .ruff_cache .gradle .next .nuxt
  .svelte-kit .turbo .parcel-cache .vite .astro .docusaurus .nyc_output .dart_tool .zig-cache .stack-work`.split(/\s+/),
);

const TOOL_FILES =
  /^(\.DS_Store|\.eslintcache|\.stylelintcache|\.coverage|\.pnp\.(cjs|loader\.mjs))$|\.(py[co]|tsbuildinfo|egg-info)$/;

const TOOL_PATHS = /(^|\/)(\.husky\/_|\.yarn\/(cache|unplugged|install-state\.gz)|\.vitepress\/(cache|dist))$/;

const PYTHON = ["pyproject.toml", "setup.py"];
const GRADLE = ["build.gradle", "build.gradle.kts"];

/** Names that people use too. They count only when ignored as a whole, beside a manifest that explains them. */
const EXPLAINED_BY = new Map([
  ["target", ["Cargo.toml", "pom.xml", "build.sbt", "project.clj"]],
  [".build", ["Package.swift"]],
  ["_build", ["mix.exs", "dune-project", "rebar.config"]],
  ["dist", ["package.json", ...PYTHON]],
  ["build", ["package.json", "CMakeLists.txt", "meson.build", "pubspec.yaml", ...PYTHON, ...GRADLE]],
  ["coverage", ["package.json"]],
  ["Pods", ["Podfile"]],
  ["vendor/bundle", ["Gemfile"]],
]);

export const isToolDirectory = (path: string): boolean => TOOL_DIRECTORIES.has(basename(path));

/** A virtualenv that ignores its own contents is listed part by part. */
const VIRTUALENV_PARTS = /\/(bin|include|lib|lib64|share|pyvenv\.cfg|CACHEDIR\.TAG|\.gitignore|\.lock)$/;

const isVirtualenv = (directory: string): boolean =>
  Boolean(statOf(directory)?.isDirectory()) && exists(join(directory, "pyvenv.cfg"));

function isExplained(checkout: string, path: string): boolean {
  return [...EXPLAINED_BY].some(([name, manifests]) => {
    if (path !== name && !path.endsWith(`/${name}`)) return false;
    return manifests.some((manifest) => exists(join(checkout, path.slice(0, -name.length), manifest)));
  });
}

/**
 * The rebuildable directory or file that an ignored path is, or lies in. `patterns` is the config's list: one without
 * a slash matches at any depth.
 */
export function rebuildableRoot(checkout: string, path: string, patterns: readonly string[]): string | undefined {
  const configured = (candidate: string): boolean =>
    patterns.some((pattern) => {
      const glob = pattern.replace(/^\.?\/|\/(\*\*)?$/g, "");
      return matchesGlob(pattern.replace(/\/$/, "").includes("/") ? candidate : basename(candidate), glob);
    });
  const root = [...parentsOf(path), path].find(
    (part) => isToolDirectory(part) || TOOL_PATHS.test(part) || configured(part),
  );
  if (root) return root;
  if (VIRTUALENV_PARTS.test(path) && isVirtualenv(join(checkout, dirname(path)))) return path;
  return TOOL_FILES.test(basename(path)) || isVirtualenv(join(checkout, path)) || isExplained(checkout, path)
    ? path
    : undefined;
}

/** Repositories at the places where tools and people put them in build output. Nothing else of it is read. */
export function repositoriesInOutput(checkout: string, root: string): string[] {
  const editable =
    basename(root) === ".venv" || isVirtualenv(join(checkout, root))
      ? listDirectory(join(checkout, root, "src")).map((name) => join(root, "src", name))
      : [];
  return [root, ...editable].filter((path) => exists(join(checkout, path, ".git")));
}
