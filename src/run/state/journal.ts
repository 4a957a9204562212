// A run's journal: one line for each change, written before the change takes effect.
//
// A crash or a full disk can leave a line half-written. Its change never took effect, so reading skips it. A line that
// was damaged later did take effect, and what it said is unknown. Lines are numbered to tell the two apart: the next
// writer uses the number of a half-written line again, so only a lost line leaves a gap.

import * as z from "zod/mini";
import { readText, statOf } from "../../base/files.js";
import type { Hold } from "../../base/hold.js";
import type { Format } from "../../repo/stored.js";
import { appendStoredLines, readStoredLines } from "../../repo/stored.js";
import type { ListedTask } from "../../tasks/read.js";
import { OPEN_JOB_SCHEMA, OUTCOME_SCHEMA } from "../attempts/job.js";
import type { RunSettings } from "../options.js";
import { SETTINGS_SCHEMA } from "../options.js";
import type { TaskPatch } from "./journal-v1.js";
import { patchTranslator, TASK_PATCH_SCHEMA } from "./journal-v1.js";
import { TASK_SCHEMA } from "./plan.js";
import type { Stage, TaskChange } from "./task-state.js";

/** A change to a run. It holds or is lost as a whole. */
export interface RunChange {
  /** Tasks that join the plan, or replace those with their ids. `tasks` may already name them. */
  defined?: ListedTask[];
  tasks?: TaskChange[];
  /** Replaces the plan's `start`, when a retry begins from the base as it is by then. */
  start?: string;
  /** The last commit of the integration branch that has passed verify. */
  tip?: string;
  /** A new name for the integration branch. */
  branch?: string;
  /** The commits that the user has added to the integration branch, oldest first. */
  added?: string[];
  /** Every landed task has been ticked. */
  ticked?: boolean;
  /** Where the local base was when the run last looked. */
  baseAt?: string | undefined;
  settings?: RunSettings;
  /** Why the run is paused or was stopped. It replaces the list before it. */
  holds?: Hold[];
  /** Nothing is left for a resume to do. */
  finished?: boolean;
  /** The run was closed in the knowledge that its files are damaged, so `doctor` need not name them. */
  damageAccepted?: boolean;
}

/** A line of version 1 has no number, and has `patches` in place of `tasks`. */
type Line = RunChange & { number?: number; patches?: TaskPatch[] };

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const reason = z.string();
const commit = z.string();
const commitOrNull = z.nullable(commit);
const job = OPEN_JOB_SCHEMA;
const work = z.object({
  commit,
  onto: commit,
  pick: z.boolean(),
  fixed: z.boolean(),
  merged: text,
  squashed: text,
  approved: flag,
  objections: text,
});

const STAGE_SCHEMA: z.ZodMiniType<Stage> = z.union([
  // A review. It comes first, since the `verifying` below would take it too, and drop its job.
  z.object({ status: z.literal("verifying"), work, job }),
  z.discriminatedUnion("status", [
    z.object({ status: z.literal("waiting"), partial: commitOrNull, reason: text }),
    z.object({ status: z.literal("running"), partial: commitOrNull, job }),
    z.object({ status: z.literal("backing-off"), partial: commitOrNull, reason }),
    z.object({ status: z.enum(["queued", "verifying"]), work }),
    z.object({ status: z.enum(["resolving", "fixing"]), work, job }),
    z.object({ status: z.literal("ready"), commit, ownCommit: z.boolean() }),
    z.object({ status: z.literal("landed"), commit }),
    z.object({ status: z.literal("unmerged"), commit, reason: text, pullRequest: text }),
    z.object({ status: z.literal("empty"), commit: z.null(), reason }),
    z.object({
      status: z.enum(["failed", "conflict", "blocked", "cancelled"]),
      commit: commitOrNull,
      reason,
      blockedBy: text,
    }),
    z.object({ status: z.literal("skipped"), commit: commitOrNull }),
  ]),
  z.object({ status: z.literal("backing-off"), work, reason }),
]);

