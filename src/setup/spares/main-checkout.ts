import { readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { timeBoundary } from "../../base/changed-files.js";
import { exists } from "../../base/files.js";
import { detectSetup } from "../install/detect.js";
import { readInstallInputs } from "./inputs.js";
import type { InstallContext } from "./install-context.js";
import type { Inventory } from "./inventory.js";
import { bytesOf, forEachYielding, linkedElsewhere, takeInventory } from "./inventory.js";
import { isOwnDirectory } from "./layout.js";
import type { InstallManifest } from "./manifest.js";
import { storeManifest } from "./manifest.js";
import { isReplaceablePath, replacePath } from "./paths.js";
import { hasStoreLinks } from "./store-links.js";

/** pnpm writes the time of the install into its state files, so the comparison leaves those lines out. */
const DATES = /"?(prunedAt|lastValidatedTimestamp)"?: .*/g;

function contentOf(checkout: string, name: string, stat: Stats): Buffer {
  if (stat.isSymbolicLink()) return Buffer.from(readlinkSync(join(checkout, name)));
  const content = stat.isFile() ? readFileSync(join(checkout, name)) : Buffer.alloc(0);
  return /^node_modules\/\.[^/]+$/.test(name) ? Buffer.from(content.toString().replace(DATES, "")) : content;
}

/** Whether two checkouts hold the same install, byte for byte but for their own paths. */
async function areSameInstall(
  fresh: { path: string; inventory: Inventory; filesToRewrite: readonly string[] },
  other: { path: string; inventory: Inventory },
): Promise<boolean> {
  const filesToRewrite = new Set(fresh.filesToRewrite);
  let equal = fresh.inventory.size === other.inventory.size;
  await forEachYielding(fresh.inventory, ([name, stat]) => {
    if (!equal) return;
    equal = other.inventory.get(name)?.mode === stat.mode;
    if (!equal) return;
    const content = contentOf(fresh.path, name, stat);
    const expected = filesToRewrite.has(name) ? replacePath(content, fresh.path, other.path) : content;
    equal = expected.equals(contentOf(other.path, name, stat));
  });
  return equal;
}

/**
 * Gives the main checkout's dependencies a manifest if they equal this fresh install, so that later worktrees can copy
 * them. coppice did not install them, so nothing else shows that they are unedited.
 */
export async function recordMainCheckout(setup: InstallContext, manifest: InstallManifest): Promise<void> {
  const { project, inputs } = setup;
  const { mainCheckout } = project;
  if (!manifest.relocation || hasStoreLinks(manifest)) return;
  if (manifest.tool === "cargo" || !isReplaceablePath(mainCheckout)) return;
  if (!manifest.directories.every((directory) => isOwnDirectory(mainCheckout, directory))) return;
  if (!manifest.entries.every((entry) => exists(join(mainCheckout, entry)))) return;
  const install = detectSetup(mainCheckout).find(({ tool }) => tool === manifest.tool);
  const theirs =
    install && (await readInstallInputs(install, mainCheckout, setup.files, project, await setup.variables()));
  if (theirs?.key !== inputs.key) return;
  // The time is taken before the comparison, so that a change made during it is noticed later.
  const recordedAt = await timeBoundary(setup.gitDir);
  const existing = await takeInventory(mainCheckout, manifest.entries);
  if (linkedElsewhere(existing).length > 0) return;
  const fresh = {
    path: manifest.path,
    inventory: await takeInventory(manifest.path, manifest.entries),
    ...manifest.relocation,
  };
  if (!(await areSameInstall(fresh, { path: mainCheckout, inventory: existing }))) return;
  storeManifest(project.stateDir, manifest.tool, {
    ...manifest,
    path: mainCheckout,
    recordedAt,
    relocation: { ...manifest.relocation, bytes: bytesOf(existing) },
  });
}
