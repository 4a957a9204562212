// The reasons why a sync leaves a branch as it is, none of which is a failure.

import { commitAllCommand, coppiceCommand } from "../../base/command-line.js";
import { establish, isUnknown } from "../../base/fact.js";
import { callers } from "../../base/processes.js";
import { shellWord, someOf } from "../../base/text.js";
import { isTrusted } from "../../exec/trust.js";
import { branchRef } from "../../git/refs.js";
import { isClaimed, longLivedByName, longLivedTest, madeByCoppice } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import { readContents } from "../../safety/facts/contents.js";
import type { WorktreeStatus } from "../../safety/facts/status.js";
import { type AgentStatus, agentsIn } from "../../sessions/status.js";
import { readLinks } from "../../stacks/parents.js";
import type { Chosen, SyncSubject } from "./choose.js";

export interface SkipReason {
  detail: string;
  hint?: string | undefined;
}

export function worktreeReason({ presence, paused, lockHolder, lock, path }: WorktreeStatus): SkipReason | undefined {
  const unknown = [presence, paused, lockHolder].find(isUnknown);
  if (unknown) return { detail: `it cannot be read: ${unknown.unknown}`, hint: "coppice doctor" };
  if (presence !== "present" || lockHolder === "half-made")
    return { detail: "its checkout is missing or incomplete", hint: "coppice doctor" };
  if (paused) return { detail: `a ${paused} is paused`, hint: `git -C ${shellWord(path)} status` };
  if (lockHolder === "process") return { detail: `it is locked by a live process: ${lock}` };
  if (lockHolder === "person") return { detail: "it is locked", hint: `git worktree unlock ${shellWord(path)}` };
  return undefined;
}

/** Makes a test for what can be told without looking at files. A fork's pull request is synced only by name. */
export async function lastingReasonTest(
  project: Project,
  { refs, defaultBase }: Chosen,
  byName: boolean,
): Promise<(subject: SyncSubject) => Promise<SkipReason | undefined>> {
  const isLongLived = longLivedByName(project, refs, defaultBase);
  const servesAsBase = longLivedTest(project, refs, defaultBase, await readLinks(project, refs));
  return async ({ branch, worktree }) => {
    const reason = worktree && worktreeReason(worktree);
    if (reason) return reason;
    if (!branch) return { detail: "it is on no branch" };
    if (!refs.has(branchRef(branch))) return { detail: "it is on no commit", hint: "coppice doctor" };
    if (isLongLived(branch) || (servesAsBase(branch) && !(await madeByCoppice(project, branch))))
      return { detail: "it is a long-lived branch" };
    if (await isClaimed(project, branch)) return { detail: "a live run owns it", hint: "coppice status" };
    if (byName || isTrusted(project, branch)) return undefined;
    return { detail: "it may be someone else's pull request", hint: coppiceCommand(["sync", branch]) };
  };
}

/** An agent there that may be in the middle of a turn. One that runs this very command does not count. */
async function busyAgent(project: Project, worktree: WorktreeStatus): Promise<AgentStatus | undefined> {
  const [agents = []] = await agentsIn(project, [worktree], [isUnknown(worktree.users) ? [] : worktree.users]);
  const busy = agents.filter(({ state }) => state !== "idle" && state !== "exited");
  const asking = busy.length > 0 ? await callers(project.context) : undefined;
  return busy.find(({ pid }) => pid === null || !asking?.has(pid));
}

/** Why the worktree's files must not change now, if so. With `untracked` false, files that git does not track may lie there. */
export async function presentReason(
  project: Project,
  worktree: WorktreeStatus,
  { untracked = true }: { untracked?: boolean } = {},
): Promise<SkipReason | undefined> {
  const agent = await busyAgent(project, worktree);
  if (agent) {
    const doing = { working: "is working", waiting: "waits for an answer" }[agent.state as string] ?? "may be working";
    const command = agent.state === "working" ? "wait" : agent.hosted ? "attach" : undefined;
    return {
      detail: `${agent.name} ${doing} there`,
      hint: command && coppiceCommand([command, worktree.branch ?? worktree.path]),
    };
  }
  const contents = await establish(() => readContents(project, worktree));
  if (isUnknown(contents)) return { detail: `it cannot be read: ${contents.unknown}`, hint: "coppice doctor" };
  const work = [...contents.changed, ...(untracked ? contents.untracked : [])];
  if (work.length === 0) return undefined;
  return { detail: `it has uncommitted work: ${someOf(work)}`, hint: commitAllCommand(worktree.path) };
}
