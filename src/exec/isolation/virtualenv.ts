// The Python environment that is active in the user's shell. It usually has the main checkout installed in editable
// mode, so tests that ran in it would import the main checkout's code, and `pip install -e .` would repoint it.

import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { exists, listDirectory, readText } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import { placeInCheckout } from "./checkouts.js";

export interface ActivePython {
  /** The directory of the virtualenv or conda environment. */
  prefix: string;
  kind: "virtualenv" | "conda";
  /** Where a worktree has its own virtualenv in place of this one, relative to the worktree. */
  place: string;
  /** The directories of the checkout that it imports from, relative to the checkout. */
  editable: string[];
}

const PYTHON_FILES = /^(pyproject\.toml|setup\.(py|cfg)|Pipfile|requirements.*|environment\.ya?ml)$/;

export const isVirtualenv = (directory: string): boolean => exists(join(directory, "pyvenv.cfg"));

/** The paths that one entry of `site-packages` names: the lines of a `.pth` file, or an editable package's source. */
function pathsNamedBy(entry: string): string[] {
  if (entry.endsWith(".pth")) return readText(entry)?.split(/\r?\n/) ?? [];
  const origin = (entry.endsWith(".dist-info") && readText(join(entry, "direct_url.json"))) || "";
  const url = /"editable": *true/.test(origin) && /"url": *"(file:\/\/\/[^"]*)"/.exec(origin)?.[1];
  return url ? [fileURLToPath(url)] : [];
}

function editablePlaces(project: Project, prefix: string): string[] {
  const sites = listDirectory(join(prefix, "lib"))
    .filter((name) => /^(python|pypy)/.test(name))
    .map((name) => join(prefix, "lib", name, "site-packages"));
  const paths = sites.flatMap((site) => listDirectory(site).flatMap((name) => pathsNamedBy(join(site, name))));
  return [...new Set(paths.flatMap((path) => placeInCheckout(project, path) ?? []))];
}

function findActivePython(project: Project): ActivePython | undefined {
  const { VIRTUAL_ENV, CONDA_PREFIX, CONDA_DEFAULT_ENV } = process.env;
  // Conda's base environment is active in every shell, and stands for the system's Python.
  const active = VIRTUAL_ENV || (CONDA_DEFAULT_ENV !== "base" && CONDA_PREFIX);
  if (!active) return undefined;
  const prefix = resolve(active);
  const inCheckout = placeInCheckout(project, prefix);
  const editable = editablePlaces(project, prefix);
  const isPythonProject = listDirectory(project.mainCheckout).some((name) => PYTHON_FILES.test(name));
  if (!(VIRTUAL_ENV && inCheckout) && editable.length === 0 && !isPythonProject) return undefined;
  if (!VIRTUAL_ENV) return { prefix, kind: "conda", place: ".venv", editable };
  // After `python -m venv .` the checkout is itself the virtualenv. A worktree's own must not mix with its tracked files.
  return { prefix, kind: "virtualenv", place: inCheckout && inCheckout !== "." ? inCheckout : ".venv", editable };
}

const found = new WeakMap<Project["context"], ActivePython | undefined>();

/** Undefined if none is active, or if the active one has nothing to do with this project, such as one that holds tools. */
export function activePython(project: Project): ActivePython | undefined {
  if (!found.has(project.context)) found.set(project.context, findActivePython(project));
  return found.get(project.context);
}

/** Where the worktree's own virtualenv may be, the likeliest first. */
export function ownVirtualenvs({ place }: ActivePython, worktree: string): string[] {
  return [...new Set([place, ".venv", "venv"])].map((name) => join(worktree, name));
}
