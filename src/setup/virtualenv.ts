import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { warn } from "../base/events.js";
import { exists, listDirectory, readText, realPath, statOf } from "../base/files.js";
import { shellWord } from "../base/text.js";
import { activePython, isVirtualenv, ownVirtualenvs } from "../exec/isolation/virtualenv.js";
import { rebuildableRoot, repositoriesInOutput } from "../safety/facts/rebuildable.js";
import { emptyTrashInBackground, moveToTrash } from "../safety/trash.js";
import type { SetupContext } from "./context.js";
import { scriptText } from "./script-text.js";

/** Whether a virtualenv holds what no installer could make again: a repository, or files beside its own. */
function holdsWork(checkout: string, name: string): boolean {
  const isOwn = (entry: string): boolean => Boolean(rebuildableRoot(checkout, `${name}/${entry}`, () => false));
  return repositoriesInOutput(checkout, name).length > 0 || !listDirectory(join(checkout, name)).every(isOwn);
}

/**
 * Clears away the virtualenvs that were made when the worktree was at `earlierPath`. Their programs name that path in
 * their first lines, and no installer corrects those. One that holds work stays, with a warning.
 */
export function discardMovedVirtualenvs({ project, path }: SetupContext, earlierPath: string): void {
  const moved = listDirectory(path).filter((name) => {
    const directory = join(path, name);
    if (!statOf(directory)?.isDirectory() || !isVirtualenv(directory)) return false;
    const activate = readText(join(directory, "bin/activate")) ?? "";
    return activate.includes(join(earlierPath, name)) && !activate.includes(directory);
  });
  const kept = moved.filter((name) => holdsWork(path, name));
  for (const name of kept) {
    const message = `The virtualenv ${name} no longer works since the move, but it stays, because it holds other files too.`;
    warn(project.context, message, `Take out what you need, and make it again: ls -A ${shellWord(join(path, name))}`);
  }
  const trash = moved.filter((name) => !kept.includes(name)).map((name) => moveToTrash(project, join(path, name)));
  if (trash.length > 0) emptyTrashInBackground(project, trash);
}

const CALLS_PIP = /(?<!uv )\bpip3? install\b/;
const SEES_SYSTEM = /^include-system-site-packages *= *true/im;

/** uv makes a virtualenv without pip. A `pip install` would then find the system's pip, and install into the system. */
async function addPip(setup: SetupContext, virtualenv: string): Promise<string | undefined> {
  if (exists(join(virtualenv, "bin/pip"))) return undefined;
  const python = join(virtualenv, "bin/python");
  const code = await setup.run('"$PYTHON" -m ensurepip --default-pip', { env: { PYTHON: python } });
  return code === 0 ? undefined : `${python} -m ensurepip exited with ${code}`;
}

/**
 * Gives the worktree a virtualenv of its own in place of the one that the user has active, with the same Python. Without
 * it, a `setup` such as `pip install -e .` would install into the system's. `script` is undefined for the detected pip
 * or Poetry install, which needs only the interpreter, at `.venv`. Returns the problem if it fails.
 */
export async function makeOwnVirtualenv(setup: SetupContext, script: string | undefined): Promise<string | undefined> {
  const active = activePython(setup.project);
  const python = active && join(active.prefix, "bin/python");
  if (!active || !python || !exists(python)) return undefined;
  const place = script === undefined ? ".venv" : active.place;
  const directory = join(setup.path, place);
  const text = script === undefined ? "" : scriptText(setup.path, script);
  const withPip = script !== undefined && exists(join(active.prefix, "bin/pip"));
  // The ignore file is written last, so a virtualenv without one may be from a setup that was killed.
  const made = ownVirtualenvs(active, setup.path).find((own) => isVirtualenv(own) && exists(join(own, ".gitignore")));
  if (made) return withPip && CALLS_PIP.test(text) ? addPip(setup, made) : undefined;
  // A script that looks after a virtualenv itself may skip its install if one exists.
  if (/venv|virtualenv/.test(text)) return undefined;
  const seesSystem = active.kind === "conda" || SEES_SYSTEM.test(readText(join(active.prefix, "pyvenv.cfg")) ?? "");
  const flags = [withPip ? "" : "--without-pip", seesSystem && script ? "--system-site-packages" : ""];
  setup.tell(`Making ${place} in place of the active ${active.prefix}`);
  const code = await setup.run(`"$PYTHON" -m venv ${flags.join(" ")} "$PLACE"`, {
    env: { PYTHON: python, PLACE: directory },
  });
  if (code !== 0) return `${python} -m venv exited with ${code}`;
  if (realPath(directory) === directory && !exists(join(directory, ".gitignore")))
    writeFileSync(join(directory, ".gitignore"), "*\n");
  return undefined;
}
