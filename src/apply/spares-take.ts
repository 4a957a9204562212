import { rmSync } from "node:fs";
import { join } from "node:path";
import { hookEnvironment, installsGitHooks } from "../setup/install/package-scripts.js";
import { changesSince, mainTree, type Seal } from "../deps/seal.js";
import { isPlain } from "../deps/survey.js";
import { findDonors, readSeals } from "../inspect/spares.js";
import { progress } from "../base/events.js";
import { exists, listDirectory, statOf } from "../base/files.js";
import { type Changes, readChanges, tidyUp } from "./setup-tidy.js";
import { claimSpare } from "./spares.js";
import { cloneIn, moveIn, proveUntouched, settleIn } from "./spares-move.js";
import { isImmovable, noteImmovable, sealInstall } from "./spares-seal.js";
import { attempt, clearTrees, discard, type Work } from "./spares-site.js";

export type Warmth = "spare" | "clone";

export function currentSeal({ gitDir, recipe }: Work): Seal | undefined {
  return readSeals(gitDir).find((seal) => mainTree(seal.tool) === mainTree(recipe.install.tool));
}

async function runHooks({ recipe, path, run }: Work): Promise<string | undefined> {
  for (const hook of recipe.hooks) {
    const code = await run(hook.command, hookEnvironment(recipe.install, path, hook), hook.directory);
    if (code !== 0) return `${hook.event} exited with ${code}`;
  }
  return undefined;
}

/**
 * Runs the project's own install scripts, for what they do outside the trees. Throws if the result may differ from
 * their first run. `before` is the status, if they could change it.
 */
async function replayHooks(work: Work, seal: Seal, before: Changes | undefined): Promise<void> {
  const { project, recipe, path } = work;
  const failure = await runHooks(work);
  const [touched = []] = before
    ? await Promise.all([changesSince(seal, path, work.gitDir, project.context), tidyUp(work, recipe.install, before)])
    : [];
  if (failure) throw new Error(failure);
  const { trees, outputs, survey } = seal;
  const missing = outputs.find((name) => !exists(join(path, name)));
  let doubt = missing && `do not make ${missing}`;
  if (!doubt && touched.length > 0) {
    // Writing the same again, as a code generator does, is harmless. Adding to their own earlier output is not.
    const resealed = survey && (await sealInstall(work, { trees, outputs, earlier: seal, share: true }));
    if (!survey || resealed?.survey?.weight !== survey.weight) doubt = `change ${touched[0]} each time`;
  }
  if (!doubt) return;
  if (survey) noteImmovable(work, "only the package manager can run their scripts");
  throw new Error(`the project's install scripts ${doubt}`);
}

/** Finishes the trees that `bring` puts in place and proves. On any doubt they are cleared away. */
async function adopt(work: Work, what: string, bring: () => Promise<Seal>): Promise<boolean> {
  const done = await attempt(work, what, async () => {
    // Read meanwhile, and awaited only if the trees prove right.
    const before = work.recipe.hooks.every(installsGitHooks) ? undefined : readChanges(work.place);
    before?.catch(() => {});
    const seal = await settleIn(work, await bring());
    await replayHooks(work, seal, await before);
    return true;
  });
  if (!done) clearTrees(work, currentSeal(work)?.trees ?? []);
  return done === true;
}

/** Keeps the worktree's own earlier install if it is still the right one, and clears it away if not. */
export async function keepOwn(work: Work): Promise<boolean> {
  const seal = currentSeal(work);
  if (!seal) return false;
  if (seal.key === work.recipe.key && seal.path === work.path) {
    return adopt(work, "keep the earlier install", () => proveUntouched(work, seal, work.path));
  }
  clearTrees(work, seal.trees);
  return false;
}

async function takeSpare(work: Work): Promise<boolean> {
  const { project } = work;
  if (statOf(work.path)?.dev !== statOf(project.gitDir)?.dev) return false;
  const claim = claimSpare(project, work.recipe.key);
  if (!claim) return false;
  const { directory, seal } = claim;
  try {
    if (seal && (await adopt(work, "use a spare", () => moveIn(work, seal, directory)))) return true;
  } finally {
    if (listDirectory(directory).some((name) => /^\d+$/.test(name))) discard(project, [directory]);
    else rmSync(directory, { recursive: true, force: true });
  }
  return mayTake(work) && takeSpare(work);
}

async function takeClone(work: Work): Promise<boolean> {
  for (const donor of findDonors(work.project, work.recipe.key, work.path).slice(0, 4)) {
    if (!mayTake(work)) break;
    progress(work.project.context, `Copying dependencies from ${donor.path}`);
    if (await adopt(work, `copy from ${donor.path}`, () => cloneIn(work, donor))) return true;
  }
  return false;
}

/** Fills the worktree from a spare, else from another checkout. Null if neither could be proved right. */
export async function takeWarm(work: Work): Promise<Warmth | null> {
  if (!mayTake(work)) return null;
  if (await takeSpare(work)) return "spare";
  return (await takeClone(work)) ? "clone" : null;
}

export function mayTake(work: Work): boolean {
  return work.recipe.install.tool !== "pip" && isPlain(work.path) && !isImmovable(work);
}
