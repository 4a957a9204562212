import { isConfined } from "../../git/confined-mark.js";
import type { GitPlace } from "../../git/git.js";
import { git, splitRecords } from "../../git/git.js";
import type { SetupContext } from "../context.js";
import { bestEffort } from "../context.js";
import { describeBins } from "../install/bins.js";
import type { Install } from "../install/install.js";
import type { InstallInputs } from "./inputs.js";
import { isRepeatable, readInstallInputs } from "./inputs.js";
import { installDirectory } from "./layout.js";
import type { InstallManifest } from "./manifest.js";
import { readInstallManifests } from "./manifest.js";

/** A worktree that is being set up, with the inputs of one install that can be reused. */
export interface InstallContext extends SetupContext {
  inputs: InstallInputs;
  /** The files that git tracks in the worktree. */
  files: readonly string[];
  /** What an earlier install here made outside its directories. A second install does not show these as new. */
  earlierOutputs: readonly string[];
}

async function trackedFiles(place: GitPlace): Promise<string[]> {
  return splitRecords(await git(place, ["ls-files", "-z"]), "\0");
}

export function holdsTrackedFiles({ files }: InstallContext, directory: string): boolean {
  return files.some((name) => name.startsWith(directory) && name[directory.length] === "/");
}

/**
 * A command of the project's own that has been built or made executable since the inputs were read. The package manager
 * links such a file between the scripts, in an order of its own, which setup cannot repeat.
 */
export function changedBin({ path, inputs }: InstallContext): string | undefined {
  const now = describeBins(path, inputs.binFiles);
  return inputs.binFiles.find((_, n) => now[n] !== inputs.bins[n]);
}

/** Undefined if the install has no key, so that it can neither be reused nor reuse another. */
export async function readInstallContext(setup: SetupContext, install: Install): Promise<InstallContext | undefined> {
  // The key takes the package manager's version, and asking for that in a checkout can run files of it.
  if (!isRepeatable(install) || isConfined(setup.gitDir)) return undefined;
  return bestEffort(setup, "use warm dependencies", async () => {
    const files = await trackedFiles(setup.place);
    const inputs = await readInstallInputs(install, setup.path, files, setup.project, await setup.variables());
    const earlierOutputs = readInstallManifests(setup.gitDir).flatMap((manifest) => manifest.outputs);
    return { ...setup, inputs, files, earlierOutputs };
  });
}

/** The manifest of what this worktree has installed for the same ecosystem, under any key. */
export function currentManifest({ gitDir, inputs }: InstallContext): InstallManifest | undefined {
  return readInstallManifests(gitDir).find(
    (manifest) => installDirectory(manifest.tool) === installDirectory(inputs.install.tool),
  );
}
