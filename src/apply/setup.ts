import { projectScripts } from "../config/scripts.js";
import { detectSetup } from "../deps/detect.js";
import type { Project } from "../inspect/project.js";
import { throwIfAborted } from "../model/errors.js";
import { progress } from "../model/events.js";
import type { Environment } from "../system/exec.js";
import { runJob } from "../system/job.js";
import { readChanges, tidyUp } from "./setup-tidy.js";

export interface SetupOptions {
  env: Environment;
  log: string;
  mark?: string | undefined;
  /** Take dependencies from a spare where that is sound, and let this worktree leave one. */
  warm: boolean;
}

export interface SetupReport {
  status: "ok" | "failed" | "none";
  commands: string[];
  warm: "spare" | "clone" | null;
  log: string | null;
  problem?: string;
}

/** Makes a worktree ready to work in. A failure is a report; only an abort throws. */
export async function runSetup(
  project: Project,
  wt: { path: string; gitDir: string },
  options: SetupOptions,
): Promise<SetupReport> {
  const { context } = project;
  const { log, mark } = options;
  const script = projectScripts(project.home, project.config).setup;
  const installs = script || project.config.setup !== undefined ? [] : detectSetup(wt.path);
  const commands = script ? [script.command] : installs.map((install) => install.command);
  if (commands.length === 0) return { status: "none", commands, warm: null, log: null };
  const problems: string[] = [];
  const run = async (command: string, extra?: Environment): Promise<void> => {
    progress(context, `Running ${command}`);
    const env = { ...options.env, ...extra };
    const { code } = await runJob(command, { cwd: wt.path, context, signal: context.signal, env, log, mark });
    throwIfAborted(context.signal);
    if (code !== 0) problems.push(`${command} exited with ${code}`);
  };
  if (script) await run(script.command);
  const place = { gitDir: wt.gitDir, workTree: wt.path, context };
  for (const install of installs) {
    const before = await readChanges(place);
    await run(install.command, install.env);
    await tidyUp(project, place, { install, before, log });
  }
  const report = { commands, warm: null, log };
  return problems.length > 0
    ? { status: "failed", ...report, problem: problems.join("; ") }
    : { status: "ok", ...report };
}
