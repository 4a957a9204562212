import type { IndexedFile } from "../../git/index-stats.js";

/** A directory that holds tracked files. */
export interface TrackedDirectory {
  /** From the top of the checkout, with a slash before each name. Empty for the top itself. */
  path: string;
  parent: TrackedDirectory | undefined;
  files: IndexedFile[];
  directories: TrackedDirectory[];
}

/** The directories that hold the files. Each comes after its parent, so the top is first. */
export function trackedDirectories(files: readonly IndexedFile[]): TrackedDirectory[] {
  const top: TrackedDirectory = { path: "", parent: undefined, files: [], directories: [] };
  const all = new Map([["", top]]);
  const around = (path: string): TrackedDirectory => {
    const name = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    const known = all.get(name);
    if (known) return known;
    const parent = around(name);
    const directory = { path: `/${name}`, parent, files: [], directories: [] };
    parent.directories.push(directory);
    all.set(name, directory);
    return directory;
  };
  for (const file of files) around(file.path).files.push(file);
  return [...all.values()];
}
