// Programs outside run what a package manager's cache holds, so confined code must not write to the user's caches. The
// confined worktrees of a repository share one of their own instead, which nothing else uses.

import { homedir } from "node:os";
import { join, relative } from "node:path";
import { exists, makePrivateDirectory, readText, realPath } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import type { Environment } from "../../base/subprocess.js";
import { shortHash } from "../../base/text.js";
import type { Project } from "../../repo/project.js";
import { linkIfAbsent } from "./add-entry.js";
import type { Mount } from "./view.js";

interface ConfinedCache {
  mounts: Mount[];
  env: Environment;
}

/** Large downloads that the user has made already, and that a tool needs only to read. */
const DOWNLOADS = ["ms-playwright", "puppeteer", "Cypress"];

/** Where the user's own pnpm keeps its store: as the main checkout's install says, or else in the usual place. */
function usersPnpmStore({ mainCheckout }: Project): string {
  const installed = /^\s*"?storeDir"?: "?(\/.+)\/v\d+"?,?$/m.exec(
    readText(join(mainCheckout, "node_modules/.modules.yaml")) ?? "",
  )?.[1];
  const { npm_config_store_dir, PNPM_HOME, XDG_DATA_HOME } = process.env;
  const usual = join(PNPM_HOME || join(XDG_DATA_HOME || join(homedir(), ".local/share"), "pnpm"), "store");
  return npm_config_store_dir || installed || usual;
}

/** pnpm refuses to add to an install from another store. So the confined one is shown in the place of the user's. */
function pnpmStore(project: Project, cache: string): ConfinedCache {
  const [users, source] = [usersPnpmStore(project), `${cache}-pnpm`];
  for (const directory of [users, source]) makePrivateDirectory(directory);
  return {
    mounts: [{ access: "write", path: realPath(users), source }],
    env: { npm_config_store_dir: users, pnpm_config_store_dir: users },
  };
}

/** `writable` are the paths that the config opens. One in the user's cache directory is found through the new one too. */
export function confinedCache(project: Project, worktree: string, writable: readonly string[]): ConfinedCache {
  const usersCache = realPath(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"));
  const directory = realPath(join(usersCache, "coppice", "confined", shortHash(project.gitDir)));
  makePrivateDirectory(directory);
  const opened = writable.filter((path) => isWithin(path, usersCache)).map((path) => relative(usersCache, path));
  for (const name of [...DOWNLOADS, ...opened.filter((name) => /^[^/]+$/.test(name))])
    linkIfAbsent(join(usersCache, name), join(directory, name));
  const at = (name: string): string => join(directory, name);
  // npm warns of pnpm's variables.
  const usesPnpm = ["pnpm-lock.yaml", "pnpm-workspace.yaml"].some((name) => exists(join(worktree, name)));
  const pnpm = usesPnpm ? pnpmStore(project, directory) : undefined;
  const env = {
    XDG_CACHE_HOME: directory,
    npm_config_cache: at("npm"),
    PNPM_HOME: at("pnpm-home"),
    ...pnpm?.env,
    YARN_GLOBAL_FOLDER: at("yarn-berry"),
    BUN_INSTALL_CACHE_DIR: at("bun"),
    UV_CACHE_DIR: at("uv"),
    PIP_CACHE_DIR: at("pip"),
    BUNDLE_USER_CACHE: at("bundler"),
    GOPATH: at("go"),
    GOMODCACHE: at("go/pkg/mod"),
    GOCACHE: at("go-build"),
    // Cargo looks for its config in the same directory as its downloads, so the cache's top stands in for both.
    CARGO_HOME: directory,
  };
  linkIfAbsent(join(process.env.CARGO_HOME || join(homedir(), ".cargo"), "config.toml"), at("config.toml"));
  return { mounts: [{ access: "write", path: directory }, ...(pnpm?.mounts ?? [])], env };
}
