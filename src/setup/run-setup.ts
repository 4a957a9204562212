import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, throwIfAborted } from "../base/errors.js";
import { progress } from "../base/events.js";
import type { Target } from "../exec/target.js";
import { addExcludeRules } from "../git/exclude.js";
import { conductorSettings, isConductors, type Script, setupScript } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import type { SetupRecord } from "../repo/worktree-record.js";
import { openSetupContext, type SetupContext } from "./context.js";
import { detectSetup } from "./install/detect.js";
import type { Install } from "./install/install.js";
import { replacesDependencies, splitSetupCommand } from "./install/own-command.js";
import { repeatScript } from "./script-files.js";
import { scriptText } from "./script-text.js";
import type { InstallPlan } from "./spares/run-install.js";
import { discardMovedVirtualenvs, makeOwnVirtualenv } from "./virtualenv.js";

export interface SetupReport {
  status: "ok" | "failed" | "none";
  commands: string[];
  warm: "spare" | "clone" | null;
  log: string | null;
  problem?: string;
}

/** The installs in the order that they run, and `rest`, the part of the project's own `setup` that runs after them. */
function planSetup(
  installs: Install[],
  script: string | undefined,
  share: boolean,
): { plans: InstallPlan[]; rest: string | undefined } {
  if (script === undefined)
    return { plans: installs.map((install) => ({ install, share, takeWarm: share })), rest: undefined };
  const plans: InstallPlan[] = [];
  let rest = script;
  for (const install of share ? installs.filter(({ tool }) => tool !== "pip") : []) {
    const split = splitSetupCommand(script, install);
    const plan = { install, share, takeWarm: !replacesDependencies(script, install) };
    // The project's command may need every ecosystem's dependencies, so the install that it runs itself comes last.
    if (split) plans.push({ ...plan, ownCommand: split.install });
    else if (plan.takeWarm) plans.unshift({ ...plan, ownCommand: null });
    rest = split?.rest ?? rest;
  }
  return { plans, rest };
}

/** Conductor gives each workspace an ignored `.context` directory, which a script may write to. */
function makeContextDirectory({ project, path }: SetupContext, script: Script): void {
  if (!isConductors(script) || !/(?<!\w)\.context\b/.test(scriptText(path, script.command))) return;
  addExcludeRules(project, ["/.context/"]);
  mkdirSync(join(path, ".context"), { recursive: true });
}

/**
 * Runs the project's setup or the detected installs, and may be repeated. With `warm` it reuses earlier installs where
 * that is safe, and lets the worktree leave a spare. A failure is a report; only an abort throws. `last` is
 * the earlier setup, if the worktree may have been worked in since its checkout.
 */
export async function runSetup(
  project: Project,
  target: Target & { log: string },
  warm: boolean,
  last?: SetupRecord,
): Promise<SetupReport> {
  const { config, context, mainCheckout } = project;
  const own = setupScript(mainCheckout, config, target.path);
  const script = own?.command;
  const installs = script || config.setup === undefined ? detectSetup(target.path) : [];
  const commands = script ? [script] : installs.map((install) => install.command);
  if (commands.length === 0) return { status: "none", commands, warm: null, log: null };

  const conductors = Object.entries(isConductors(own) ? conductorSettings(mainCheckout).env : {});
  // `[env]` wins, or setup would prepare another database than the one that the worktree's other commands get.
  const env = Object.fromEntries(conductors.filter(([name]) => !Object.hasOwn(config.env, name)));
  const setup = openSetupContext(project, target, env);
  const { plans, rest } = planSetup(installs, script, warm && config.warm.enabled);
  const report: SetupReport = { status: "ok", commands, warm: null, log: target.log };
  const problems: string[] = [];
  try {
    if (last && last.path !== target.path) discardMovedVirtualenvs(setup, last.path);
    if (own) makeContextDirectory(setup, own);
    const usesPython = script !== undefined || installs.some(({ tool }) => tool === "pip" || tool === "poetry");
    const problem = usesPython ? await makeOwnVirtualenv(setup, script) : undefined;
    if (problem) problems.push(problem);
    for (const plan of plans) {
      const result = await (await import("./spares/spares.js")).ensureDependencies(setup, plan);
      report.warm ??= result.warm;
      if (result.problem) problems.push(result.problem);
    }
    if (rest && problems.length === 0) {
      progress(context, `Running ${rest}`);
      const code = await (own && last ? repeatScript(setup, own, last, () => setup.run(rest)) : setup.run(rest));
      if (code !== 0) problems.push(`${rest} exited with ${code}`);
    }
  } catch (error) {
    throwIfAborted(context.signal);
    problems.push(messageOf(error));
  }
  return problems.length === 0 ? report : { ...report, status: "failed", problem: problems.join("; ") };
}
