// All that a coordinator and its workers say to each other. Each side checks what it reads.
import * as z from "zod/mini";
import { SECOND } from "../../base/units.js";

export const FORMAT = 1;

/** How long a worker may be silent before its jobs go to others. */
export const SILENCE: number = 8 * SECOND;

/** Ids become parts of ref names and file names. */
const id = z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,99}$/i, "expected letters, digits and hyphens"));
const commit = z.string().check(z.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "expected a commit id"));
const text = z.string("expected text");
const amount = z.optional(z.number().check(z.gte(0)));

/** A job as it is queued. */
export const Ticket = z.object({
  version: z.literal(FORMAT, `expected format ${FORMAT}`),
  /** The coordinator's version of coppice. */
  release: text,
  run: id,
  /** The process that queued it. A resumed run has a new one, so that workers give it a fresh chance. */
  sender: id,
  id,
  taskId: text,
  title: text,
  role: z.enum(["task", "resolve", "fix"], "expected task, resolve or fix"),
  base: text,
  from: commit,
  work: z.union(
    [z.strictObject({ command: text }), z.strictObject({ prompt: text })],
    "expected a command or a prompt",
  ),
  timeoutMs: amount,
  taskList: z.optional(
    text.check(z.refine((path) => !/^\/|(^|\/)\.\.(\/|$)/.test(path), "expected a path inside the repository")),
  ),
  cancelled: z.optional(z.boolean()),
});
export type Ticket = z.infer<typeof Ticket>;

/** A job's progress: the try that has it, or had it last. */
export const Holder = z.object({ tryId: id });

/** A row of a job's log. `output` is base64, since a row may end inside a character. */
export const News = z.object({
  output: z.optional(text),
  activity: z.optional(text),
  edits: z.optional(z.array(text)),
});
export type News = z.infer<typeof News>;

/** A job's result. */
export const Receipt = z.object({
  version: z.literal(FORMAT),
  tryId: id,
  commit,
  outcome: z.object({
    ended: z.enum(["done", "failed", "timeout", "aborted", "rate-limited", "credentials", "missing"]),
    message: text,
    hint: z.optional(text),
    tail: text,
    retryAfterMs: amount,
    usage: z.object({ inputTokens: amount, outputTokens: amount, costUsd: amount }),
  }),
});
export type Receipt = z.infer<typeof Receipt>;

/** Why a worker leaves a job to others. */
const Obstacle = z.object({
  kind: z.enum(["release", "shell", "missing", "credentials", "machine"]),
  message: text,
  hint: text,
});
export type Obstacle = z.infer<typeof Obstacle>;

/** What a worker says of itself. All but its name has a fallback, so that one of any version can be reported. */
export const Presence = z.object({
  name: text,
  release: z.catch(text, "unknown"),
  repository: z.catch(text, ""),
  agent: z.catch(z.nullable(text), null),
  shell: z.catch(z.boolean(), false),
  slots: z.catch(z.int().check(z.gte(0)), 1),
  tasks: z.catch(z.array(text), []),
  draining: z.catch(z.boolean(), false),
  /** What has lately gone wrong on it, by the sender of the job. */
  setbacks: z.catch(z.record(text, Obstacle), {}),
});
export type Presence = z.infer<typeof Presence>;

/** Undefined if the worker can take the job. Worker and coordinator judge by this one rule. */
export function obstacleTo(
  worker: Presence,
  { release, sender, work }: Pick<Ticket, "release" | "sender" | "work">,
): Obstacle | undefined {
  const { name } = worker;
  const setback = worker.setbacks[sender];
  if (worker.release !== release) return otherRelease(worker, release);
  if (setback?.kind === "machine") return setback;
  if ("command" in work) {
    const hint = "To allow them, start it with --allow-shell.";
    return worker.shell ? undefined : { kind: "shell", message: `The worker ${name} refuses shell tasks.`, hint };
  }
  const hint = "Start it with --agent or --agent-command.";
  return worker.agent === null ? { kind: "missing", message: `The worker ${name} has no agent.`, hint } : setback;
}

export function otherRelease({ name, release }: Presence, wanted: string): Obstacle {
  return {
    kind: "release",
    message: `The worker ${name} is coppice ${release}, and the run is coppice ${wanted}.`,
    hint: "Install the same version on both machines.",
  };
}

/** Undefined unless it is JSON of that shape. */
export function decode<T>(schema: z.ZodMiniType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export function describeFlaw({ issues: [issue] }: z.core.$ZodError): string {
  return `${issue?.path.join(".") || "its data"}: ${issue?.message}`;
}
