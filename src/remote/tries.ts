// A try is one worker's go at a job. Each has an id and a branch of its own, so that no two ever meet.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { BASE_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { branchTip } from "../git/refs.js";
import type { Project } from "../repo/project.js";
import { messageOf } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { newId, shellWord, slug } from "../base/text.js";
import type { Job } from "../run/attempts/job.js";
import { salvage } from "../run/attempts/local.js";
import { claimFreshBranch, dropBranch } from "../run/task-branch.js";
import { claimLock } from "../state/locks.js";
import { readDocument, writeDocument } from "../state/stored.js";
import { exists, listDirectory } from "../base/files.js";
import { type Lock, tryLock } from "../base/lock.js";
import type { Ticket } from "../run/workers/protocol.js";

export interface Try {
  job: Job;
  log: string;
  /** Held while its worker lives. */
  claim: Lock;
}

const triesDir = ({ stateDir }: Project): string => join(stateDir, "tries");
const recordOf = (project: Project, id: string): string => join(triesDir(project), `${id}.json`);
const logOf = ({ stateDir }: Project, id: string): string => join(stateDir, "logs", `try-${id}.log`);

/** Notes the try on disk before it makes anything, so that the next worker here can clear up after a kill. */
export async function beginTry(project: Project, ticket: Ticket): Promise<Try> {
  const { taskId, title, role, base, from, work, timeoutMs, taskList } = ticket;
  const id = newId();
  const { branch, claim } = await claimFreshBranch(project, `${project.config.branchPrefix}${slug(taskId)}-${id}`);
  const job = { id, taskId, title, role, branch, base, from, work, timeoutMs, taskList, keepIfFailed: false };
  try {
    writeDocument(recordOf(project, id), job);
  } catch (error) {
    claim.release();
    throw error;
  }
  return { job, log: logOf(project, id), claim };
}

/** What becomes of a try's work: the coordinator has it; it stays on its branch; or it is set aside for `restore`. */
export type Fate = "delivered" | "kept" | "superseded";

export async function endTry(project: Project, { job, log, claim }: Try, fate: Fate): Promise<void> {
  const { branch, from } = job;
  try {
    const tip = await branchTip(project, branch);
    const undelivered = fate !== "delivered" && tip !== undefined && tip !== from;
    if (undelivered && fate === "kept") await writeBranchSettings(project, branch, { [BASE_KEY]: job.base });
    else if (tip) await dropBranch(project, branch, [undelivered ? from : tip, from]);
    if (undelivered && fate === "superseded")
      progress(project.context, `Set aside the work on ${job.taskId}. To see it: coppice restore ${shellWord(branch)}`);
    if (!undelivered) rmSync(log, { force: true });
    rmSync(recordOf(project, job.id), { force: true });
  } finally {
    claim.release();
  }
}

/** Ends the processes, and removes the worktrees, of tries whose workers were killed. `seen` are not looked at again. */
export async function clearAbandonedTries(project: Project, seen: Set<string>): Promise<void> {
  for (const name of listDirectory(triesDir(project)).filter((file) => file.endsWith(".json"))) {
    const record = join(triesDir(project), name);
    const job = seen.has(name) ? undefined : readDocument<Job>(record);
    const claim = job && (await tryLock(claimLock(project, job.branch)));
    if (!job || !claim) continue;
    try {
      // Its worker may have ended it between the reading and the lock.
      if (!exists(record)) continue;
      await salvage(project, job);
      await endTry(project, { job, log: logOf(project, job.id), claim }, "superseded");
      project.context.onEvent?.({ type: "recovery", message: `Cleared up after a lost try at ${job.taskId}.` });
    } catch (error) {
      seen.add(name);
      warn(project.context, `Could not clear up ${job.branch}: ${messageOf(error)}`, "coppice doctor");
    } finally {
      claim.release();
    }
  }
}
