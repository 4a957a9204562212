// Gets one ecosystem's dependencies into a worktree by the quickest way that gives the same files as a fresh install.
//
// 1. Hash the install's inputs into a key (inputs.ts). Dependencies are only ever reused under the same key. An install
//    that has no key, such as one without a lockfile, simply runs.
// 2. Keep the worktree's own earlier install if it is still right, so that repeating setup costs little.
// 3. Else take a spare, which is only a rename, or else copy from another checkout (take.ts). Either is checked for
//    changes since its install, corrected for its new path, and given a run of the project's own install scripts.
//    If any of that fails, it is discarded.
// 4. Else run the package manager (run-install.ts). When several worktrees need the same install at once, one runs it
//    and the others copy the result (share-install.ts). Nothing is copied for pnpm and bun (store-links.ts).
// 5. Record what the package manager made in a manifest (manifest.ts), without what the project's own scripts added
//    (script-output.ts). That lets other worktrees copy it, and makes it a spare when its worktree is removed
//    (store.ts).

import { join } from "node:path";
import { exists } from "../../base/files.js";
import type { SetupContext } from "../context.js";
import { bestEffort } from "../context.js";
import { currentManifest, readInstallContext } from "./install-context.js";
import { installDirectory } from "./layout.js";
import type { InstallManifest } from "./manifest.js";
import type { InstallPlan } from "./run-install.js";
import { installAndRecord } from "./run-install.js";
import { installOnce } from "./share-install.js";
import { linksFromStore } from "./store-links.js";
import { keepEarlierInstall, takeWarm, type WarmSource } from "./take.js";
import { isReusable } from "./unmovable.js";

export interface InstallResult {
  warm: WarmSource | null;
  problem?: string | undefined;
}

/** Takes the steps above for one install. A package manager that fails is a `problem` in the result. */
export async function ensureDependencies(setup: SetupContext, plan: InstallPlan): Promise<InstallResult> {
  const { tool } = plan.install;
  const reuse = await readInstallContext(setup, plan.install);
  const result: InstallResult = { warm: null };
  const install = async (earlier?: InstallManifest): Promise<InstallResult> => {
    if (plan.ownCommand !== null) result.problem = await installAndRecord(setup, plan, reuse, earlier);
    return result;
  };
  if (!reuse) return install();

  // Reused dependencies are not the end for Cargo, which still has the project's code to build, or for an install
  // command of the project's own, which always runs.
  const finish = async (): Promise<InstallResult> =>
    tool === "cargo" || plan.ownCommand ? install(currentManifest(reuse)) : result;
  const take = async (): Promise<boolean> => {
    const warm = await bestEffort(reuse, "use warm dependencies", () => takeWarm(reuse));
    result.warm = warm ?? null;
    return result.warm !== null;
  };
  // Cargo itself knows what is stale in a `target` that it has used, so a finished one is left to it.
  if ((tool !== "cargo" || !currentManifest(reuse)?.key) && (await keepEarlierInstall(reuse))) return finish();
  if (!plan.takeWarm || exists(join(setup.path, installDirectory(tool))) || !isReusable(reuse)) return install();
  if (await take()) return finish();
  if (linksFromStore(tool)) return install();
  if (plan.ownCommand === null || (await installOnce(reuse, { install, copy: take })) === "installed") return result;
  return result.warm ? finish() : install();
}
