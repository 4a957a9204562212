// The files that macOS's Finder drops in any directory that it shows. They are never anybody's work.

import { basename, join } from "node:path";
import { listDirectory, readBytes, statOf } from "./files.js";

/** How an AppleDouble file begins. On a disk that cannot hold a file's attributes, `._name` holds those of `name`. */
const APPLE_DOUBLE = "00051607";

/** A person could choose any of these names but `.DS_Store`, so the others must also have Finder's content. */
export function isFinderFile(path: string): boolean {
  const name = basename(path);
  const stat = /^(\.DS_Store|\.localized|Icon\r|\._.+)$/.test(name) ? statOf(path) : undefined;
  if (!stat?.isFile()) return false;
  if (name === ".DS_Store" || stat.size === 0) return true;
  return name.startsWith("._") && readBytes(path)?.toString("hex", 0, 4) === APPLE_DOUBLE;
}

/** Whether `path` is a file of Finder's, or a directory with no other file in it apart from those in `passOver`. */
export function hasOnlyFinderFiles(top: string, path: string, passOver?: ReadonlySet<string>): boolean {
  const file = join(top, path);
  if (!statOf(file)?.isDirectory()) return isFinderFile(file);
  return listDirectory(file)
    .map((name) => join(path, name))
    .every((inner) => passOver?.has(inner) || (basename(inner) !== ".git" && hasOnlyFinderFiles(top, inner, passOver)));
}
