import { rmSync } from "node:fs";
import { startMark } from "../../worktree/checkout.js";
import { type ScriptSite, scriptEnvironment, scriptLog } from "../../apply/environment.js";
import type { SetupReport } from "../../setup/run-setup.js";
import { detectTests } from "../../setup/install/detect.js";
import { branchSetting, UNTRUSTED_KEY } from "../../git/branch-settings.js";
import type { Project } from "../../repo/project.js";
import { throwIfAborted } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import { runJob } from "../../exec/supervise.js";

/** How the tests stood before any work was done. */
export type Baseline =
  | { status: "passed"; command: string }
  | { status: "failed"; command: string; log: string }
  | { status: "skipped"; reason: string };

export async function runBaseline(
  project: Project,
  site: ScriptSite,
  base: string | undefined,
  setup: SetupReport | null,
): Promise<Baseline> {
  const { context } = project;
  const { path } = site;
  if (branchSetting(project, site.branch, UNTRUSTED_KEY)) return { status: "skipped", reason: "the code is a fork's" };
  if (setup?.status === "failed") return { status: "skipped", reason: "setup failed" };
  const command = project.config.verify?.trim() || detectTests(path);
  if (!command) return { status: "skipped", reason: "none were found, and the config has no `verify`" };
  progress(context, `Running ${command}`);
  const log = scriptLog(project, path, "baseline");
  const env = await scriptEnvironment(project, site, base);
  const job = { cwd: path, context, env, log, signal: context.signal, mark: startMark(path), reap: true };
  const { code } = await runJob(command, job);
  throwIfAborted(context.signal);
  if (code === 0) {
    rmSync(log, { force: true });
    return { status: "passed", command };
  }
  warn(context, `The tests fail before any change: ${command} exited with ${code}.`, `cat ${shellWord(log)}`);
  return { status: "failed", command, log };
}
