import { join } from "node:path";
import { statOf } from "../../base/files.js";
import { withoutUnits } from "./cargo-units.js";
import { bytesOf, type Inventory, linkedElsewhere, takeInventory } from "./inventory.js";
import type { InstallManifest, Relocation, Survey } from "./manifest.js";
import { findPathUses } from "./paths.js";
import { addToChecksum } from "./store-links.js";

/** Sorts the hard links into those to the project's own files, and those to a package manager's store. */
function describeLinks(
  checkout: string,
  inventory: Inventory,
  localFiles: readonly string[],
): Pick<Relocation, "hardLinks" | "linkedChecksum"> {
  const sources = new Map(localFiles.map((name) => [statOf(join(checkout, name))?.ino, name]));
  const hardLinks: Relocation["hardLinks"] = [];
  let linkedChecksum = 0;
  for (const [name, stat] of inventory) {
    if (!stat.isFile() || stat.nlink === 1) continue;
    const source = sources.get(stat.ino);
    if (source) hardLinks.push([name, source]);
    else linkedChecksum = addToChecksum(linkedChecksum, stat);
  }
  return linkedElsewhere(inventory).length > hardLinks.length ? { hardLinks, linkedChecksum } : { hardLinks };
}

/**
 * Finds out what must be corrected when an install moves, and returns its manifest with that `relocation`. If a file
 * works only where it is, the result is that file's path; for Cargo, such units are left out instead. Files that are
 * unchanged since `earlier` are not read again.
 */
export async function surveyInstall(
  manifest: InstallManifest,
  { startedAt, localFiles }: Survey,
  earlier?: InstallManifest,
): Promise<InstallManifest | string> {
  const { path, tool } = manifest;
  let { entries } = manifest;
  let inventory = await takeInventory(path, entries);
  const since = earlier?.relocation ? earlier.recordedAt : 0;
  const known = new Set(earlier?.entries);
  const added = await takeInventory(path, earlier ? entries.filter((entry) => !known.has(entry)) : []);
  // A file from the store was written before this worktree's install began, so it cannot hold the worktree's path.
  const written = [...inventory].filter(
    ([, stat]) => stat.ctimeMs > since && (earlier || !stat.isFile() || stat.mtimeMs >= startedAt),
  );
  const names = [...written.map(([name]) => name), ...added.keys(), ...(earlier?.relocation?.filesToRewrite ?? [])];
  const { filesToRewrite, unmovable } = await findPathUses(path, inventory, new Set(names));
  if (unmovable[0] !== undefined) {
    if (tool !== "cargo") return unmovable[0];
    entries = withoutUnits(entries, unmovable);
    inventory = await takeInventory(path, entries);
  }
  const relocation = {
    filesToRewrite: filesToRewrite.filter((name) => inventory.has(name)),
    ...describeLinks(path, inventory, localFiles),
    bytes: bytesOf(inventory),
  };
  return { ...manifest, entries, relocation, pendingSurvey: undefined };
}
