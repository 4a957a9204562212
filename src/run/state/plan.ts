import * as z from "zod/mini";
import type { Format } from "../../repo/stored.js";
import { plainFormat } from "../../tasks/files.js";
import { FORMAT_NAMES } from "../../tasks/formats.js";
import type { ListedTask, TaskFormat } from "../../tasks/read.js";
import type { RunOptions, RunSettings } from "../options.js";
import { SETTINGS_SCHEMA } from "../options.js";
import { NOTES_SCHEMA, type PlanNotes } from "../planning/plan-notes.js";

/** Open issues. Stored runs call them `github`, whatever the forge. */
export interface IssueSource {
  kind: "github";
  repo?: string | undefined;
  /** They are on the forge of the base's remote, where `--github` would insist on that one. */
  anyForge?: true | undefined;
}

export type TaskSource =
  // It has a `format` only if the user asked for one.
  | { kind: "file"; path: string; format?: TaskFormat | undefined }
  | IssueSource
  // The one task of `--task`.
  | { kind: "text"; text: string }
  // Only in the plan that stands in for a damaged one.
  | { kind: "unknown" };

/** What a run sets out to do. Its file never changes: the journal has the tasks that joined or were edited since. */
export interface RunPlan {
  id: string;
  startedAt: number;
  source: TaskSource;
  /** The task file or folder, as a path within the checkout that holds it. */
  taskList?: string | undefined;
  /** The format that the task file was read as. */
  format?: TaskFormat | undefined;
  tasks: ListedTask[];
  notes?: PlanNotes | undefined;
  /** The options that chose the tasks and the base, as the user gave them. */
  given: Pick<RunOptions, "label" | "base" | "fetch" | "only">;
  /** The settings that the run began with. A resume journals its own. */
  settings: RunSettings;
  mode: "merge" | "branches" | "pull-requests";
  /** The base's label, such as `main` or `upstream/main`. */
  base: string;
  /** The commit that the integration branch began at. */
  start: string;
  /** The first name of the integration branch. */
  branch: string;
}

/** The format in which to read a run's task file again. A run that has not stored one knew only the plain formats. */
export function formatOfPlan({ source, format }: Pick<RunPlan, "source" | "format">): TaskFormat | undefined {
  return source.kind === "file" ? (format ?? source.format ?? plainFormat(source.path)) : undefined;
}

/** Version 1 has the user's options only in `again`, a command line. */
function fromVersion1({ again, ...plan }: Record<string, unknown>): unknown {
  if (typeof again !== "string") return plan;
  const words = (again.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? []).map((word) => word.replace(/'([^']*)'|\\(')/g, "$1$2"));
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  const value = (flag: string): string | undefined =>
    flags.includes(flag) ? flags[flags.indexOf(flag) + 1] : undefined;
  const agent = { agent: value("--agent"), agentCommand: value("--agent-command"), model: value("--model") };
  const given = { label: value("--label"), base: value("--base") };
  return { ...plan, given, settings: { ...agent, verify: value("--verify") } };
}

const text = z.optional(z.string());

/** @internal */
export const TASK_SCHEMA = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  run: text,
  group: z.optional(z.number()),
  dependsOn: z.array(z.string()),
  allowEmpty: z.boolean(),
  completed: z.boolean(),
  agent: text,
  model: text,
  timeoutMs: z.optional(z.number()),
  verify: text,
  files: z.optional(z.array(z.string())),
  origin: z.optional(
    z.object({
      explicitId: z.boolean(),
      place: z.string(),
      file: text,
      rank: z.int(),
      copies: z.int(),
      onlyWithContent: z.boolean(),
      onlyWithTitle: z.boolean(),
      passage: text,
    }),
  ),
});

export const PLAN_FORMAT: Format<RunPlan> = {
  version: 2,
  schema: z.object({
    id: z.string(),
    startedAt: z.number(),
    source: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("file"), path: z.string(), format: z.optional(z.enum(FORMAT_NAMES)) }),
      z.object({ kind: z.literal("github"), repo: text, anyForge: z.optional(z.literal(true)) }),
      z.object({ kind: z.literal("text"), text: z.string() }),
    ]),
    taskList: text,
    format: z.optional(z.enum(FORMAT_NAMES)),
    tasks: z.array(TASK_SCHEMA),
    notes: z.optional(NOTES_SCHEMA),
    given: z.object({ label: text, base: text, fetch: z.optional(z.boolean()), only: z.optional(z.array(z.string())) }),
    settings: SETTINGS_SCHEMA,
    mode: z.enum(["merge", "branches", "pull-requests"]),
    base: z.string(),
    start: z.string(),
    branch: z.string(),
  }),
  migrate: fromVersion1,
};
