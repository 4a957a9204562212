import { statSync } from "node:fs";
import { homedir, release } from "node:os";
import { dirname, join } from "node:path";
import type { Context } from "../../base/events.js";
import { exec } from "../../base/subprocess.js";
import { findProgram, readText, realPath, statOf } from "../../base/files.js";
import type { Tool } from "../install/detect.js";
import { readManifest } from "../install/package-json.js";

/** A version manager's stand-in, which says nothing of the program that it starts. */
const SHIM = /\/shims\/|\/(volta-shim|mise|proto-shim|rustup|snap)$/;

async function identify(name: string, checkout: string, context: Context): Promise<string> {
  const found = findProgram(name);
  if (!found) return `no ${name}`;
  const path = realPath(found);
  if (name === "node" && path === process.execPath) return `node ${process.version} ${process.arch}`;
  const { ino, size, mtimeMs } = statSync(path);
  const file = `${path} ${ino} ${size} ${mtimeMs}`;
  const pinned = Boolean(readManifest(join(checkout, "package.json")).packageManager);
  const isOpaque = SHIM.test(found) || SHIM.test(path) || (path.includes("/corepack/") && !pinned);
  // Asking npm, pnpm or yarn takes longer than all the rest of a warm start, so their files answer for them.
  if (/^(p?npm|yarn)$/.test(name) && !isOpaque) {
    return `${file} ${readManifest(join(dirname(path), "../package.json")).version}`;
  }
  const options = { cwd: checkout, context, signal: context.signal, silenceMs: 60_000 };
  const { stdout } = await exec(found, [name === "rustc" ? "-vV" : "--version"], options);
  return `${file} ${stdout}`;
}

/** The versions of the system, the runtime and the package manager. */
export async function describeToolchain(tool: Tool, checkout: string, context: Context): Promise<string[]> {
  const programs = tool === "cargo" ? ["rustc"] : tool === "pip" ? ["python3"] : ["node", tool];
  const system = process.platform === "linux" ? readText("/etc/os-release") : release();
  const versions = await Promise.all(programs.map((name) => identify(name, checkout, context)));
  return [`${process.platform} ${process.arch} ${system}`, ...versions];
}

const NODE_VARIABLES = /^(p?npm_config|yarn|bun|pnpm|corepack)_|^NODE_ENV$|SKIP|_BINAR|_MIRROR|_DOWNLOAD/i;
const CARGO_VARIABLES = /^(CARGO_|RUST(?!_)|PKG_CONFIG|(CC|CXX|AR|C(XX)?FLAGS|LDFLAGS)(_|$))/;
/** `npx` and `npm run` set these for whatever they start. */
const INCIDENTAL =
  /^npm_config_(user_agent|(local_|global_)?prefix|node_gyp|init.module|npm_version|cache|noproxy|(user|global)config|yes|loglevel)$/;

function above(directory: string): string[] {
  return directory === "/" ? [directory] : [directory, ...above(dirname(directory))];
}

function settingsFiles(tool: Tool, checkout: string): string[] {
  const { env } = process;
  const inEach = (directories: string[], names: string[]): string[] =>
    directories.flatMap((directory) => names.map((name) => join(directory, name)));
  if (tool === "pip") return [];
  if (tool === "cargo") {
    const homes = [...inEach(above(checkout), [".cargo"]), env.CARGO_HOME || join(homedir(), ".cargo")];
    return inEach(homes, ["config", "config.toml"]);
  }
  const configHome = env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const prefix = env.npm_config_prefix || dirname(dirname(process.execPath));
  const own = {
    yarn: inEach([...above(checkout), homedir()], [".yarnrc", ".yarnrc.yml"]),
    bun: [join(checkout, "bunfig.toml"), ...inEach([homedir(), configHome], [".bunfig.toml"])],
    pnpm: [
      join(checkout, "pnpm-workspace.yaml"),
      ...inEach([configHome, join(homedir(), "Library/Preferences")], ["pnpm/rc", "pnpm/config.yaml"]),
    ],
  };
  return [
    join(checkout, ".npmrc"),
    env.npm_config_userconfig || env.NPM_CONFIG_USERCONFIG || join(homedir(), ".npmrc"),
    env.npm_config_globalconfig || env.NPM_CONFIG_GLOBALCONFIG || join(prefix, "etc/npmrc"),
    ...(tool in own ? own[tool as keyof typeof own] : []),
  ];
}

/** The files and variables that configure the package manager, as text. It can hold tokens: only hash it. */
export function readSettings(tool: Tool, checkout: string): string[] {
  const pattern = tool === "cargo" ? CARGO_VARIABLES : tool === "pip" ? /^PIP_/ : NODE_VARIABLES;
  const variables = Object.entries(process.env)
    .filter(([name]) => pattern.test(name) && !INCIDENTAL.test(name))
    .map(([name, value]) => `${name}=${value}`);
  const files = settingsFiles(tool, checkout).filter((path) => statOf(path)?.isDirectory() === false);
  return [...variables.sort(), ...files.map((path) => readText(path) ?? "")];
}
