import { join } from "node:path";
import { projectScripts } from "../repo/config/scripts.js";
import { detectSetup, type Install } from "./install/detect.js";
import { readSetupCommand, replacesDependencies } from "./install/own-command.js";
import type { Project } from "../repo/project.js";
import { messageOf, throwIfAborted } from "../base/errors.js";
import { progress } from "../base/events.js";
import type { Environment } from "../base/subprocess.js";
import { runJob } from "../exec/supervise.js";
import { LogFile } from "../base/log-file.js";
import type { InstallPlan } from "../apply/setup-install.js";
import type { Site } from "../apply/spares-site.js";

export interface SetupOptions {
  env: Environment;
  log: string;
  mark?: string | undefined;
  /** Take ready dependencies where that is sound, and let this worktree leave a spare. */
  warm: boolean;
}

export interface SetupReport {
  status: "ok" | "failed" | "none";
  commands: string[];
  warm: "spare" | "clone" | null;
  log: string | null;
  problem?: string;
}

function openSite(project: Project, wt: { path: string; gitDir: string }, { log, mark, env }: SetupOptions): Site {
  const { context } = project;
  const { path, gitDir } = wt;
  const write = (line: string): void => {
    const file = new LogFile(log);
    file.write(Buffer.from(`coppice: ${line}\n`));
    file.close();
  };
  const note = (line: string): void => {
    write(line);
    progress(context, line);
  };
  const run: Site["run"] = async (command, extra, directory = ".") => {
    write(`Running ${command}`);
    const options = { context, signal: context.signal, log, mark, env: { ...env, ...extra } };
    const { code } = await runJob(command, { ...options, cwd: join(path, directory) });
    throwIfAborted(context.signal);
    return code;
  };
  return { project, path, gitDir, place: { gitDir, workTree: path, context }, log, run, note };
}

/** The installs to see to, and what is left of the project's own command after them. */
function planSetup(
  installs: Install[],
  script: string | undefined,
  share: boolean,
): { plans: InstallPlan[]; rest: string | undefined } {
  if (script === undefined)
    return { plans: installs.map((install) => ({ install, share, take: share })), rest: undefined };
  const plans: InstallPlan[] = [];
  let rest = script;
  for (const install of share ? installs.filter(({ tool }) => tool !== "pip") : []) {
    const reading = readSetupCommand(script, install);
    const plan = { install, share, take: !replacesDependencies(script, install) };
    // The command must find every warm tree in place, so its own install comes last.
    if (reading) plans.push({ ...plan, explicit: reading.install });
    else if (plan.take) plans.unshift({ ...plan, explicit: null });
    rest = reading?.rest ?? rest;
  }
  return { plans, rest };
}

/** Makes a worktree ready to work in, and may be repeated. A failure is a report; only an abort throws. */
export async function runSetup(
  project: Project,
  wt: { path: string; gitDir: string },
  options: SetupOptions,
): Promise<SetupReport> {
  const { config, context } = project;
  const script = projectScripts(project.home, config).setup?.command;
  const installs = script || config.setup === undefined ? detectSetup(wt.path) : [];
  const commands = script ? [script] : installs.map((install) => install.command);
  if (commands.length === 0) return { status: "none", commands, warm: null, log: null };

  const site = openSite(project, wt, options);
  const { plans, rest } = planSetup(installs, script, options.warm && config.warm.enabled);
  const report: SetupReport = { status: "ok", commands, warm: null, log: options.log };
  const problems: string[] = [];
  try {
    for (const plan of plans) {
      const { warm, problem } = await (await import("../apply/setup-install.js")).provide(site, plan);
      report.warm ??= warm;
      if (problem) problems.push(problem);
    }
    if (rest && problems.length === 0) {
      progress(context, `Running ${rest}`);
      const code = await site.run(rest);
      if (code !== 0) problems.push(`${rest} exited with ${code}`);
    }
  } catch (error) {
    throwIfAborted(context.signal);
    problems.push(messageOf(error));
  }
  return problems.length === 0 ? report : { ...report, status: "failed", problem: problems.join("; ") };
}
