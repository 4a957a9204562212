// A try is one worker's execution of a job. A job has several if workers are lost or hand it back. Each try has its own
// id and branch, so that two tries of one job never overwrite each other, even in one clone.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { coppiceCommand } from "../../base/command-line.js";
import { messageOf } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import { exists } from "../../base/files.js";
import { type Lock, tryLock } from "../../base/lock.js";
import { newId, shellWord, slug } from "../../base/text.js";
import { BASE_KEY, writeBranchSettings } from "../../git/branch-settings.js";
import { branchTip } from "../../git/refs.js";
import { claimLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { readStored, writeStored } from "../../repo/stored.js";
import type { Job } from "../attempts/job.js";
import { salvage } from "../attempts/local.js";
import { claimFreshBranch, dropBranch } from "../task-branch.js";
import type { JobMessage } from "./protocol.js";
import { TRY_FORMAT, tryRecordFile, tryRecordFiles } from "./try-record.js";

export interface Try {
  job: Job;
  log: string;
  /** The lock on the try's branch. If it is free while the record exists, the worker has died. */
  claim: Lock;
}

const tryLogFile = ({ stateDir }: Project, id: string): string => join(stateDir, "logs", `try-${id}.log`);

/**
 * Stores the try's record before it makes anything, so that the next worker in this clone can clear up after a kill.
 */
export async function beginTry(project: Project, jobMessage: JobMessage): Promise<Try> {
  const { taskId, title, role, base, from, work, timeoutMs, taskList, preCommit, confine } = jobMessage;
  const id = newId();
  const { branch, claim } = await claimFreshBranch(project, `${project.config.branchPrefix}${slug(taskId)}-${id}`);
  const job = {
    id,
    taskId,
    title,
    role,
    branch,
    base,
    from,
    work,
    timeoutMs,
    taskList,
    preCommit,
    confine,
    keepIfFailed: false,
  };
  try {
    writeStored(TRY_FORMAT, tryRecordFile(project, id), job);
  } catch (error) {
    claim.release();
    throw error;
  }
  return {
    job: { ...job, agent: jobMessage.agent, model: jobMessage.model, verify: jobMessage.verify },
    log: tryLogFile(project, id),
    claim,
  };
}

/** What becomes of a try's work: the coordinator has it; it stays on its branch; or it is set aside for `restore`. */
export type TryEnding = "delivered" | "kept" | "superseded";

/** Deletes or keeps the try's branch as `ending` says, deletes its record, and releases its claim. */
export async function endTry(project: Project, { job, log, claim }: Try, ending: TryEnding): Promise<void> {
  const { branch, from } = job;
  try {
    const tip = await branchTip(project, branch);
    const undelivered = ending !== "delivered" && tip !== undefined && tip !== from;
    if (undelivered && ending === "kept") await writeBranchSettings(project, branch, { [BASE_KEY]: job.base });
    else if (tip) await dropBranch(project, branch);
    if (undelivered && ending === "superseded")
      progress(
        project.context,
        `Set aside the work on ${job.taskId}. To see it: ${coppiceCommand(["restore", branch])}`,
      );
    if (!undelivered) rmSync(log, { force: true });
    rmSync(tryRecordFile(project, job.id), { force: true });
  } finally {
    claim.release();
  }
}

/** Without its record, nothing says where a try's work began or whether its worker lives, so all of it is kept. */
function warnOfUnreadable(project: Project, record: string, why: string): void {
  const kept = `Its branch, whose name has ${basename(record, ".json")} in it, and its worktree are kept.`;
  const hint = `Finish or discard that branch yourself. To end this warning: rm ${shellWord(record)}`;
  warn(project.context, `${why.replace(/\.?$/, ".")} ${kept}`, hint);
}

/**
 * Ends the processes, sets aside the work and removes the worktrees of tries whose workers were killed. A record that
 * cannot be dealt with gets one warning and is added to `skipped`, whose records are not looked at again.
 */
export async function clearAbandonedTries(project: Project, skipped: Set<string>): Promise<void> {
  for (const record of tryRecordFiles(project).filter((file) => !skipped.has(file))) {
    const job = await establish(() => readStored(TRY_FORMAT, record));
    if (isUnknown(job)) {
      skipped.add(record);
      warnOfUnreadable(project, record, job.unknown);
      continue;
    }
    const claim = job && (await tryLock(claimLock(project, job.branch)));
    if (!job || !claim) continue;
    try {
      // The try's worker may have ended it between the reading of the record and the taking of the lock.
      if (!exists(record)) continue;
      await salvage(project, job);
      await endTry(project, { job, log: tryLogFile(project, job.id), claim }, "superseded");
      project.context.onEvent?.({ type: "recovery", message: `Cleared up after a lost try at ${job.taskId}.` });
    } catch (error) {
      skipped.add(record);
      warn(project.context, `Could not clear up ${job.branch}: ${messageOf(error)}`, "coppice doctor");
    } finally {
      claim.release();
    }
  }
}
