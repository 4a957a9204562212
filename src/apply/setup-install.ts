import { join } from "node:path";
import type { Install } from "../setup/install/detect.js";
import { withOwnFiles } from "../setup/install/own-command.js";
import { isRepeatable, readRecipe } from "../setup/spares/inputs.js";
import { mainTree, type Seal } from "../deps/seal.js";
import { readSeals } from "../inspect/spares.js";
import { progress } from "../base/events.js";
import { exists } from "../base/files.js";
import { readChanges, tidyUp, untrackedIn } from "./setup-tidy.js";
import { outputsAmong, sealInstall, treesAmong, vouchForHome } from "./spares-seal.js";
import { announceTrees, attempt, type Site, trackedFiles, type Work } from "./spares-site.js";
import { currentSeal, keepOwn, mayTake, takeWarm, type Warmth } from "./spares-take.js";
import { takeTurns } from "../setup/spares/share-install.js";

export interface InstallPlan {
  install: Install;
  /** The project's own command for it, which always runs. Null if its setup does something else. */
  explicit?: string | null | undefined;
  /** Whether the result may serve other worktrees. */
  share: boolean;
  /** Whether ready dependencies may be taken. */
  take: boolean;
}

export interface InstallResult {
  warm: Warmth | null;
  problem?: string | undefined;
}

async function prepare(site: Site, install: Install): Promise<Work | undefined> {
  if (!isRepeatable(install)) return undefined;
  return attempt(site, "use warm dependencies", async () => {
    const files = await trackedFiles(site.place);
    const recipe = await readRecipe(install, site.path, files, site.project.context);
    const earlierOutputs = readSeals(site.gitDir).flatMap((seal) => seal.outputs);
    return { ...site, recipe, files, earlierOutputs };
  });
}

/** Runs the package manager, and seals what it makes unless that lies on top of something unknown. */
async function runInstall(site: Site, plan: InstallPlan, work?: Work, earlier?: Seal): Promise<string | undefined> {
  const { project } = site;
  const share = plan.share && work !== undefined && mayTake(work);
  const install = share ? withOwnFiles(plan.install) : plan.install;
  const command = plan.explicit ?? install.command;
  const before = await readChanges(site.place);
  const isFresh = work !== undefined && treesAmong(work, untrackedIn(site.path, before)).length === 0;
  if (isFresh && !earlier) announceTrees(work, [mainTree(install.tool)]);

  progress(project.context, `Running ${plan.explicit ?? plan.install.command}`);
  const code = await site.run(command, install.env);
  const after = plan.explicit ? await readChanges(site.place) : await tidyUp(site, install, before);
  if (code !== 0) return `${plan.explicit ?? plan.install.command} exited with ${code}`;
  if (!work || !(isFresh || earlier)) return undefined;

  await attempt(work, "record the install", async () => {
    // A command of the project's own may have updated the lockfile.
    if (plan.explicit && (await prepare(site, install))?.recipe.key !== work.recipe.key) return;
    const untracked = untrackedIn(site.path, after);
    const made = untracked.filter((name) => !before.has(name) || work.earlierOutputs.includes(name));
    const outputs = earlier?.outputs ?? (mainTree(install.tool) === "node_modules" ? outputsAmong(made) : []);
    const seal = await sealInstall(work, { trees: treesAmong(work, untracked), outputs, earlier, share });
    if (seal && isFresh) await vouchForHome(work, seal);
  });
  return undefined;
}

/** Gets one ecosystem's dependencies into the worktree, by the quickest way that is sure to be right. */
export async function provide(site: Site, plan: InstallPlan): Promise<InstallResult> {
  const { tool } = plan.install;
  const work = await prepare(site, plan.install);
  const result: InstallResult = { warm: null };
  const install = async (earlier?: Seal): Promise<InstallResult> => {
    if (plan.explicit !== null) result.problem = await runInstall(site, plan, work, earlier);
    return result;
  };
  if (!work) return install();

  // Cargo knows what is stale in a target that it has used, and always has the project's own code to build.
  const finish = async (): Promise<InstallResult> =>
    tool === "cargo" || plan.explicit ? install(currentSeal(work)) : result;
  const take = async (): Promise<boolean> => {
    const warm = await attempt(work, "use warm dependencies", () => takeWarm(work));
    result.warm = warm ?? null;
    return result.warm !== null;
  };
  if ((tool !== "cargo" || !currentSeal(work)?.key) && (await keepOwn(work))) return finish();
  if (!plan.take || exists(join(site.path, mainTree(tool))) || !mayTake(work)) return install();
  if (await take()) return finish();
  if (plan.explicit === null || (await takeTurns(work, { install, copy: take })) === "installed") return result;
  return result.warm ? finish() : install();
}
