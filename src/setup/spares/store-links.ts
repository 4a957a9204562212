// pnpm and bun make each file a hard link to their store, or a clone of it, so their installs take little time and
// almost no space. Setup leaves those links as they are.

import type { LinkedFile } from "../../base/changed-files.js";
import type { Tool } from "../install/install.js";
import type { InstallManifest } from "./manifest.js";

export const linksFromStore = (tool: Tool): boolean => tool === "pnpm" || tool === "bun";

/** Whether the install's files may have hard links elsewhere. Yarn makes them too, with `nmMode: hardlinks-global`. */
export function hasStoreLinks({ tool, relocation }: InstallManifest): boolean {
  return linksFromStore(tool) || relocation?.linkedChecksum !== undefined;
}

/** Adds a file's inode, size and modification time to a checksum. The order of the files does not matter. */
export function addToChecksum(checksum: number, { ino, size, mtimeMs }: LinkedFile): number {
  const mix = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1);
  return (checksum + mix(mix(mix(0, ino), size), Math.floor(mtimeMs / 1000))) >>> 0;
}
