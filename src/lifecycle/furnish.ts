import { rmSync } from "node:fs";
import { startMark } from "../worktree/checkout.js";
import { type ScriptSite, scriptEnvironment, scriptLog } from "../apply/environment.js";
import { copyIncluded } from "../apply/include.js";
import { runSetup, type SetupReport } from "../setup/run-setup.js";
import { fillSubmodules } from "../apply/submodules.js";
import type { Project } from "../repo/project.js";
import { warn } from "../base/events.js";
import { shellWord } from "../base/text.js";
import { readRecord, updateRecord } from "../state/record.js";

export interface FurnishOptions {
  base: string | undefined;
  /** Default: true. */
  setup?: boolean | undefined;
  /** Default: the config's `warm.enabled`. */
  warm?: boolean | undefined;
  env?: Record<string, string> | undefined;
  /** Where setup's output goes. Default: a log of its own, kept only if it fails. */
  log?: string | undefined;
  mark?: string | undefined;
}

/** Makes a checkout ready to work in: included files, submodules, then setup. A failed setup is a warning. */
export async function furnish(
  project: Project,
  site: ScriptSite,
  options: FurnishOptions,
): Promise<SetupReport | undefined> {
  const { path, gitDir } = site;
  if (!readRecord(gitDir).ready) updateRecord(gitDir, { included: await copyIncluded(project, path) });
  if (options.setup === false) {
    updateRecord(gitDir, { ready: true, needsSetup: true });
    return undefined;
  }
  await fillSubmodules(project, site);
  const env = { ...(await scriptEnvironment(project, site, options.base)), ...options.env };
  const log = options.log ?? scriptLog(project, path, "setup");
  const warm = options.warm ?? project.config.warm.enabled;
  const report = await runSetup(project, site, { env, log, warm, mark: options.mark ?? startMark(path) });
  updateRecord(gitDir, { ready: true, needsSetup: false });
  if (report.status === "failed")
    warn(project.context, `Setup failed in ${path}: ${report.problem}`, `cat ${shellWord(log)}`);
  else if (!options.log) rmSync(log, { force: true });
  return { ...report, log: report.status === "failed" ? log : null };
}
