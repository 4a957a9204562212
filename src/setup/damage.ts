import { rm } from "node:fs/promises";
import { join } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { listDirectory } from "../base/files.js";
import { metadataDirectories } from "../git/links.js";
import type { Project } from "../repo/project.js";
import type { DamagedFile, Format } from "../repo/stored.js";
import { damagedAmong } from "../repo/stored.js";
import { CHECKOUT_NOTE_FORMAT } from "./spares/checkout-note.js";
import { MANIFEST_FORMAT, MANIFEST_LIST_FORMAT, manifestsFile } from "./spares/manifest.js";
import { checkoutNoteFile, LABEL_FORMAT, labelFile, spareManifestFile, sparesDir } from "./spares/store.js";
import { UNMOVABLE_FORMAT, unmovableFile } from "./spares/unmovable.js";

/** A file from a newer release is not damaged, and setup works without it, so it is passed over. */
function damagedUnlessNewer<T>(format: Format<T>, paths: readonly string[]): DamagedFile[] {
  return paths.flatMap((path) => {
    try {
      return damagedAmong(format, [path]);
    } catch (error) {
      if (error instanceof CoppiceError && error.code === "newer-format") return [];
      throw error;
    }
  });
}

/** The damaged files among those that describe installs and spares. Deleting one costs at most an install. */
export function damagedSetupFiles(project: Project): DamagedFile[] {
  const metadataDirs = [project.stateDir, ...metadataDirectories(project)];
  const spares = listDirectory(sparesDir(project)).map((id) => join(sparesDir(project), id));
  return [
    ...damagedUnlessNewer(MANIFEST_LIST_FORMAT, metadataDirs.map(manifestsFile)),
    ...damagedUnlessNewer(LABEL_FORMAT, spares.map(labelFile)),
    ...damagedUnlessNewer(MANIFEST_FORMAT, spares.map(spareManifestFile)),
    ...damagedUnlessNewer(CHECKOUT_NOTE_FORMAT, [...metadataDirs, ...spares].map(checkoutNoteFile)),
    ...damagedUnlessNewer(UNMOVABLE_FORMAT, [unmovableFile(project)]),
  ].map((file) => ({
    ...file,
    remedy: "Delete it, which costs at most an install.",
    fix: () => rm(file.path, { force: true }),
  }));
}
