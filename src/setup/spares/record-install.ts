import { join } from "node:path";
import { timeBoundary } from "../../base/changed-files.js";
import { exists } from "../../base/files.js";
import { cargoLayout } from "./cargo-units.js";
import type { InstallContext } from "./install-context.js";
import { changedBin, holdsTrackedFiles } from "./install-context.js";
import { installDirectory, isOwnDirectory, layoutOf } from "./layout.js";
import { type InstallManifest, storeManifest } from "./manifest.js";
import { isReplaceablePath } from "./paths.js";
import { withoutScriptOutput } from "./script-output.js";
import { surveyInstall } from "./survey.js";
import { markUnmovable } from "./unmovable.js";

interface FinishedInstall extends Pick<InstallManifest, "directories" | "outputs"> {
  /** The manifest of the dependencies that this install ran on top of. */
  earlier?: InstallManifest | undefined;
  /** Whether other worktrees may use the result. */
  share: boolean;
  startedAt: number;
  /** When the first of the project's own scripts began, if that was seen. */
  scriptsBeganAt: number | undefined;
}

const DEPENDENCY_DIR = /^(?:.*?\/)??node_modules(?=\/)|^\.yarn\/cache(?=\/)/;
/** Yarn's own cache of the lockfile, which it makes again when it is missing. */
const DISPENSABLE = ".yarn/install-state.gz";

/** The dependency directories that hold any of the untracked paths. */
export function dependencyDirsAmong({ inputs, path }: InstallContext, untracked: Iterable<string>): string[] {
  const own = installDirectory(inputs.install.tool);
  if (own !== "node_modules") return exists(join(path, own)) ? [own] : [];
  return [...new Set([...untracked].flatMap((name) => DEPENDENCY_DIR.exec(name)?.[0] ?? []))];
}

/** Those of the untracked paths that lie outside the dependency directories. */
export function outputsAmong(untracked: readonly string[]): string[] {
  return untracked.filter((name) => !DEPENDENCY_DIR.test(name) && name !== DISPENSABLE);
}

/** The manifest with which another worktree can use the install, or else the reason why none can. */
async function prepareForReuse(
  setup: InstallContext,
  whole: InstallManifest,
  { earlier, startedAt, scriptsBeganAt }: FinishedInstall,
): Promise<InstallManifest | string> {
  const { inputs } = setup;
  // Only the project's own scripts run again in the next worktree, and they do not make Yarn's Plug'n'Play files.
  const unrepeatable = whole.outputs.find((name) => inputs.scripts.length === 0 || name.startsWith(".pnp."));
  if (unrepeatable) return `the install also made ${unrepeatable}`;
  const bin = changedBin(setup);
  if (bin) return `only the package manager can link ${bin}`;
  let manifest = whole;
  if (inputs.generates) {
    if (scriptsBeganAt === undefined) return "what the project's install scripts wrote cannot be told from the rest";
    const layout = await withoutScriptOutput(setup, whole, scriptsBeganAt);
    if (typeof layout === "string") return `the project's install scripts change ${layout}`;
    manifest = { ...manifest, ...layout };
  }
  const survey = { startedAt, localFiles: inputs.localFiles.filter((name) => !/^(\/|\.\.\/)/.test(name)) };
  // bun links a file in about the time that it takes to look at one, so its survey waits until a spare is made.
  if (manifest.tool === "bun") return { ...manifest, pendingSurvey: survey };
  const surveyed = await surveyInstall(manifest, survey, earlier);
  return typeof surveyed === "string" ? `${surveyed} depends on this worktree's path` : surveyed;
}

/**
 * Stores the manifest of an install that has just ended. With `share`, it also finds out whether and how it can move.
 */
export async function recordInstall(
  setup: InstallContext,
  finished: FinishedInstall,
): Promise<InstallManifest | undefined> {
  const { path, inputs } = setup;
  const { directories, outputs, share } = finished;
  const { tool } = inputs.install;
  if (directories.some((directory) => !isOwnDirectory(path, directory) || holdsTrackedFiles(setup, directory))) {
    return markUnmovable(setup, "git tracks files among them");
  }
  const layout = tool === "cargo" ? cargoLayout(path) : layoutOf(path, directories);
  const whole = { tool, key: inputs.key, path, ...layout, outputs, recordedAt: await timeBoundary(setup.gitDir) };
  const movable = share && layout.directories.length > 0 && isReplaceablePath(path);
  const prepared = movable ? await prepareForReuse(setup, whole, finished) : whole;
  if (typeof prepared === "string") markUnmovable(setup, prepared);
  const manifest = typeof prepared === "string" ? whole : prepared;
  storeManifest(setup.gitDir, tool, manifest);
  return manifest;
}
