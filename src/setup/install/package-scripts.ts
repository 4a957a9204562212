import { join } from "node:path";
import { findProgram, realPath } from "../../base/files.js";
import { pathMatcher } from "../../base/glob.js";
import type { CodeOptions } from "../../exec/run-code.js";
import type { Install } from "./install.js";
import type { PackageJson } from "./package-json.js";

/** One of the project's own scripts that an install runs, such as `postinstall`. */
export interface PackageScript {
  /** The package's directory, relative to the checkout. */
  directory: string;
  event: string;
  command: string;
  packageJson: PackageJson;
}

/** Each package.json of a checkout, by its directory. */
export type PackageJsons = ReadonlyMap<string, PackageJson>;

const INSTALL = ["preinstall", "install", "postinstall"];
const PREPARE = ["preprepare", "prepare", "postprepare"];

/** The names of the scripts that this install runs for a package, in order. */
function eventsOf({ tool, command }: Install, isRoot: boolean): string[] {
  if (tool === "npm") {
    return isRoot ? [...INSTALL, "prepublish", ...PREPARE] : ["preinstall", "prepare", "install", "postinstall"];
  }
  if (tool !== "yarn") return [...(isRoot && tool === "pnpm" ? ["pnpm:devPreinstall"] : []), ...INSTALL, ...PREPARE];
  return isRoot && !command.includes("--immutable") ? [...INSTALL, "prepublish", "prepare"] : INSTALL;
}

/** Returns a test of whether a directory is one of the workspace's packages. */
function workspaceTest(
  { tool }: Install,
  packageJsons: PackageJsons,
  lockfile: string,
): (directory: string) => boolean {
  if (tool === "npm") return (directory) => lockfile.includes(`${JSON.stringify(directory)}: {`);
  if (tool === "pnpm")
    return (directory) => [directory, `'${directory}'`].some((key) => lockfile.includes(`\n  ${key}:`));
  const declared = packageJsons.get(".")?.workspaces as string[] | { packages?: string[] } | undefined;
  const globs = Array.isArray(declared) ? declared : (declared?.packages ?? []);
  // The last glob that matches decides, and one that begins with `!` excludes.
  const rules = globs.map((glob) => ({
    includes: !glob.startsWith("!"),
    matches: pathMatcher([glob.replace(/^!?(\.\/)?|\/$/g, "")]),
  }));
  return (directory) => rules.findLast(({ matches }) => matches(directory))?.includes ?? false;
}

/** The packages, each after those that it depends on. */
function inBuildOrder(packages: [string, PackageJson][]): [string, PackageJson][] {
  const byName = new Map(packages.map((entry) => [entry[1].name, entry]));
  const seen = new Set<string>();
  const visit = (entry: [string, PackageJson] | undefined): [string, PackageJson][] => {
    if (!entry || seen.has(entry[0])) return [];
    seen.add(entry[0]);
    const { dependencies, devDependencies, optionalDependencies } = entry[1];
    const names = Object.keys(Object.assign({}, dependencies, devDependencies, optionalDependencies));
    return [...names.flatMap((name) => visit(byName.get(name))), entry];
  };
  return packages.flatMap(visit);
}

/** The scripts of the root and its workspaces that the install runs, in order. */
export function findPackageScripts(install: Install, packageJsons: PackageJsons, lockfile: string): PackageScript[] {
  const scriptsOf = ([directory, packageJson]: [string, PackageJson]): PackageScript[] =>
    eventsOf(install, directory === ".").flatMap((event) => {
      const command = packageJson.scripts?.[event];
      // `only-allow` just checks which package manager runs, and costs a call to the registry, so it is skipped.
      if (typeof command !== "string" || command === `npx only-allow ${install.tool}`) return [];
      return { directory, event, command, packageJson };
    });
  const isMember = workspaceTest(install, packageJsons, lockfile);
  const others = [...packageJsons].filter(([directory]) => directory !== ".");
  const members = others.some((entry) => scriptsOf(entry).length > 0) ? others.filter(([path]) => isMember(path)) : [];
  return [...inBuildOrder(members), [".", packageJsons.get(".") ?? {}] as [string, PackageJson]].flatMap(scriptsOf);
}

/** Whether the settings change which scripts run, or how. Then only the package manager may run them. */
export function altersScripts(settings: readonly string[]): boolean {
  const setting = /^[^#;\n]*(ignore.?scripts\W+(true|1)|enable.?scripts\W+(false|0)|script.?shell)/im;
  const production = /^(-*|\w+_config_|yarn_)(NODE_ENV\W+production|prod(uction)?\W+true|omit\W+dev|only\W+prod)/im;
  return settings.some((text) => setting.test(text) || production.test(text));
}

/** Whether the script only installs git hooks, and so touches neither a dependency nor a tracked file. */
export function installsGitHooks({ command }: PackageScript): boolean {
  return /^(npx |pnpm (exec )?)?(husky( install)?|simple-git-hooks|lefthook install)( \|\| true)?$/.test(command);
}

/** The directory, variables and programs that a package manager gives a script. */
export function packageScriptOptions({ tool }: Install, checkout: string, script: PackageScript): CodeOptions {
  const { directory, event, command, packageJson } = script;
  const programDirs = [directory, "."].map((place) => join(checkout, place, "node_modules/.bin"));
  const program = realPath(findProgram(tool) ?? tool);
  const node = findProgram("node") ?? process.execPath;
  const fields = Object.entries({ name: packageJson.name, version: packageJson.version });
  for (const [name, value] of Object.entries(packageJson.config ?? {})) fields.push([`config_${name}`, value]);
  const env = {
    ...Object.fromEntries(fields.map(([name, value]) => [`npm_package_${name}`, value?.toString()])),

    INIT_CWD: checkout,
    NODE: node,
    npm_command: "install",
    npm_config_local_prefix: checkout,
    npm_config_user_agent: `${tool}/? node/${process.version} ${process.platform} ${process.arch}`,
    npm_execpath: program,
    npm_lifecycle_event: event,
    npm_lifecycle_script: command,
    npm_node_execpath: node,
    npm_package_json: join(checkout, directory, "package.json"),
  };
  return { directory, programDirs, env };
}
