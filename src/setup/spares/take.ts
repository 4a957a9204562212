import { rmSync } from "node:fs";
import { join } from "node:path";
import { progress } from "../../base/events.js";
import { exists, listDirectory, statOf } from "../../base/files.js";
import { isConfined } from "../../git/confined-mark.js";
import { metadataDirectories } from "../../git/links.js";
import type { Project } from "../../repo/project.js";
import { bestEffort } from "../context.js";
import { packageScriptOptions } from "../install/package-scripts.js";
import type { FileStatuses } from "../install/status.js";
import { readStatuses } from "../install/status.js";
import { tidyUp } from "../install/tidy.js";
import { changesSince, requireUnchanged } from "./changes.js";
import { discardInstall, trashInBackground } from "./discard.js";
import type { InstallContext } from "./install-context.js";
import { changedBin, currentManifest } from "./install-context.js";
import { type InstallManifest, manifestsFile, readInstallManifests } from "./manifest.js";
import { copyFromCheckout, moveFromSpare, relocate } from "./move.js";
import { claimSpare } from "./store.js";
import { hasStoreLinks, linksFromStore } from "./store-links.js";
import { isReusable, markUnmovable } from "./unmovable.js";

/**
 * The installs with this key that are worth copying: the main checkout's, and those of the last 12 worktrees set up.
 * A copy of one that is linked to a store would take longer than linking it again, and many times the space.
 */
function findCopySources(project: Project, key: string, except: string): InstallManifest[] {
  const recent = metadataDirectories(project)
    .filter((directory) => !isConfined(directory))
    .map((directory) => ({ directory, at: statOf(manifestsFile(directory))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .slice(0, 12);
  return [project.stateDir, ...recent.map(({ directory }) => directory)]
    .flatMap(readInstallManifests)
    .filter(
      (manifest) => manifest.key === key && manifest.relocation && manifest.path !== except && !hasStoreLinks(manifest),
    );
}

export type WarmSource = "spare" | "clone";

async function runScripts({ inputs, path, run }: InstallContext): Promise<string | undefined> {
  for (const script of inputs.scripts) {
    const code = await run(script.command, packageScriptOptions(inputs.install, path, script));
    if (code !== 0) return `${script.event} exited with ${code}`;
  }
  return undefined;
}

/**
 * Runs the project's own install scripts, whose output never comes with the dependencies. Throws if the result may
 * differ from a fresh install. `before` is undefined if the scripts cannot change any file.
 */
async function rerunScripts(
  setup: InstallContext,
  manifest: InstallManifest,
  before: FileStatuses | undefined,
): Promise<void> {
  const { inputs, path } = setup;
  const failure = await runScripts(setup);
  if (failure) throw new Error(failure);
  if (!before) return;
  const [touched] = await Promise.all([changesSince(setup, manifest, path), tidyUp(setup, inputs.install, before)]);
  const missing = manifest.outputs.find((name) => !exists(join(path, name)));
  const changed = touched[0] ?? changedBin(setup);
  if (!missing && !changed) return;
  markUnmovable(setup, "only the package manager can run their scripts");
  throw new Error(`the project's install scripts ${missing ? `do not make ${missing}` : `change ${changed}`}`);
}

/**
 * Calls `bring` to put an install in place, corrects it for this worktree, and runs the project's install scripts. If
 * any of that fails, the install is discarded and the result is false.
 */
async function finishOrDiscard(
  setup: InstallContext,
  what: string,
  bring: () => Promise<InstallManifest>,
): Promise<boolean> {
  const done = await bestEffort(setup, what, async () => {
    // `git status` runs while the install is brought in. If that fails, nothing awaits it, hence the empty catch.
    const before = setup.inputs.generates ? readStatuses(setup.place) : undefined;
    before?.catch(() => {});
    const manifest = await relocate(setup, await bring());
    await rerunScripts(setup, manifest, await before);
    return true;
  });
  if (!done) discardInstall(setup, currentManifest(setup)?.directories ?? []);
  return done === true;
}

/** Keeps the worktree's own earlier install if it is still the right one, and clears it away if not. */
export async function keepEarlierInstall(setup: InstallContext): Promise<boolean> {
  const manifest = currentManifest(setup);
  if (!manifest) return false;
  // Only an install that was prepared for reuse is known to hold nothing that the scripts made for another commit.
  const isClean = !setup.inputs.generates || manifest.relocation || manifest.pendingSurvey;
  if (manifest.key === setup.inputs.key && manifest.path === setup.path && isClean) {
    return finishOrDiscard(setup, "keep the earlier install", () => requireUnchanged(setup, manifest, setup.path));
  }
  discardInstall(setup, manifest.directories);
  return false;
}

async function takeSpare(setup: InstallContext): Promise<boolean> {
  const { project } = setup;
  if (statOf(setup.path)?.dev !== statOf(project.gitDir)?.dev) return false;
  const claim = claimSpare(project, setup.inputs.key);
  if (!claim) return false;
  const { directory, manifest } = claim;
  try {
    if (manifest && (await finishOrDiscard(setup, "use a spare", () => moveFromSpare(setup, manifest, directory))))
      return true;
  } finally {
    if (listDirectory(directory).some((name) => /^\d+$/.test(name))) trashInBackground(project, [directory]);
    else rmSync(directory, { recursive: true, force: true });
  }
  return isReusable(setup) && takeSpare(setup);
}

async function takeCopy(setup: InstallContext): Promise<boolean> {
  for (const source of findCopySources(setup.project, setup.inputs.key, setup.path).slice(0, 4)) {
    if (!isReusable(setup)) break;
    progress(setup.project.context, `Copying dependencies from ${source.path}`);
    if (await finishOrDiscard(setup, `copy from ${source.path}`, () => copyFromCheckout(setup, source))) return true;
  }
  return false;
}

/** Takes a spare, or else copies from another checkout. Null if neither gave an install that passes the checks. */
export async function takeWarm(setup: InstallContext): Promise<WarmSource | null> {
  if (!isReusable(setup)) return null;
  if (await takeSpare(setup)) return "spare";
  return !linksFromStore(setup.inputs.install.tool) && (await takeCopy(setup)) ? "clone" : null;
}
