// Directories that are named like build output: `dist`, `build`, `target` and so on. People use those names too, and
// put files of their own among the built ones, so the name alone never gets one deleted.

import { join } from "node:path";
import { exists, listDirectory, readText, statOf } from "../../base/files.js";

/** One such directory, and the directory of the manifest that explains it. Both paths are absolute. */
interface Candidate {
  output: string;
  home: string;
}

/** A tool that is known by its manifest, and whether it can be seen to have made the directory. */
type Builder = [manifests: readonly string[], made: (candidate: Candidate) => boolean];

/** For a tool that builds there unless it is told otherwise. */
const always = (): boolean => true;

const holds =
  (sign: RegExp) =>
  ({ output }: Candidate): boolean =>
    listDirectory(output).some((name) => sign.test(name));

const holdsOnly =
  (sign: RegExp) =>
  ({ output }: Candidate): boolean =>
    listDirectory(output).every((name) => sign.test(name) || name === ".gitignore" || name === ".DS_Store");

/** CMake and Meson mark a build directory, which may be one of several, as in `build/debug`. */
const isConfigured = ({ output }: Candidate): boolean =>
  ["", ...listDirectory(output)].some((name) =>
    ["CMakeCache.txt", "meson-info"].some((mark) => exists(join(output, name, mark))),
  );

/** The scripts of a `package.json`, as lines of `name: command`. One that cannot be parsed has none. */
function scriptsOf(home: string): string {
  const text = readText(join(home, "package.json")) ?? "";
  try {
    return Object.entries(JSON.parse(text).scripts ?? {})
      .map(([name, command]) => `${name}: ${command}`)
      .join("\n");
  } catch {
    return "";
  }
}

/** Node's tools agree on `dist`, so any build script explains it. */
const buildsDist = ({ home }: Candidate): boolean =>
  /^(build|compile|bundle|dist|prepack)\b|\bdist\b/m.test(scriptsOf(home));

/** `build` is also what scripts and subcommands are called, so it must be named as an output, or be a tool's default. */
const buildsBuild = ({ home }: Candidate): boolean =>
  /(-o|-d|--out[\w-]*)[ =](\.\/)?build\b|\b(react-scripts|craco|docusaurus|remix|react-router) build\b/.test(
    scriptsOf(home),
  ) || /"outDir"\s*:\s*"(\.\/)?build\b/.test(readText(join(home, "tsconfig.json")) ?? "");

const NODE = ["package.json"];
const PYTHON = ["pyproject.toml", "setup.py"];

// biome-ignore format: a table
const BUILDERS: Record<string, Builder[]> = {
  target: [[["Cargo.toml", "pom.xml", "build.sbt", "project.clj"], always]],
  ".build": [[["Package.swift"], always]],
  _build: [[["mix.exs", "dune-project", "rebar.config"], always]],
  dist: [[NODE, buildsDist], [PYTHON, holdsOnly(/\.(whl|egg|tar\.gz)$/)]],
  build: [
    [NODE, buildsBuild],
    [PYTHON, holdsOnly(/^(lib|temp|bdist|scripts)([.-]|$)/)],
    [["CMakeLists.txt", "meson.build"], isConfigured],
    [["build.gradle", "build.gradle.kts", "pubspec.yaml"], always],
  ],
  coverage: [[NODE, holds(/^(lcov\.info|lcov-report|clover\.xml|coverage-(final|summary)\.json|prettify\.js)$/)]],
  Pods: [[["Podfile"], always]],
  "vendor/bundle": [[["Gemfile"], always]],
};

/**
 * Whether an ignored directory is named like the output of a tool whose manifest lies beside it, and if so, whether
 * anything shows that the project builds it.
 */
export function namedOutput(checkout: string, path: string): { built: boolean } | undefined {
  const named = Object.entries(BUILDERS).find(([name]) => path === name || path.endsWith(`/${name}`));
  const output = join(checkout, path);
  if (!named || !statOf(output)?.isDirectory()) return undefined;
  const home = output.slice(0, -named[0].length);
  const present = named[1].filter(([manifests]) => manifests.some((manifest) => exists(join(home, manifest))));
  return present.length > 0 ? { built: present.some(([, made]) => made({ output, home })) } : undefined;
}

/** Whether a repository in built output is a dependency that CMake, Swift, Bundler or rebar cloned there. */
export const isFetchedDependency = (path: string): boolean =>
  /(^|\/)(_deps\/[^/]+-src|\.build\/(checkouts|repositories)|bundler\/(gems|git)|_build\/[^/]+\/lib)(\/|$)/.test(path);
