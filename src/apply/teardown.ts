import { rmSync } from "node:fs";
import { projectScripts } from "../repo/config/scripts.js";
import { branchSetting, UNTRUSTED_KEY } from "../git/branch-settings.js";
import type { Project } from "../repo/project.js";
import { throwIfAborted } from "../base/errors.js";
import { progress } from "../base/events.js";
import type { WorktreeFacts } from "../model/facts.js";
import type { Verdict } from "../safety/policy.js";
import { shellWord } from "../base/text.js";
import { MINUTE } from "../base/units.js";
import { preserve } from "../safety/gate.js";
import { runJob } from "../exec/supervise.js";
import { scriptEnvironment, scriptLog } from "./environment.js";

const TIME_LIMIT = 10 * MINUTE;

/** The teardown command that this worktree needs, if any. One that was never set up needs none. */
export function teardownFor(project: Project, facts: WorktreeFacts): string | undefined {
  const neverSetUp = facts.lockHolder === "half-made" || branchSetting(project, facts.branch, UNTRUSTED_KEY);
  if (facts.presence !== "present" || neverSetUp) return undefined;
  return projectScripts(project.home, project.config).teardown?.command;
}

/** Runs it in a worktree that is about to go. A failure is a verdict to preserve it. */
export async function runTeardown(
  project: Project,
  facts: WorktreeFacts,
  command: string,
): Promise<Verdict | undefined> {
  const { context } = project;
  progress(context, `Running teardown in ${facts.path}`);
  const log = scriptLog(project, facts.path, "teardown");
  const env = await scriptEnvironment(project, facts, facts.base);
  const { code, ended } = await runJob(command, {
    cwd: facts.path,
    env,
    log,
    context,
    signal: context.signal,
    timeoutMs: TIME_LIMIT,
  });
  throwIfAborted(context.signal);
  if (code !== 0 || ended !== "exit") {
    const how = ended === "timeout" ? "took over ten minutes" : `exited with ${code}`;
    return preserve("teardown-failed", `its teardown ${how}`, `cat ${shellWord(log)}`);
  }
  rmSync(log, { force: true });
  return undefined;
}
