// Runs a command so that it can write only to its worktree. A worktree that has once been confined stays so (state.ts),
// since its files may then hold anything. For each command there:
//
// 1. Check that bubblewrap works. If it does not, nothing runs (bubblewrap.ts).
// 2. Make the worktree's private repository, or bring it up to date (private-repository.ts, exchange.ts).
// 3. Give any agent a home of its own (agent-homes.ts).
// 4. Decide what the command sees (sandbox.ts). The system is read-only, and credentials, sockets and coppice's state
//    are hidden. It can write to the worktree without its guarded files, to a /tmp of its own, and to a cache that only
//    confined code uses.
// 5. While it runs and when it has ended, take in its commits and what it has reported (exchange.ts, reports.ts).

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { homesOfAgentsIn } from "../../agents/choose.js";
import { messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { exists, readText, writeAtomically } from "../../base/files.js";
import { newId } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import { isConfined } from "../../git/confined-mark.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import type { Target, WorktreeLocation } from "../target.js";
import { type AgentHomes, agentHomes } from "./agent-homes.js";
import { requireBubblewrap } from "./bubblewrap.js";
import { exchange } from "./exchange.js";
import { putPrivateFile } from "./private-repository.js";
import { REPORTS_VARIABLE, type Report, reportReader } from "./reports.js";
import type { Call, SandboxOptions } from "./sandbox.js";
import { inSandbox } from "./sandbox.js";
import { privateGitDir, privatePath } from "./state.js";
import { typingFilter } from "./typing-filter.js";

export interface ConfineOptions extends SandboxOptions {
  /** The homes of the agent that it starts. Without them, the agents that its command line names get theirs. */
  homes?: AgentHomes | undefined;
  /** It must see what is staged outside, in the worktree's index or in the one that `GIT_INDEX_FILE` names. */
  seesStaged?: boolean | undefined;
  /** Gets each state that it reports. */
  onReport?: ((report: Report) => Promise<unknown>) | undefined;
}

export const isToBeConfined = ({ gitDir, unconfined }: Target): boolean => !unconfined && isConfined(gitDir);

/** Steps 1 to 4. In a worktree that is not confined, it returns the call as it is. */
export async function confinedCall(
  project: Project,
  target: Target,
  call: Call,
  options: ConfineOptions = {},
): Promise<Call> {
  if (!isToBeConfined(target)) return call;
  const { gitDir } = target;
  await requireBubblewrap(project.context);
  await exchange(uninterruptible(project), target, { launch: { onlyBase: target.task && target.base } });
  const filter = privatePath(gitDir, "typing-filter");
  if (options.terminal && !readText(filter)) writeAtomically(filter, typingFilter());
  const homes = options.homes ?? agentHomes(gitDir, homesOfAgentsIn(call.argv));
  const env: Call["env"] = {
    ...call.env,
    ...homes.env,
    [REPORTS_VARIABLE]: join(privateGitDir(gitDir), `reports-${newId()}`),
    // Without this, Claude refuses to skip its permission checks as root.
    IS_SANDBOX: "1",
  };
  if (options.seesStaged) {
    putPrivateFile(gitDir, "staged", (draft) => copyFileSync(call.env.GIT_INDEX_FILE ?? join(gitDir, "index"), draft));
    env.GIT_INDEX_FILE = join(privateGitDir(gitDir), "staged");
  }
  const writable = [...homes.writable, ...(options.writable ?? [])];
  return inSandbox(project, target, { ...call, env }, { terminal: options.terminal, writable });
}

/** How often the other branches are copied in while a command runs, and how soon a failed exchange is tried again. */
const REFS_EVERY_MS = 2 * SECOND;

/** Step 5, for whoever waits for a call of `confinedCall`. The function is to be called often, and once after the end. */
export function confinedWatcher(
  project: Project,
  worktree: WorktreeLocation,
  env: Call["env"],
  onReport: ConfineOptions["onReport"],
): (isLast?: boolean) => Promise<void> {
  const steady = uninterruptible(project);
  const readReports = reportReader(env[REPORTS_VARIABLE] ?? "");
  let [refsAt, hasFailed] = [Date.now(), false];
  return async (isLast = false) => {
    // An agent commits before it reports, so this order lets nobody hear that it is done before the commit is there.
    const reports = onReport ? readReports() : [];
    const refs = !isLast && Date.now() - refsAt > REFS_EVERY_MS;
    if (refs) refsAt = Date.now();
    try {
      if ((isLast || refs || !hasFailed) && exists(worktree.path))
        await exchange(steady, worktree, { refs, live: true });
      hasFailed &&= !refs;
    } catch (error) {
      hasFailed = true;
      if (isLast) warn(project.context, messageOf(error));
    }
    for (const report of reports) await onReport?.(report).catch(() => {});
  };
}

const LOOK_EVERY_MS = 250;

/** Takes all the steps around `start`, which runs the call that it is given to its end. */
export async function runConfined<T>(
  project: Project,
  target: Target,
  call: Call,
  options: ConfineOptions,
  start: (call: Call) => Promise<T>,
): Promise<T> {
  if (!isToBeConfined(target)) return start(call);
  const confined = await confinedCall(project, target, call, options);
  const look = confinedWatcher(project, target, confined.env, options.onReport);
  let looking: Promise<void> | undefined;
  const timer = setInterval(() => {
    looking ??= look().finally(() => {
      looking = undefined;
    });
  }, LOOK_EVERY_MS);
  try {
    return await start(confined);
  } finally {
    clearInterval(timer);
    await looking;
    await look(true);
  }
}