const TASK_CHANGE_SCHEMA = z.object({
  id: z.string(),
  stage: z.optional(STAGE_SCHEMA),
  earlierAttempts: z.optional(z.int()),
  branch: z.optional(z.object({ name: z.string(), deleted: z.boolean(), placedAt: text })),
  log: text,
  endedAt: z.optional(z.number()),
  newWarning: text,
  newRetry: z.optional(z.object({ request: z.string(), afterAttempts: z.int(), prompt: text, lastWords: text })),
  earlierWarnings: z.optional(z.array(z.string())),
  earlierWords: z.optional(z.pick(OUTCOME_SCHEMA, { summary: true, refused: true })),
  excused: z.optional(z.array(z.int())),
  newRerun: flag,
  newAttempt: z.optional(z.object({ role: job.shape.role, from: commit, startedAt: z.number() })),
  lastAttempt: z.optional(
    z.object({
      outcome: z.optional(OUTCOME_SCHEMA),
      result: text,
      counts: flag,
      rejection: z.optional(z.object({ reason, output: text })),
    }),
  ),
});

const HOLD_SCHEMA = z.object({
  kind: z.enum(["paused", "stopped"]),
  cause: z.string(),
  agent: text,
  message: z.string(),
  hint: z.string(),
  since: z.number(),
  until: z.optional(z.number()),
});

const LINE_SCHEMA: z.ZodMiniType<Line> = z.object({
  number: z.optional(z.int()),
  tasks: z.optional(z.array(TASK_CHANGE_SCHEMA)),
  defined: z.optional(z.array(TASK_SCHEMA)),
  start: text,
  patches: z.optional(z.array(TASK_PATCH_SCHEMA)),
  tip: text,
  branch: text,
  added: z.optional(z.array(commit)),
  ticked: flag,
  baseAt: text,
  settings: z.optional(SETTINGS_SCHEMA),
  holds: z.optional(z.array(HOLD_SCHEMA)),
  finished: flag,
  damageAccepted: flag,
});

const JOURNAL_FORMAT: Format<Line> = {
  version: 2,
  schema: LINE_SCHEMA,
  // A patch means something only after those before it, so `readRunJournal` completes the migration.
  migrate: ({ tasks, ...rest }) => ({ ...rest, patches: tasks }),
};

export interface RunJournal {
  changes: RunChange[];
  /** How many changes are unknown, because their lines are damaged or gone. */
  lost: number;
  /** The number of the last line, lost or not. */
  length: number;
}

/** Whether a line of the file is damaged although it was written to its end. A live run may be writing it just now. */
function isWholeYetDamaged(path: string, line: number): boolean {
  const isWhole = (readText(path)?.split("\n").length ?? 0) > line;
  return isWhole && readStoredLines(JOURNAL_FORMAT, path).damaged.includes(line);
}

/** From this size on, compiling the schema costs less than it saves. */
const LONG_JOURNAL_BYTES = 100_000;

export function readRunJournal(path: string): RunJournal {
  const isLong = (statOf(path)?.size ?? 0) > LONG_JOURNAL_BYTES;
  const format = isLong ? { ...JOURNAL_FORMAT, schema: z.compile(LINE_SCHEMA) } : JOURNAL_FORMAT;
  const { values, damaged } = readStoredLines(format, path);
  // For each damaged line, the index of the readable line that follows it.
  const followers = damaged.map((line, earlier) => line - 1 - earlier);
  const translate = patchTranslator();
  const changes: RunChange[] = [];
  let length = 0;
  for (const [index, line] of values.entries()) {
    const { number, patches } = line;
    // Without numbers, a damaged line counts as half-written if a resume came next, which begins with its settings.
    const followsLoss = followers.includes(index) && !line.settings;
    length = Math.max(length + 1, number ?? length + 1 + Number(followsLoss));
    changes.push(patches ? { ...line, tasks: patches.map(translate) } : line);
  }
  const last = damaged.at(-1);
  if (last !== undefined && followers.includes(values.length) && isWholeYetDamaged(path, last)) length++;
  // Every run has a first line, with its settings.
  length = Math.max(length, 1);
  return { changes, lost: length - changes.length, length };
}

export function appendToRunJournal(path: string, number: number, change: RunChange): void {
  appendStoredLines(JOURNAL_FORMAT, path, [{ number, ...change }]);
}
