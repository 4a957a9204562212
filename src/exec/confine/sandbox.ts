// Decides which files and variables one confined command gets, and puts bubblewrap in front of it.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { editCommand } from "../../base/command-line.js";
import { CoppiceError, orUndefined } from "../../base/errors.js";
import { exists, makePrivateDirectory, realPathIfReadable } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import type { Environment } from "../../base/subprocess.js";
import { CONFINED_VARIABLE } from "../../git/confined-mark.js";
import { CONFIG_FILE } from "../../repo/config/load.js";
import { userStateDir } from "../../repo/known-repositories.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeLocation } from "../target.js";
import { bubblewrapLine, terminalLine } from "./bubblewrap.js";
import { confinedCache } from "./caches.js";
import { configFilesWithSecrets, credentialPaths, withoutCredentials } from "./credentials.js";
import { guardsOf } from "./guards.js";
import { boundSockets, tmuxDirectories } from "./sockets.js";
import { privateGitDir, privatePath } from "./state.js";
import type { Mount } from "./view.js";
import { View } from "./view.js";

/** A command that is ready to start. `env` has the changes to coppice's own. */
export interface Call {
  argv: string[];
  env: Environment;
  cwd: string;
}

export interface SandboxOptions {
  /** The command will be on a terminal. */
  terminal?: boolean | undefined;
  /** More paths that it may write to. */
  writable?: readonly string[] | undefined;
}

const SHARED_TEMPORARY = ["/tmp", "/var/tmp"];

const resolved = (paths: readonly string[], from = "/"): string[] =>
  paths.map((path) => realPathIfReadable(resolve(from, path.replace(/^~(?=\/)/, homedir()))));

const isDirectory = (path: string): boolean => orUndefined(() => statSync(path))?.isDirectory() === true;

/** The config's `write`. A path that begins with `./` lies in the worktree, and lifts a guard there. */
export function openedPaths({ config, gitDir, mainCheckout, managedDirs }: Project): string[] {
  const outside = resolved(config.confine.write.filter((path) => !path.startsWith("./")));
  const tooWide = outside.find(
    (path) =>
      path === mainCheckout || [gitDir, ...managedDirs].some((one) => isWithin(one, path) || isWithin(path, one)),
  );
  if (!tooWide) return outside;
  const message = `"confine.write" has ${tooWide}, through which confined code could change the repository or other worktrees.`;
  throw new CoppiceError("bad-config", message, `Name less: ${editCommand(join(mainCheckout, CONFIG_FILE), 1)}`);
}

/** What the command needs from the directories that it gets empty: the entries at their top that hold those paths. */
function neededFromScratch(view: View, project: Project, argv: readonly string[], env: Environment): Mount[] {
  const named = [...argv, ...Object.values(env)].join("\n").match(/(?<![\w./-])(\/var)?\/tmp\/[^/\s"'`:;,|&<>()]+/g);
  const needed = [
    ...[project.gitDir, project.mainCheckout, homedir(), process.execPath, fileURLToPath(import.meta.url)],
    ...(env.PATH ?? "").split(":").filter((directory) => directory.startsWith("/")),
    ...(named ?? []),
  ];
  // A link and its target may each lie in such a directory.
  const entries = [...new Set(needed)]
    .flatMap((path) => [resolve(path), realPathIfReadable(path)])
    .flatMap((path) => {
      const { access, path: top } = view.mountOver(path);
      return access === "scratch" && path !== top ? join(top, relative(top, path).split("/")[0] ?? "") : [];
    });
  // The resolver's settings often lie in /run, beside sockets.
  const resolver = resolved(["/etc/resolv.conf"]).filter((path) => !view.shows(path));
  return [...new Set([...entries, ...resolver])]
    .filter((path) => isDirectory(path) || orUndefined(() => statSync(path))?.isFile())
    .map((path) => ({ access: "read", path }));
}

function masks(view: View, gitDir: string, paths: readonly string[]): Mount[] {
  return paths
    .filter((path) => orUndefined(() => exists(path)) && view.shows(path))
    .map((path) =>
      isDirectory(path) ? { access: "hidden", path } : { access: "read", path, source: privatePath(gitDir, "empty") },
    );
}

/** The worktree's private repository must exist (private-repository.ts). */
export async function inSandbox(
  project: Project,
  worktree: WorktreeLocation,
  call: Call,
  { terminal, writable = [] }: SandboxOptions = {},
): Promise<Call> {
  const { path, gitDir } = worktree;
  const { write, hide } = project.config.confine;
  const opened = openedPaths(project);
  for (const directory of opened.filter((one) => !exists(one))) makePrivateDirectory(directory);
  const cache = confinedCache(project, path, opened);
  const given = { ...process.env, ...call.env };
  const changes = {
    ...cache.env,
    ...withoutCredentials(given),
    ...{ TMPDIR: "/tmp", TMP: undefined, TEMP: undefined, TMUX_TMPDIR: undefined },
    [CONFINED_VARIABLE]: privateGitDir(gitDir),
  };

  const view = new View();
  const emptied = resolved([...SHARED_TEMPORARY, "/run", process.env.XDG_RUNTIME_DIR || "/run"]).filter(isDirectory);
  view.add(...emptied.map((one): Mount => ({ access: "scratch", path: one })));
  view.add(...neededFromScratch(view, project, call.argv, { ...given, ...changes }));
  const own = [path, privateGitDir(gitDir), ...opened, ...writable];
  view.add(...cache.mounts, ...own.map((one): Mount => ({ access: "write", path: one })));
  const lifted = write.filter((one) => one.startsWith("./")).map((one) => realPathIfReadable(resolve(path, one)));
  const guards = await guardsOf(project, worktree);
  view.add(...guards.filter((guard) => guard.path === join(path, ".git") || !lifted.includes(guard.path)));
  const modules = join(gitDir, "modules");
  if (exists(modules)) view.add({ access: "read", path: modules });

  const secrets = [...credentialPaths(project), ...(await configFilesWithSecrets(project))];
  const state = [project.stateDir, dirname(gitDir), userStateDir(), ...tmuxDirectories()];
  const hidden = [...resolved([...secrets, ...state]).filter((one) => !own.includes(one)), ...resolved(hide, path)];
  // One mask can cover the paths that come after it.
  for (const one of hidden.sort()) view.add(...masks(view, gitDir, [one]));
  const sockets = boundSockets().filter((socket) => view.mountOver(socket).access === "read");
  view.add(...masks(view, gitDir, sockets));

  // The loader's variables may name the worktree's libraries, which bubblewrap itself must not load.
  const loader = Object.entries(given).filter(([name, value]) => name.startsWith("LD_") && value !== undefined);
  const setInside = loader.flatMap(([name, value = ""]) => ["--setenv", name, value]);
  const unsetOutside = Object.fromEntries(loader.map(([name]) => [name, undefined]));
  const options = [...view.bubblewrapOptions(), ...setInside, "--chdir", call.cwd];
  const argv = terminal
    ? terminalLine(options, call.argv, privatePath(gitDir, "typing-filter"))
    : bubblewrapLine(options, call.argv);
  return { argv, env: { ...call.env, ...changes, ...unsetOutside }, cwd: call.cwd };
}
