// A worktree must behave like a fresh clone, but coppice is run from a shell that is set up for another checkout. So
// the project's code gets that shell's environment with these corrections:
//
// 1. A path into any checkout of the repository becomes the same path in this worktree. That is done only for variables
//    through which tools find or install code. A user's own variable may name the main checkout on purpose.
// 2. The project's active Python environment gives way to the worktree's own (virtualenv.ts).
// 3. Tools that search upward stop at the worktree's top (upward-search.ts).
//
// Node's search for `node_modules` cannot be stopped, which is why verify runs outside the checkout.

import { isAbsolute, join, resolve } from "node:path";
import { exists } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import type { Environment } from "../../base/subprocess.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeLocation } from "../target.js";
import { isTrusted } from "../trust.js";
import { placeInCheckout } from "./checkouts.js";
import { searchLimits } from "./upward-search.js";
import { activePython, isVirtualenv, ownVirtualenvs } from "./virtualenv.js";

/** Variables that hold a path to code, or a list of them, beside those that are named like `PATH` and `PYTHONPATH`. */
const CODE_PATHS = new Set(
  `NODE_PATH INIT_CWD PROJECT_CWD PNPM_SCRIPT_SRC_DIR npm_config_local_prefix npm_package_json npm_config_prefix
  NPM_CONFIG_PREFIX NPM_CONFIG_WORKSPACE_DIR PYTHONUSERBASE PIP_TARGET PIP_PREFIX PIPENV_PIPFILE UV_PROJECT UV_PYTHON
  UV_PROJECT_ENVIRONMENT CONDA_PREFIX PIXI_PROJECT_ROOT PIXI_PROJECT_MANIFEST GOBIN GOWORK CARGO_TARGET_DIR
  CARGO_BUILD_TARGET_DIR __CARGO_TEST_ROOT GEM_HOME GEM_PATH RUBYLIB BUNDLE_GEMFILE BUNDLE_PATH BUNDLE_BIN
  BUNDLE_BIN_PATH BUNDLE_APP_CONFIG PERL5LIB PERL_LOCAL_LIB_ROOT LD_LIBRARY_PATH DYLD_LIBRARY_PATH LIBRARY_PATH
  PKG_CONFIG_PATH CMAKE_PREFIX_PATH LUA_PATH R_LIBS_USER ERL_LIBS`.split(/\s+/),
);

const holdsCodePaths = (name: string): boolean => CODE_PATHS.has(name) || /^[A-Z]*PATH$/.test(name);

/** A module that `NODE_OPTIONS` loads, as Yarn does with the `.pnp.cjs` of the project that it runs in. */
const PRELOAD =
  /(--require|-r|--import|--loader|--experimental-loader)[ =]+(?:"(?:file:\/\/)?([^"]+)"|(?:file:\/\/)?(\S+))/g;

/** Gives the worktree's counterpart of a path, the path itself if it is in no checkout, or undefined to leave it out. */
type Move = (path: string) => string | undefined;

function movePaths(move: Move): Environment {
  const moved: Environment = {};
  for (const name of Object.keys(process.env).filter(holdsCodePaths)) {
    const value = process.env[name] ?? "";
    const paths = value.split(":").flatMap((path) => move(path) ?? []);
    if (paths.join(":") !== value) moved[name] = paths.join(":") || undefined;
  }
  // Go refuses a workspace file that does not exist.
  if (moved.GOWORK && !exists(moved.GOWORK)) moved.GOWORK = "off";
  return moved;
}

function movePreloads(move: Move): Environment {
  const { NODE_OPTIONS } = process.env;
  const moved = NODE_OPTIONS?.replace(PRELOAD, (whole, flag: string, quoted?: string, bare?: string) => {
    const path = quoted ?? bare ?? "";
    const own = move(path);
    return own === path ? whole : own && exists(own) ? `${flag} ${JSON.stringify(own)}` : "";
  });
  return moved === NODE_OPTIONS ? {} : { NODE_OPTIONS: moved };
}

function replacePython(project: Project, worktree: string | undefined, env: Environment): Environment {
  const inherited = { ...process.env, ...env };
  const shared = inherited.UV_PROJECT_ENVIRONMENT;
  const isShared = shared !== undefined && isAbsolute(shared) && !(worktree && isWithin(shared, worktree));
  const replaced: Environment = isShared ? { UV_PROJECT_ENVIRONMENT: undefined } : {};
  // Poetry would make the virtualenv in its cache, where it outlives the worktree.
  if (worktree && exists(join(worktree, "poetry.lock"))) replaced.POETRY_VIRTUALENVS_IN_PROJECT = "true";
  const active = activePython(project);
  if (!active) return replaced;
  const own = worktree ? ownVirtualenvs(active, worktree) : [];
  const made = own.find(isVirtualenv);
  // Until one exists, every likely place is on PATH, so that a script finds the one that it has just made.
  const bins = (made ? [made] : own).map((directory) => join(directory, "bin"));
  // A conda environment stays, behind the worktree's own, since it also supplies compilers and libraries.
  const isLeftOut = (path: string): boolean =>
    active.kind === "virtualenv" && resolve(path) === join(active.prefix, "bin");
  const others = (inherited.PATH ?? "").split(":").filter((path) => !isLeftOut(path) && !bins.includes(path));
  Object.assign(replaced, { VIRTUAL_ENV: made, PATH: [...bins, ...others].join(":"), POETRY_ACTIVE: undefined });
  if (active.kind === "conda" && worktree && active.editable.length > 0) {
    // Its programs, such as pytest, must import the worktree's code and not what is installed in it.
    const paths = [...active.editable.map((place) => join(worktree, place)), inherited.PYTHONPATH];
    replaced.PYTHONPATH = paths.filter(Boolean).join(":");
  }
  return replaced;
}

/** The changes to coppice's own environment that keep code in this worktree apart from every other checkout. */
export function isolate(project: Project, { path, branch }: Pick<WorktreeLocation, "path" | "branch">): Environment {
  // A fork's files are put on no search path: it could bring a program of its own named `git`, or `sh`.
  const worktree = isTrusted(project, branch) ? path : undefined;
  const move: Move = (original) => {
    const place = placeInCheckout(project, original);
    return place === undefined ? original : worktree && join(worktree, place);
  };
  const moved = { ...movePaths(move), ...movePreloads(move) };
  return { ...searchLimits(project, path), ...moved, ...replacePython(project, worktree, moved) };
}
