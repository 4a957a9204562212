import { join } from "node:path";
import { listDirectory, readText, realPath, statOf } from "../base/files.js";

export function entriesMatching(directory: string, name: RegExp): string[] {
  return listDirectory(directory)
    .filter((entry) => name.test(entry))
    .sort()
    .map((entry) => join(directory, entry));
}

/** Of a folder of templates: the only one, or the one called `default`. */
export function soleOrDefault(folder: string): string[] {
  const templates = entriesMatching(folder, /\.(md|markdown|txt)$/i);
  return templates.length === 1 ? templates : entriesMatching(folder, /^default\.md$/i);
}

/** The text is published, so a link must not bring in a file from outside the checkout. */
export function readFirstTemplate(checkout: string, paths: string[]): string | undefined {
  const root = realPath(checkout);
  const file = paths.find((path) => realPath(path).startsWith(`${root}/`) && statOf(realPath(path))?.isFile());
  return file && readText(file)?.replaceAll("\r\n", "\n");
}
