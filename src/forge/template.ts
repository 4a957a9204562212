import { join } from "node:path";
import { listDirectory, readText, realPath, statOf } from "../base/files.js";

function named(directory: string, name: RegExp): string[] {
  return listDirectory(directory)
    .filter((entry) => name.test(entry))
    .sort()
    .map((entry) => join(directory, entry));
}

/**
 * The text that GitHub would put in a new pull request. Of a `PULL_REQUEST_TEMPLATE` folder it takes the only template,
 * or the one called `default`.
 */
export function pullRequestTemplate(checkout: string): string | undefined {
  const root = realPath(checkout);
  // The text is published, so a link must not bring in a file from outside the checkout.
  const isOwnFile = (path: string): boolean =>
    realPath(path).startsWith(`${root}/`) && statOf(realPath(path))?.isFile() === true;
  const places = [...named(root, /^\.github$/i), root, ...named(root, /^docs$/i)];
  const candidates = places.flatMap((place) => named(place, /^pull[_-]request[_-]template(\.(md|markdown|txt))?$/i));
  const inFolders = candidates.flatMap((folder) => {
    const templates = named(folder, /\.(md|markdown|txt)$/i);
    return templates.length === 1 ? templates : named(folder, /^default\.md$/i);
  });
  const file = [...candidates, ...inFolders].find(isOwnFile);
  return file && readText(file)?.replaceAll("\r\n", "\n");
}
