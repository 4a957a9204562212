import { join } from "node:path";
import { findChanges, type LinkedFile } from "../../base/changed-files.js";
import { exists, statOf } from "../../base/files.js";
import { someOf } from "../../base/text.js";
import { withoutUnits } from "./cargo-units.js";
import type { InstallContext } from "./install-context.js";
import { isOwnDirectory } from "./layout.js";
import type { InstallManifest } from "./manifest.js";
import { addToChecksum, hasStoreLinks } from "./store-links.js";

/** The paths at or below the manifest's entries that changed after it was recorded, or are gone. */
export async function changesSince(
  setup: InstallContext,
  manifest: InstallManifest,
  checkout: string,
): Promise<string[]> {
  const { directories, entries, recordedAt, relocation } = manifest;
  const lost = directories.filter((directory) => !isOwnDirectory(checkout, directory));
  if (lost.length > 0) return lost;
  const gone = new Set(entries.filter((entry) => !exists(`${checkout}/${entry}`)));
  // A hard link to a project file changes along with that file. The key covers its content, and it is linked anew.
  const hardLinks = new Set(relocation?.hardLinks.map(([link]) => link));
  const projectInodes = new Set([...hardLinks].map((link) => statOf(join(checkout, link))?.ino));
  const expected = process.platform === "linux" ? relocation?.linkedChecksum : undefined;
  let checksum = 0;
  const addUp = (file: LinkedFile): void => {
    if (!projectInodes.has(file.ino)) checksum = addToChecksum(checksum, file);
  };
  const { paths, complete } = await findChanges(
    {
      top: checkout,
      starts: entries.filter((entry) => !gone.has(entry)),
      since: recordedAt,
      tempDir: setup.gitDir,
      allowLinks: hasStoreLinks(manifest),
      onLinkedFile: expected === undefined ? undefined : addUp,
    },
    setup.project.context,
  );
  if (!complete) return entries;
  const changed = [...gone, ...paths.filter((path) => !hardLinks.has(path))];
  return changed.length === 0 && checksum !== (expected ?? 0) ? directories : changed;
}

/**
 * Throws if the install in `checkout` has changed since its manifest was recorded. For Cargo, the changed units are
 * left out of the manifest that is returned, and it throws only if none remains.
 */
export async function requireUnchanged(
  setup: InstallContext,
  manifest: InstallManifest,
  checkout: string,
): Promise<InstallManifest> {
  const changed = await changesSince(setup, manifest, checkout);
  if (changed.length === 0) return manifest;
  const entries =
    manifest.tool === "cargo" && !changed.includes("target") ? withoutUnits(manifest.entries, changed) : [];
  if (entries.length === 0) throw new Error(`${someOf(changed)} changed after the install`);
  return { ...manifest, entries };
}
