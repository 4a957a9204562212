import { constants, copyFileSync, renameSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { cargoLayout, withoutUnits } from "../setup/spares/cargo-units.js";
import { detectSetup } from "../setup/install/detect.js";
import { readRecipe } from "../setup/spares/inputs.js";
import { isOwnDirectory, type Layout, layoutOf, mainTree, markTime, type Seal, type Survey } from "../deps/seal.js";
import { areEqual, findTies, type Inventory, isPlain, measure, sharedFiles, takeInventory } from "../deps/survey.js";
import { readNote } from "../inspect/spares.js";
import { newId } from "../base/text.js";
import { DAY } from "../base/units.js";
import { writeDocument } from "../state/stored.js";
import { exists, statOf } from "../base/files.js";
import { holdsTrackedFiles, storeSeal, type Work } from "./spares-site.js";

const TREE = /^(?:.*?\/)??node_modules(?=\/)|^\.yarn\/cache(?=\/)/;
/** Yarn's own cache of the lockfile, which it makes again when it is missing. */
const DISPENSABLE = ".yarn/install-state.gz";

/** The dependency trees among some paths that git does not track. */
export function treesAmong({ recipe, path }: Work, untracked: Iterable<string>): string[] {
  const own = mainTree(recipe.install.tool);
  if (own !== "node_modules") return exists(join(path, own)) ? [own] : [];
  return [...new Set([...untracked].flatMap((name) => TREE.exec(name)?.[0] ?? []))];
}

export function outputsAmong(untracked: readonly string[]): string[] {
  return untracked.filter((name) => !TREE.test(name) && name !== DISPENSABLE);
}

type Refusals = { keys?: Record<string, number> };
const refusalsFile = ({ project }: Work): string => join(project.stateDir, "immovable.json");

/** Whether this install was lately found not to bear moving. Then no start spends time on it, or waits for it. */
export function isImmovable(work: Work): boolean {
  return Date.now() - (readNote<Refusals>(refusalsFile(work))?.keys?.[work.recipe.key] ?? 0) < DAY;
}

export function noteImmovable(work: Work, reason: string): undefined {
  const earlier = Object.entries(readNote<Refusals>(refusalsFile(work))?.keys ?? {}).slice(-20);
  writeDocument(refusalsFile(work), { keys: { ...Object.fromEntries(earlier), [work.recipe.key]: Date.now() } });
  work.note(`These dependencies will not be reused: ${reason}.`);
}

/** Gives a copy of its own to each file that is linked to a store, and returns those linked to the project's files. */
function unshare({ path, recipe }: Work, inventory: Inventory): Survey["twins"] {
  const inside = recipe.sources.filter((name) => !/^(\/|\.\.\/)/.test(name));
  const sources = new Map(inside.map((name) => [statOf(join(path, name))?.ino, name]));
  return sharedFiles(inventory).flatMap((name): Survey["twins"] => {
    const file = join(path, name);
    const { ino, atime, mtime } = statSync(file);
    const source = sources.get(ino);
    if (source) return [[name, source]];
    const copy = `${file}.${newId()}`;
    copyFileSync(file, copy, constants.COPYFILE_FICLONE);
    utimesSync(copy, atime, mtime);
    renameSync(copy, file);
    return [];
  });
}

/** Files that are as they were under an `earlier` seal are not read again. For Cargo it narrows the layout. */
async function survey(work: Work, layout: Layout, earlier: Seal | undefined): Promise<Survey | undefined> {
  const { path } = work;
  const inventory = await takeInventory(path, layout.entries);
  const twins = unshare(work, inventory);
  const since = earlier?.survey ? earlier.sealedAt : 0;
  const known = new Set(earlier?.entries);
  const fresh = await takeInventory(path, earlier ? layout.entries.filter((entry) => !known.has(entry)) : []);
  const unread = [...inventory].filter(([, stat]) => stat.ctimeMs > since).map(([name]) => name);
  const names = new Set([...unread, ...fresh.keys(), ...(earlier?.survey?.rewrites ?? [])]);
  const { rewrites, bound } = await findTies(path, inventory, names);
  if (bound.length === 0) return { rewrites, twins, ...measure(inventory) };
  if (work.recipe.install.tool !== "cargo") return noteImmovable(work, `${bound[0]} is tied to this worktree`);
  layout.entries = withoutUnits(layout.entries, bound);
  const kept = await takeInventory(path, layout.entries);
  return { rewrites: rewrites.filter((name) => kept.has(name)), twins, ...measure(kept) };
}

/** Seals what an install has just made. With `share`, it also finds out whether and how it can move. */
export async function sealInstall(
  work: Work,
  {
    trees,
    outputs,
    earlier,
    share,
  }: { trees: string[]; outputs: string[]; earlier?: Seal | undefined; share: boolean },
): Promise<Seal | undefined> {
  const { path, recipe } = work;
  const { tool } = recipe.install;
  if (trees.some((tree) => !isOwnDirectory(path, tree) || holdsTrackedFiles(work, tree))) {
    return noteImmovable(work, "git tracks files among them");
  }
  const layout = tool === "cargo" ? cargoLayout(path) : layoutOf(path, trees);
  const stray = outputs.find((name) => recipe.hooks.length === 0 || name.startsWith(".pnp."));
  if (share && stray) noteImmovable(work, `the install also made ${stray}`);
  const movable = share && !stray && layout.trees.length > 0 && isPlain(path);
  const found = movable ? await survey(work, layout, earlier) : undefined;
  const seal = {
    tool,
    key: recipe.key,
    path,
    ...layout,
    outputs,
    survey: found,
    sealedAt: await markTime(work.gitDir),
  };
  storeSeal(work.gitDir, tool, seal);
  return seal;
}

/** Seals the main checkout's dependencies if they equal this fresh install, so that later worktrees can clone them. */
export async function vouchForHome(work: Work, seal: Seal): Promise<void> {
  const { project, recipe } = work;
  const { home, context } = project;
  if (!seal.survey || seal.tool === "cargo" || seal.survey.twins.length > 0 || !isPlain(home)) return;
  if (!seal.trees.every((tree) => isOwnDirectory(home, tree))) return;
  if (!seal.entries.every((entry) => exists(join(home, entry)))) return;
  const install = detectSetup(home).find(({ tool }) => tool === seal.tool);
  if (!install || (await readRecipe(install, home, work.files, context)).key !== recipe.key) return;
  const sealedAt = await markTime(work.gitDir);
  const theirs = await takeInventory(home, seal.entries);
  if (sharedFiles(theirs).length > 0) return;
  const fresh = { path: seal.path, inventory: await takeInventory(seal.path, seal.entries), ...seal.survey };
  if (!(await areEqual(fresh, { path: home, inventory: theirs }))) return;
  storeSeal(project.stateDir, seal.tool, {
    ...seal,
    path: home,
    sealedAt,
    survey: { ...seal.survey, ...measure(theirs) },
  });
}
