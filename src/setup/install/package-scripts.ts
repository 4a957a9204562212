import { dirname, join } from "node:path";
import type { Environment } from "../../base/subprocess.js";
import { findProgram, realPath } from "../../base/files.js";
import type { Install } from "./detect.js";
import type { Manifest } from "./package-json.js";

/** One of the project's own scripts that an install runs, such as `postinstall`. */
export interface Hook {
  /** From the checkout. */
  directory: string;
  event: string;
  command: string;
  manifest: Manifest;
}

/** Each package.json of a checkout, by its directory. */
export type Manifests = ReadonlyMap<string, Manifest>;

const INSTALL = ["preinstall", "install", "postinstall"];
const PREPARE = ["preprepare", "prepare", "postprepare"];

function eventsOf({ tool, command }: Install, isRoot: boolean): string[] {
  if (tool === "npm") {
    return isRoot ? [...INSTALL, "prepublish", ...PREPARE] : ["preinstall", "prepare", "install", "postinstall"];
  }
  if (tool !== "yarn") return [...(isRoot && tool === "pnpm" ? ["pnpm:devPreinstall"] : []), ...INSTALL, ...PREPARE];
  return isRoot && !command.includes("--immutable") ? [...INSTALL, "prepublish", "prepare"] : INSTALL;
}

function globPattern(glob: string): RegExp {
  const parts: Record<string, string> = {
    "/**": "(/.*)?",
    "**/": "(.*/)?",
    "*": "[^/]*",
    "{": "(",
    ",": "|",
    "}": ")",
  };
  const bare = glob.replace(/^!?(\.\/)?|\/$/g, "");
  return new RegExp(`^${bare.replace(/\/\*\*|\*\*\/|[^\w/]/g, (part) => parts[part] ?? `\\${part}`)}$`);
}

function memberTest({ tool }: Install, manifests: Manifests, lockfile: string): (directory: string) => boolean {
  if (tool === "npm") return (directory) => lockfile.includes(`${JSON.stringify(directory)}: {`);
  if (tool === "pnpm")
    return (directory) => [directory, `'${directory}'`].some((key) => lockfile.includes(`\n  ${key}:`));
  const declared = manifests.get(".")?.workspaces as string[] | { packages?: string[] } | undefined;
  const globs = Array.isArray(declared) ? declared : (declared?.packages ?? []);
  return (directory) => globs.findLast((glob) => globPattern(glob).test(directory))?.startsWith("!") === false;
}

/** The packages, each after those that it depends on. */
function inBuildOrder(packages: [string, Manifest][]): [string, Manifest][] {
  const byName = new Map(packages.map((entry) => [entry[1].name, entry]));
  const seen = new Set<string>();
  const visit = (entry: [string, Manifest] | undefined): [string, Manifest][] => {
    if (!entry || seen.has(entry[0])) return [];
    seen.add(entry[0]);
    const { dependencies, devDependencies, optionalDependencies } = entry[1];
    const names = Object.keys(Object.assign({}, dependencies, devDependencies, optionalDependencies));
    return [...names.flatMap((name) => visit(byName.get(name))), entry];
  };
  return packages.flatMap(visit);
}

/** The scripts of the root and its workspaces that the install runs, in order. */
export function findHooks(install: Install, manifests: Manifests, lockfile: string): Hook[] {
  const hooksOf = ([directory, manifest]: [string, Manifest]): Hook[] =>
    eventsOf(install, directory === ".").flatMap((event) => {
      const command = manifest.scripts?.[event];
      // It checks the package manager and nothing else, at the price of a call to the registry.
      if (typeof command !== "string" || command === `npx only-allow ${install.tool}`) return [];
      return { directory, event, command, manifest };
    });
  const isMember = memberTest(install, manifests, lockfile);
  const others = [...manifests].filter(([directory]) => directory !== ".");
  const members = others.some((entry) => hooksOf(entry).length > 0) ? others.filter(([path]) => isMember(path)) : [];
  return [...inBuildOrder(members), [".", manifests.get(".") ?? {}] as [string, Manifest]].flatMap(hooksOf);
}

/** Whether the settings change which scripts run, or how. Then only the package manager may run them. */
export function altersHooks(settings: readonly string[]): boolean {
  const setting = /^[^#;\n]*(ignore.?scripts\W+(true|1)|enable.?scripts\W+(false|0)|script.?shell)/im;
  const production = /^(-*|\w+_config_|yarn_)(NODE_ENV\W+production|prod(uction)?\W+true|omit\W+dev|only\W+prod)/im;
  return settings.some((text) => setting.test(text) || production.test(text));
}

/** Whether the script only installs git hooks, and so touches neither a dependency nor a tracked file. */
export function installsGitHooks({ command }: Hook): boolean {
  return /^(npx |pnpm (exec )?)?(husky( install)?|simple-git-hooks|lefthook install)( \|\| true)?$/.test(command);
}

/** What a package manager gives a script. */
export function hookEnvironment({ tool }: Install, checkout: string, hook: Hook): Environment {
  const { directory, event, command, manifest } = hook;
  const bins = [directory, "."].map((place) => join(checkout, place, "node_modules/.bin"));
  const program = realPath(findProgram(tool) ?? tool);
  const node = findProgram("node") ?? process.execPath;
  const fields = Object.entries({ name: manifest.name, version: manifest.version });
  for (const [name, value] of Object.entries(manifest.config ?? {})) fields.push([`config_${name}`, value]);
  return {
    ...Object.fromEntries(fields.map(([name, value]) => [`npm_package_${name}`, value?.toString()])),
    PATH: [...bins, process.env.PATH ?? dirname(node)].join(":"),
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
}
