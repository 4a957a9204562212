import { closeSync, lstatSync, openSync, readdirSync, readlinkSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Contents } from "../../model/facts.js";
import { outermost } from "../../base/paths.js";
import { exists, realPath } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import { rebuildableRoot, repositoriesInOutput } from "./rebuildable.js";

function sameBytes(first: string, second: string): boolean {
  const descriptors: number[] = [];
  try {
    for (const path of [first, second]) descriptors.push(openSync(path, "r"));
    const buffers = descriptors.map((fd) => ({ fd, buffer: Buffer.allocUnsafe(1 << 16) }));
    for (;;) {
      const [a, b] = buffers.map(({ fd, buffer }) => buffer.subarray(0, readSync(fd, buffer)));
      if (!a || !b?.equals(a)) return false;
      if (a.length === 0) return true;
    }
  } finally {
    for (const fd of descriptors) closeSync(fd);
  }
}

/** Whether deleting `path` loses nothing because `original` is the same, and is not merely a link to it. */
export function isCopyOf(path: string, original: string, registeredAt = path): boolean {
  try {
    const stat = lstatSync(path);
    if (stat.isSymbolicLink()) return readlinkSync(path) === readlinkSync(original);
    if ([path, registeredAt].includes(realPath(original))) return false;
    if (stat.isDirectory()) {
      const same = (name: string): boolean =>
        isCopyOf(join(path, name), join(original, name), join(registeredAt, name));
      return exists(original) && readdirSync(path).every(same);
    }
    const other = statSync(original);
    return stat.isFile() && other.isFile() && stat.size === other.size && sameBytes(path, original);
  } catch {
    return false;
  }
}

/** The size of some paths and the repositories among them. It follows no link, and stops counting past `limit`. */
export function survey(
  checkout: string,
  paths: readonly string[],
  limit: number,
): { bytes: number; repositories: string[] } {
  const found = { bytes: 0, repositories: [] as string[] };
  // Names are kept as bytes, one to a character, because those deep in a tree need not be UTF-8.
  const raw = (text: string): string => Buffer.from(text).toString("latin1");
  const root = raw(checkout);
  const queue = paths.map(raw);
  for (let path = queue.pop(); path !== undefined && found.bytes <= limit; path = queue.pop()) {
    const file = Buffer.from(`${root}/${path}`, "latin1");
    const stat = lstatSync(file);
    if (!stat.isDirectory()) {
      found.bytes += stat.size;
      continue;
    }
    const names = readdirSync(file, "latin1");
    const isBare = ["HEAD", "objects", "refs"].every((name) => names.includes(name));
    if (names.includes(".git") || (isBare && !path.endsWith("/.git")))
      found.repositories.push(Buffer.from(path, "latin1").toString());
    for (const name of names) queue.push(`${path}/${name}`);
  }
  return found;
}

type Sorted = Pick<Contents, "rebuildable" | "copies" | "unique" | "uniqueBytes" | "repositories">;

/** Sorts the ignored entries of the checkout at `directory` by what deleting them would lose. */
export function sortIgnored(
  project: Project,
  directory: string,
  ignored: readonly string[],
  registeredAt: string,
): Sorted {
  const rebuildable: string[] = [];
  const roots = new Set<string>();
  const rest: string[] = [];
  for (const path of ignored) {
    const root = rebuildableRoot(directory, path, project.config.rebuildable);
    if (root) roots.add(root);
    (root ? rebuildable : rest).push(path);
  }
  const isLink = (root: string): boolean => lstatSync(join(directory, root)).isSymbolicLink();
  const inOutput = [...roots].flatMap((root) => (isLink(root) ? [] : repositoriesInOutput(directory, root)));
  const copies = new Set(
    rest.filter((path) => isCopyOf(join(directory, path), join(project.home, path), join(registeredAt, path))),
  );
  const unique = outermost(rest.filter((path) => !copies.has(path)));
  const { bytes, repositories } = survey(directory, unique, project.config.savedLimit);
  return { rebuildable, copies: [...copies], unique, uniqueBytes: bytes, repositories: [...inOutput, ...repositories] };
}
