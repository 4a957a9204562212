import { statSync } from "node:fs";
import { homedir, release } from "node:os";
import { dirname, join } from "node:path";
import type { Context } from "../../base/events.js";
import { findProgram, readText, realPath, statOf } from "../../base/files.js";
import { ancestorsOf, configHome } from "../../base/paths.js";
import { type Environment, runProgram } from "../../base/subprocess.js";
import type { Tool } from "../install/install.js";
import { readPackageJson } from "../install/package-json.js";

/** A version manager's shim. Its file stays the same when the version behind it changes. */
const SHIM = /\/shims\/|\/(volta-shim|mise|proto-shim|rustup|snap)$/;

async function describeProgram(name: string, checkout: string, context: Context): Promise<string> {
  const found = findProgram(name);
  if (!found) return `no ${name}`;
  const path = realPath(found);
  if (name === "node" && path === process.execPath) return `node ${process.version} ${process.arch}`;
  const { ino, size, mtimeMs } = statSync(path);
  const file = `${path} ${ino} ${size} ${mtimeMs}`;
  const pinned = Boolean(readPackageJson(join(checkout, "package.json")).packageManager);
  const isShim = SHIM.test(found) || SHIM.test(path) || (path.includes("/corepack/") && !pinned);
  // Running npm, pnpm or yarn for its version takes longer than the rest of a warm start, so its files are read
  // instead.
  if (/^(p?npm|yarn)$/.test(name) && !isShim) {
    return `${file} ${readPackageJson(join(dirname(path), "../package.json")).version}`;
  }
  // bun is a single executable, so another version is another file.
  if (name === "bun" && !isShim && size > 2 ** 20) return file;
  const options = { cwd: checkout, context, signal: context.signal, silenceMs: 60_000 };
  const { stdout } = await runProgram(found, [name === "rustc" ? "-vV" : "--version"], options);
  return `${file} ${stdout}`;
}

/** The versions of the system, the runtime and the package manager. */
export async function describeToolchain(tool: Tool, checkout: string, context: Context): Promise<string[]> {
  const programs = tool === "cargo" ? ["rustc"] : tool === "pip" ? ["python3"] : ["node", tool];
  const system = process.platform === "linux" ? readText("/etc/os-release") : release();
  const versions = await Promise.all(programs.map((name) => describeProgram(name, checkout, context)));
  return [`${process.platform} ${process.arch} ${system}`, ...versions];
}

const NODE_VARIABLES = /^(p?npm_config|yarn|bun|pnpm|corepack)_|^NODE_ENV$|SKIP|_BINAR|_MIRROR|_DOWNLOAD/i;
const CARGO_VARIABLES = /^(CARGO_|RUST(?!_)|PKG_CONFIG|(CC|CXX|AR|C(XX)?FLAGS|LDFLAGS)(_|$))/;
/** `npx` and `npm run` set these for whatever they start. They are left out of the key, or such a start would miss. */
const INCIDENTAL =
  /^npm_config_(user_agent|(local_|global_)?prefix|node_gyp|init.module|npm_version|cache|noproxy|(user|global)config|yes|loglevel)$/;

function settingsFiles(tool: Tool, checkout: string, env: Environment): string[] {
  const inEach = (directories: string[], names: string[]): string[] =>
    directories.flatMap((directory) => names.map((name) => join(directory, name)));
  const upward = [checkout, ...ancestorsOf(checkout)];
  if (tool === "pip") return [];
  if (tool === "cargo") {
    const homes = [...inEach(upward, [".cargo"]), env.CARGO_HOME || join(homedir(), ".cargo")];
    return inEach(homes, ["config", "config.toml"]);
  }
  const prefix = env.npm_config_prefix || dirname(dirname(process.execPath));
  const own = {
    yarn: inEach([...upward, homedir()], [".yarnrc", ".yarnrc.yml"]),
    bun: [join(checkout, "bunfig.toml"), ...inEach([homedir(), configHome(env)], [".bunfig.toml"])],
    pnpm: [
      join(checkout, "pnpm-workspace.yaml"),
      ...inEach([configHome(env), join(homedir(), "Library/Preferences")], ["pnpm/rc", "pnpm/config.yaml"]),
    ],
  };
  return [
    join(checkout, ".npmrc"),
    env.npm_config_userconfig || env.NPM_CONFIG_USERCONFIG || join(homedir(), ".npmrc"),
    env.npm_config_globalconfig || env.NPM_CONFIG_GLOBALCONFIG || join(prefix, "etc/npmrc"),
    ...(tool in own ? own[tool as keyof typeof own] : []),
  ];
}

/**
 * The files and variables that configure the package manager. They can hold tokens: hash them, and never store them.
 * `own` are the worktree's values of `[env]`.
 */
export function readSettings(tool: Tool, checkout: string, own: Environment): string[] {
  const env = { ...process.env, ...own };
  const pattern = tool === "cargo" ? CARGO_VARIABLES : tool === "pip" ? /^PIP_/ : NODE_VARIABLES;
  const variables = Object.entries(env)
    .filter(([name]) => pattern.test(name) && !INCIDENTAL.test(name))
    .map(([name, value]) => `${name}=${value}`);
  const files = settingsFiles(tool, checkout, env).filter((path) => statOf(path)?.isDirectory() === false);
  return [...variables.sort(), ...files.map((path) => readText(path) ?? "")];
}
