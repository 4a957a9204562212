// Version 1 of a run's journal keeps a task as one flat record, and each line patches some of its fields. This file
// replays those patches, and gives each as a change of the present version.

import * as z from "zod/mini";
import { OPEN_JOB_SCHEMA, OUTCOME_SCHEMA, wasCutShort } from "../attempts/job.js";
import type { Stage, TaskChange, Work } from "./task-state.js";

const UNDER_WAY = ["waiting", "running", "queued", "verifying", "resolving", "fixing", "backing-off"] as const;
const ENDED = [
  "landed",
  "ready",
  "unmerged",
  "empty",
  "failed",
  "conflict",
  "blocked",
  "cancelled",
  "skipped",
] as const;

/** Null clears a field. */
export const TASK_PATCH_SCHEMA = z.extend(
  z.partial(
    z.object({
      status: z.enum([...UNDER_WAY, ...ENDED]),
      reason: z.string(),
      branch: z.string(),
      branchGone: z.boolean(),
      commit: z.nullable(z.string()),
      log: z.nullable(z.string()),
      pullRequest: z.string(),
      startedAt: z.number(),
      endedAt: z.number(),
      attempts: z.int(),
      job: z.nullable(OPEN_JOB_SCHEMA),
      outcome: z.nullable(OUTCOME_SCHEMA),
      /** Where the run last left the task's branch. */
      left: z.string(),
      work: z.nullable(z.string()),
      onto: z.string(),
      pick: z.boolean(),
      merged: z.boolean(),
      fixed: z.boolean(),
      /** The reason, a line break, and the output. */
      lastFailure: z.string(),
    }),
  ),
  { id: z.string() },
);

export type TaskPatch = z.infer<typeof TASK_PATCH_SCHEMA>;

function workOf({ work, onto, commit, pick = false, fixed = false, merged }: TaskPatch): Work | undefined {
  if (!work || !onto) return undefined;
  const made = commit && commit !== work ? commit : undefined;
  return { commit: work, onto, pick, fixed, ...(merged ? { merged: made ?? work } : { squashed: made }) };
}

/** Undefined if the record lacks what its status needs, because a line was lost. The task then keeps its last stage. */
function stageOf(record: TaskPatch): Stage | undefined {
  const { status = "waiting", commit = null, job, reason = "", merged = false, pullRequest } = record;
  switch (status) {
    case "ready":
      return commit ? { status, commit, ownCommit: merged } : undefined;
    case "landed":
      return commit ? { status, commit } : undefined;
    case "unmerged":
      return commit ? { status, commit, reason: reason || undefined, pullRequest } : undefined;
    case "empty":
      return { status, commit: null, reason };
    case "skipped":
      return { status, commit };
    case "failed":
    case "conflict":
    case "blocked":
    case "cancelled":
      return { status, commit, reason };
  }
  const work = workOf(record);
  if (status === "backing-off") return work ? { status, reason, work } : { status, reason, partial: commit };
  if (work && job) return { status: job.role === "fix" ? "fixing" : "resolving", work, job };
  if (work) return { status: status === "verifying" ? status : "queued", work };
  if (job) return { status: "running", job, partial: commit };
  return { status: "waiting", partial: commit, reason: reason || undefined };
}

function attemptChange(before: TaskPatch, patch: TaskPatch): TaskChange["lastAttempt"] {
  const change: TaskChange["lastAttempt"] = {};
  if (patch.outcome) change.outcome = patch.outcome;
  if (before.job && patch.left) change.result = patch.left;
  if (before.job && patch.job === null) {
    // A fresh start that did not count was taken off `attempts` again. Resolves and fixes were never in that number.
    const cutShort = before.outcome ? wasCutShort(before.outcome) : false;
    change.counts = before.job.role === "task" ? patch.attempts === undefined : !cutShort;
  }
  if (patch.lastFailure && patch.reason)
    change.rejection = { reason: patch.reason, output: patch.lastFailure.slice(patch.reason.length + 1) };
  return change;
}

/** Returns a function that must be given the patches of one journal, in their order. */
export function patchTranslator(): (patch: TaskPatch) => TaskChange {
  const records = new Map<string, TaskPatch>();
  return (patch) => {
    const { id, job, log, endedAt, attempts } = patch;
    const before = records.get(id) ?? { id };
    const record = { ...before, ...patch };
    records.set(id, record);
    const change: TaskChange = { id, lastAttempt: attemptChange(before, patch) };
    const stage = stageOf(record);
    if (stage) change.stage = stage;
    if (record.branch)
      change.branch = { name: record.branch, deleted: record.branchGone ?? false, placedAt: record.left };
    if (log) change.log = log;
    if (endedAt) change.endedAt = endedAt;
    if (job && record.startedAt) change.newAttempt = { role: job.role, from: job.from, startedAt: record.startedAt };
    if (job === undefined && attempts) change.earlierAttempts = attempts;
    return change;
  };
}
