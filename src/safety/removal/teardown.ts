import { setTimeout as sleep } from "node:timers/promises";
import { progress } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { shellWord } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import { leftForTeardown } from "../../exec/left-by-setup.js";
import { runCode } from "../../exec/run-code.js";
import { mayRun } from "../../exec/trust.js";
import { teardownScript } from "../../repo/config/scripts.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeFacts } from "../facts/inspect.js";
import { describeUsers, usersByPath } from "../facts/users.js";
import { preserve } from "../gate.js";
import type { Verdict } from "../policy.js";

/** How long a server may take to exit after the teardown that told it to. */
const EXIT_MS = 5 * SECOND;

/** The teardown command that this worktree needs, if any. One that was never set up needs none. */
export function teardownFor(project: Project, facts: WorktreeFacts): string | undefined {
  const { presence, lockHolder, record, branch = facts.busyBranch } = facts;
  // On no branch, only the record can say that the code is a fork's, so a damaged one counts as saying it.
  const markedUntrusted = isUnknown(record) ? branch === undefined : record.untrusted;
  const untrusted = markedUntrusted || !mayRun(project, { branch }, "teardown");
  if (presence !== "present" || lockHolder === "half-made" || untrusted) return undefined;
  return teardownScript(project.mainCheckout, project.config)?.command;
}

/** Runs it in a worktree that is about to go. A failure is a verdict to preserve it. */
export async function runTeardown(
  project: Project,
  facts: WorktreeFacts,
  command: string,
): Promise<Verdict | undefined> {
  progress(project.context, `Running teardown in ${facts.path}`);
  const { failed, code, ended, log } = await runCode(project, facts, "teardown", command);
  if (!failed) return undefined;
  const how = ended === "timeout" ? "took over ten minutes" : `exited with ${code}`;
  return preserve("teardown-failed", `its teardown ${how}`, `cat ${shellWord(log)}`);
}

/**
 * Waits for what setup started to leave the worktree, after its teardown. One that stays preserves the worktree: coppice
 * cannot know what ending it would lose, as with a database.
 */
export async function awaitSetupProcesses(project: Project, path: string): Promise<Verdict | undefined> {
  const { context } = project;
  for (const deadline = Date.now() + EXIT_MS; ; await sleep(50, undefined, { signal: context.signal })) {
    const left = await leftForTeardown(project, path);
    const users = left.length > 0 ? await (await usersByPath(context, true))(path) : [];
    const staying = users.filter(({ pid }) => left.includes(pid));
    if (staying.length === 0) return undefined;
    if (Date.now() < deadline) continue;
    const detail = `in use by ${describeUsers(staying)}, which setup started and teardown did not stop`;
    return preserve("in-use", detail, `Make teardown stop it, or run: kill ${staying.map(({ pid }) => pid).join(" ")}`);
  }
}
