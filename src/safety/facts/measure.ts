import { lstatSync, readdirSync } from "node:fs";

/** The size of some paths and the repositories among them. It follows no link, and stops counting past `limit`. */
export function sizeAndRepositories(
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
