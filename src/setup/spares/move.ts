import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { timeBoundary } from "../../base/changed-files.js";
import { mapParallel } from "../../base/concurrency.js";
import { copyInto } from "../../base/copy.js";
import { exists, writeAtomically } from "../../base/files.js";
import { addTo } from "../../base/maps.js";
import { requireUnchanged } from "./changes.js";
import { recordUnfinished, trashInBackground } from "./discard.js";
import type { InstallContext } from "./install-context.js";
import { extraFiles } from "./layout.js";
import { type InstallManifest, storeManifest } from "./manifest.js";
import { replacePath } from "./paths.js";

/** Replaces the checkout's path in a file or a link. */
function rewritePathIn(file: string, from: string, to: string): void {
  const stat = fs.lstatSync(file);
  if (stat.isSymbolicLink()) {
    const target = replacePath(fs.readlinkSync(file, "buffer"), from, to);
    fs.unlinkSync(file);
    fs.symlinkSync(target, file);
    return;
  }
  let content = replacePath(fs.readFileSync(file), from, to);
  if (basename(file).startsWith(".pnpm-workspace-state")) {
    // pnpm would take each package.json and patch as changed, since a new checkout's are newer than this time.
    content = Buffer.from(content.toString().replace(/(?<="lastValidatedTimestamp": ?)\d+/, String(Date.now())));
  }
  // A write to a hard link would reach the store and every other checkout, so such a file is replaced.
  if (stat.nlink > 1) writeAtomically(file, content, stat.mode);
  // Truncating to nothing first would make ext4 flush each file to the disk.
  else fs.writeFileSync(file, content, { flag: "r+" });
  if (content.length < stat.size) fs.truncateSync(file, content.length);
  // Cargo decides what is stale by comparing modification times, so they must stay as they were.
  fs.utimesSync(file, stat.atimeMs / 1000, stat.mtimeMs / 1000);
}

/** Corrects an install that has arrived in the worktree for its new path, drops extra files, and records it there. */
export async function relocate(setup: InstallContext, manifest: InstallManifest): Promise<InstallManifest> {
  const at = (name: string): string => join(setup.path, name);
  trashInBackground(setup.project, extraFiles(setup.path, manifest).map(at));
  for (const name of manifest.emptyDirs) fs.mkdirSync(at(name), { recursive: true });
  const relocation = manifest.relocation && { ...manifest.relocation };
  if (relocation) {
    // Some of Cargo's units may have been dropped.
    if (manifest.tool === "cargo")
      relocation.filesToRewrite = relocation.filesToRewrite.filter((name) => exists(at(name)));
    for (const name of relocation.filesToRewrite) rewritePathIn(at(name), manifest.path, setup.path);
    for (const [link, source] of relocation.hardLinks) {
      fs.unlinkSync(at(link));
      fs.linkSync(at(source), at(link));
    }
  }
  const relocated = { ...manifest, path: setup.path, relocation, recordedAt: await timeBoundary(setup.gitDir) };
  storeManifest(setup.gitDir, manifest.tool, relocated);
  return relocated;
}

function prepareDestination(setup: InstallContext, { directories }: InstallManifest): void {
  const taken = directories.find((directory) => exists(join(setup.path, directory)));
  if (taken) throw new Error(`${taken} is already there`);
  recordUnfinished(setup, directories);
  for (const directory of directories) fs.mkdirSync(dirname(join(setup.path, directory)), { recursive: true });
}

/** Renames a claimed spare's directories into the worktree, and checks that they are unchanged. */
export async function moveFromSpare(
  setup: InstallContext,
  manifest: InstallManifest,
  spareDir: string,
): Promise<InstallManifest> {
  prepareDestination(setup, manifest);
  for (const [n, directory] of manifest.directories.entries())
    fs.renameSync(join(spareDir, String(n)), join(setup.path, directory));
  return requireUnchanged(setup, manifest, setup.path);
}

/** Copies another checkout's install, sharing blocks where the file system can. */
export async function copyFromCheckout(setup: InstallContext, source: InstallManifest): Promise<InstallManifest> {
  const { context } = setup.project;
  const { entries } = await requireUnchanged(setup, source, source.path);
  prepareDestination(setup, source);
  const byDirectory = new Map<string, string[]>(source.directories.map((directory) => [directory, []]));
  for (const entry of entries) addTo(byDirectory, dirname(entry), entry);
  const options = { cwd: source.path, context, signal: context.signal };
  let failure: unknown;
  // Every copy must have ended before a failed one is cleared away.
  await mapParallel([...byDirectory], async ([directory, names]) => {
    try {
      const target = join(setup.path, directory);
      fs.mkdirSync(target, { recursive: true });
      if (names.length > 0 && !failure) await copyInto(names, target, options);
    } catch (error) {
      failure ??= error;
    }
  });
  if (failure) throw failure;
  // The source may be in use. If it is still unchanged, it was so throughout the copy.
  return requireUnchanged(setup, { ...source, entries }, source.path);
}
