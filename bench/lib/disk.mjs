import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The bytes on disk that deleting a directory would free. A file that is also linked from elsewhere counts nothing. */
export function bytesHeldBy(top) {
  const linksSeen = new Map();
  let bytes = 0;
  const queue = [top];
  for (const path of queue) {
    const stat = lstatSync(path);
    linksSeen.set(stat.ino, (linksSeen.get(stat.ino) ?? 0) + 1);
    if (stat.isDirectory() || linksSeen.get(stat.ino) === stat.nlink) bytes += stat.blocks * 512;
    if (stat.isDirectory()) for (const name of readdirSync(path)) queue.push(join(path, name));
  }
  return bytes;
}
