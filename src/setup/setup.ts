// Makes a new worktree ready to work in. Every step can be repeated, so the next start completes one that was killed.
//
// 1. Stop if the code may come from a fork: it must not see the included files, and setup would run it.
// 2. Copy the included files, such as `.env`. They come first because setup may read them, and only once, so that a
//    file which the user has deleted does not come back. Those that another tool's script may link or copy itself
//    wait until after it (script-files.ts). A copied `.env` gets the worktree's values of `[env]` (env-copies.ts).
// 3. Check out the submodules, since an install may depend on their files.
// 4. Run the project's `setup`, or else one install for each ecosystem that is detected (run-setup.ts). Where an
//    earlier install is known to give the same result, its dependencies are reused (spares/spares.ts).
// 5. Take the worktree's path out of the hooks that all worktrees share, where an installer may have put it.
// 6. Record how setup ended and what it worked from (state.ts). A failure is only a warning, since the worktree can
//    still be worked in.

import { rmSync } from "node:fs";
import { progress, warn } from "../base/events.js";
import { shellWord } from "../base/text.js";
import { stopNpmSearch } from "../exec/isolation/upward-search.js";
import { portOf } from "../exec/ports.js";
import { logOf } from "../exec/run-code.js";
import type { Target } from "../exec/target.js";
import { mayRun } from "../exec/trust.js";
import { isConfined } from "../git/confined-mark.js";
import { setupScript } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import { assumedRecord, updateRecord } from "../repo/worktree-record.js";
import { releaseSharedHooks, rememberHooks } from "../safety/shared-hooks.js";
import { copyIncluded } from "./copy-included.js";
import { updateEnvCopies } from "./env-copies.js";
import { findIncluded } from "./include.js";
import { keepingDependencyEdits } from "./install/keep-edits.js";
import type { SetupReport } from "./run-setup.js";
import { runSetup } from "./run-setup.js";
import { leftToScript, removeCopies } from "./script-files.js";
import { recordSetupBegun, recordSetupEnded } from "./state.js";
import { fillSubmodules } from "./submodules.js";

export interface SetUpWorktreeOptions {
  /** False copies the included files, and leaves the rest to a later start. Default: true. */
  setup?: boolean | undefined;
  /** Default: the config's `warm.enabled`. */
  warm?: boolean | undefined;
}

/** Makes a checkout ready to work in. Returns undefined if setup was not run. */
export async function setUpWorktree(
  project: Project,
  target: Target,
  options: SetUpWorktreeOptions = {},
): Promise<SetupReport | undefined> {
  const { path, gitDir } = target;
  if (!mayRun(project, target, "setup")) {
    if (!assumedRecord(gitDir).ready)
      progress(project.context, "This branch may come from a fork, so it gets no setup and no included files.");
    updateRecord(gitDir, { ready: true });
    return undefined;
  }
  await rememberHooks(project);
  stopNpmSearch(project, path);
  const record = assumedRecord(gitDir);
  const script = setupScript(project.mainCheckout, project.config, path);
  const included = record.ready ? (record.included ?? []) : await findIncluded(project, path, script);
  const later = new Set(options.setup === false ? [] : leftToScript(project, path, script, included));
  if (!record.ready) {
    const first = included.filter((file) => !later.has(file));
    await copyIncluded(project, path, first);
    updateRecord(gitDir, { included });
  }
  await updateEnvCopies(project, target);
  if (options.setup === false) {
    updateRecord(gitDir, { ready: true, needsSetup: true });
    return undefined;
  }
  recordSetupBegun(project, target);
  removeCopies(project, target, [...later]);
  await fillSubmodules(project, target);
  // A worktree has its ports from the start, so that `list` shows them even if there is no setup to run.
  await portOf(project, target);
  // Setup is several commands, so they share one log, which is kept only if setup fails.
  const log = logOf(project, target, "setup");
  // A worktree that is ready but has no record of a setup was started with `--no-setup`, or by an earlier release.
  const last = record.setup ?? (record.ready ? assumedRecord(gitDir).setup : undefined);
  // Confined code must neither get files that are linked to a store nor leave any that others would run.
  const warm = (options.warm ?? project.config.warm.enabled) && !isConfined(gitDir);
  // An install over edited packages must never be copied to another worktree.
  const ran = await keepingDependencyEdits(project, { ...target, log }, (overEdits) =>
    runSetup(project, { ...target, log }, warm && !overEdits, last),
  );
  const report = { ...ran, log: ran.status === "failed" ? log : null };
  await copyIncluded(project, path, [...later]);
  // The script may have copied a `.env` file itself.
  if (script) await updateEnvCopies(project, target);
  await releaseSharedHooks(project, path, false);
  await recordSetupEnded(project, target, report);
  if (report.status === "failed")
    warn(project.context, `Setup failed in ${path}: ${report.problem}`, `cat ${shellWord(log)}`);
  else if (!target.log) rmSync(log, { force: true });
  return report;
}
