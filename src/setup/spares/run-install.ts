import { progress } from "../../base/events.js";
import type { SetupContext } from "../context.js";
import { bestEffort } from "../context.js";
import type { Install } from "../install/install.js";
import { readStatuses, untrackedIn } from "../install/status.js";
import { tidyUp } from "../install/tidy.js";
import { recordUnfinished } from "./discard.js";
import type { InstallContext } from "./install-context.js";
import { changedBin, readInstallContext } from "./install-context.js";
import { installDirectory } from "./layout.js";
import { recordMainCheckout } from "./main-checkout.js";
import type { InstallManifest } from "./manifest.js";
import { dependencyDirsAmong, outputsAmong, recordInstall } from "./record-install.js";
import { watchScripts } from "./script-output.js";
import { isReusable } from "./unmovable.js";

export interface InstallPlan {
  install: Install;
  /**
   * The install command in the project's own `setup`, which runs in place of the detected one. Null if that `setup`
   * does not begin with this install: then dependencies are reused if possible, but never installed. Undefined if the
   * project has no `setup`.
   */
  ownCommand?: string | null | undefined;
  /** Whether the result may serve other worktrees. */
  share: boolean;
  /** Whether a spare or a copy may be used. */
  takeWarm: boolean;
}

/**
 * Runs the package manager, and returns the problem if it fails. The result gets a manifest only if the worktree had no
 * dependencies before, or had those of `earlier`: files of unknown origin must never be handed on. `reuse` is undefined
 * for an install that has no key.
 */
export async function installAndRecord(
  setup: SetupContext,
  plan: InstallPlan,
  reuse?: InstallContext,
  earlier?: InstallManifest,
): Promise<string | undefined> {
  const { project } = setup;
  const share = plan.share && reuse !== undefined && isReusable(reuse);
  const { install } = plan;
  const command = plan.ownCommand ?? install.command;
  const before = await readStatuses(setup.place);
  const isFresh = reuse !== undefined && dependencyDirsAmong(reuse, untrackedIn(setup.path, before)).length === 0;
  if (isFresh && !earlier) recordUnfinished(reuse, [installDirectory(install.tool)]);

  // On top of reused dependencies, the scripts have already run once, just after `earlier` was recorded.
  const watch = share && isFresh && reuse.inputs.generates ? watchScripts(reuse) : undefined;
  // The file system's clock can lag behind this one by a few milliseconds.
  const startedAt = Date.now() - 20;
  progress(project.context, `Running ${command}`);
  const code = await setup.run(command, { env: { ...install.env, ...watch?.env } });
  const after = plan.ownCommand ? await readStatuses(setup.place) : await tidyUp(setup, install, before);
  if (code !== 0) return `${command} exited with ${code}`;
  if (!reuse || !(isFresh || earlier)) return undefined;

  await bestEffort(reuse, "record the install", async () => {
    // A command of the project's own may have updated the lockfile.
    const keyNow = async (): Promise<string | undefined> => (await readInstallContext(setup, install))?.inputs.key;
    if (plan.ownCommand && !changedBin(reuse) && (await keyNow()) !== reuse.inputs.key) return;
    const untracked = untrackedIn(setup.path, after);
    const made = untracked.filter((name) => !before.has(name) || reuse.earlierOutputs.includes(name));
    const outputs = earlier?.outputs ?? (installDirectory(install.tool) === "node_modules" ? outputsAmong(made) : []);
    const manifest = await recordInstall(reuse, {
      directories: dependencyDirsAmong(reuse, untracked),
      outputs,
      earlier,
      share,
      startedAt,
      scriptsBeganAt: watch ? watch.beganAt() : earlier?.recordedAt,
    });
    if (manifest && isFresh) await recordMainCheckout(reuse, manifest);
  });
  return undefined;
}
