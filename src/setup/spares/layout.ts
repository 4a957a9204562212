import { dirname, join } from "node:path";
import { listDirectory, realPath, statOf } from "../../base/files.js";
import type { Tool } from "../install/install.js";

/** Where an install lies. Paths are relative to the checkout. */
export interface Layout {
  /** The dependency directories, such as each `node_modules`. Each moves as a whole. */
  directories: string[];
  /** What the install put in those directories. Anything else that turns up there, such as a cache, is discarded. */
  entries: string[];
  /** Hidden directories that the install left empty. Tools fill them with caches, so they are emptied on reuse. */
  emptyDirs: string[];
}

/** The directory at the top of a checkout that the tool installs into. */
export function installDirectory(tool: Tool): string {
  return tool === "cargo" ? "target" : tool === "pip" ? ".venv" : "node_modules";
}

/** Whether `name` is a real directory inside the checkout, with no symbolic link on the way to it. */
export function isOwnDirectory(checkout: string, name: string): boolean {
  const path = join(checkout, name);
  return statOf(path)?.isDirectory() === true && realPath(path) === join(realPath(checkout), name);
}

export function layoutOf(checkout: string, directories: string[]): Layout {
  const layout: Layout = { directories, entries: [], emptyDirs: [] };
  for (const directory of directories) {
    for (const name of listDirectory(join(checkout, directory))) {
      const path = join(checkout, directory, name);
      const isEmptyDir = name.startsWith(".") && statOf(path)?.isDirectory() && listDirectory(path).length === 0;
      (isEmptyDir ? layout.emptyDirs : layout.entries).push(`${directory}/${name}`);
    }
  }
  return layout;
}

/** What is in the layout's directories but was not put there by the install. */
export function extraFiles(checkout: string, { directories, entries, emptyDirs }: Layout): string[] {
  const known = new Set(entries);
  const parents = new Set(emptyDirs);
  for (const entry of entries)
    for (let parent = dirname(entry); parent !== "."; parent = dirname(parent)) parents.add(parent);
  const extraIn = (directory: string): string[] =>
    listDirectory(join(checkout, directory)).flatMap((name) => {
      const path = `${directory}/${name}`;
      if (known.has(path)) return [];
      return parents.has(path) && statOf(join(checkout, path))?.isDirectory() ? extraIn(path) : [path];
    });
  return directories.flatMap(extraIn);
}
