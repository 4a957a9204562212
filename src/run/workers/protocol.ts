// The messages between a coordinator and its workers. Each side validates what it reads from the queue.
import * as z from "zod/mini";
import { agentNames } from "../../base/agent-names.js";
import { LIMITS } from "../../base/hold.js";
import { ROLES } from "../../base/task.js";
import { SECOND } from "../../base/units.js";

export const PROTOCOL_VERSION = 1;

/** How long a worker may be silent before its jobs go to others. */
export const SILENCE_LIMIT: number = 8 * SECOND;

/** Ids become parts of ref names and file names. */
const id = z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,99}$/i, "expected letters, digits and hyphens"));
const commit = z.string().check(z.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "expected a commit id"));
const text = z.string("expected text");
const amount = z.optional(z.number().check(z.gte(0)));

/** A job as it is queued. */
export const JobMessage = z.object({
  version: z.literal(PROTOCOL_VERSION, `expected format ${PROTOCOL_VERSION}`),
  /** The coordinator's version of coppice. */
  release: text,
  run: id,
  /**
   * The coordinator process that queued it. A resumed run has a new id here, so that workers which have paused the old
   * one's jobs after a failure take them again.
   */
  sender: id,
  id,
  taskId: text,
  title: text,
  role: z.enum(ROLES, `expected one of ${ROLES.join(", ")}`),
  base: text,
  from: commit,
  work: z.union(
    [z.strictObject({ command: text }), z.strictObject({ prompt: text })],
    "expected a command or a prompt",
  ),
  /** Only a name, never a command or its arguments: the worker alone decides how an agent runs. */
  agent: z.optional(text.check(z.refine((name) => agentNames.includes(name), "expected the name of an agent"))),
  /** It becomes an argument, so it must not read as a flag. */
  model: z.optional(text.check(z.regex(/^[^\s-].{0,200}$/, "expected the name of a model"))),
  /** Only a worker that takes shell tasks lets its agent run this. */
  verify: z.optional(text),
  timeoutMs: amount,
  taskList: z.optional(
    text.check(z.refine((path) => !/^\/|(^|\/)\.\.(\/|$)/.test(path), "expected a path inside the repository")),
  ),
  preCommit: z.optional(z.boolean()),
  confine: z.optional(z.boolean()),
  cancelled: z.optional(z.boolean()),
});
export type JobMessage = z.infer<typeof JobMessage>;

/** Stored as the job's BullMQ progress: the try that has the job, or had it last. */
export const CurrentTry = z.object({ tryId: id });

/** A row of a job's BullMQ log. `output` is base64, since a row may end in the middle of a character. */
export const JobProgress = z.object({
  output: z.optional(text),
  activity: z.optional(text),
  warning: z.optional(text),
  edits: z.optional(z.array(text)),
});
export type JobProgress = z.infer<typeof JobProgress>;

/** What a worker completes a job with. */
export const JobResult = z.object({
  version: z.literal(PROTOCOL_VERSION),
  tryId: id,
  commit,
  outcome: z.object({
    ended: z.enum(["done", "failed", "timeout", "aborted", "rate-limited", "credentials", "missing"]),
    message: text,
    hint: z.optional(text),
    tail: text,
    retryAfterMs: amount,
    limit: z.optional(z.enum(LIMITS)),
    lastLine: z.optional(text),
    summary: z.optional(text),
    refused: z.optional(z.array(text)),
    usage: z.object({ inputTokens: amount, outputTokens: amount, costUsd: amount }),
    warnings: z.optional(z.array(text)),
    verdict: z.optional(text),
  }),
});
export type JobResult = z.infer<typeof JobResult>;

/** Why a worker leaves a job to others. */
const Obstacle = z.object({
  kind: z.enum(["release", "shell", "missing", "credentials", "machine"]),
  limit: z.optional(z.enum(LIMITS)),
  message: text,
  hint: text,
});
export type Obstacle = z.infer<typeof Obstacle>;

/** A worker's status on the queue. Every field but the name has a fallback, so that a worker of any version is seen. */
const PublishedStatus = z.object({
  name: text,
  release: z.catch(text, "unknown"),
  repository: z.catch(text, ""),
  agent: z.catch(z.nullable(text), null),
  /** The agents that it runs for a job that names one, beside `agent`. */
  otherAgents: z.catch(z.optional(z.array(text)), undefined),
  shell: z.catch(z.boolean(), false),
  slots: z.catch(z.int().check(z.gte(0)), 1),
  tasks: z.catch(z.array(text), []),
  draining: z.catch(z.boolean(), false),
  /** The name of `recentFailures` on the queue. */
  setbacks: z.catch(z.record(text, Obstacle), {}),
});

export interface WorkerStatus extends Omit<z.infer<typeof PublishedStatus>, "setbacks"> {
  /** What has gone wrong on the worker in the last minute, by the `sender` of the job or by its `senderAndAgent`. */
  recentFailures: Record<string, Obstacle>;
}

export function encodeStatus({ recentFailures, ...status }: WorkerStatus): string {
  return JSON.stringify({ version: PROTOCOL_VERSION, ...status, setbacks: recentFailures });
}

export function decodeStatus(json: string): WorkerStatus | undefined {
  const published = decode(PublishedStatus, json);
  if (!published) return undefined;
  const { setbacks, ...status } = published;
  return { ...status, recentFailures: setbacks };
}

/** What the jobs of one sender have in common that go to the same agent and model. It begins with the sender. */
export const senderAndAgent = ({ sender, agent, model }: Pick<JobMessage, "sender" | "agent" | "model">): string =>
  [sender, agent, model].filter(Boolean).join(" ");

/** Why the worker cannot take the job, if it cannot. The worker and the coordinator both decide by this function. */
export function obstacleTo(
  worker: WorkerStatus,
  job: Pick<JobMessage, "release" | "sender" | "work" | "agent" | "model">,
): Obstacle | undefined {
  const { release, sender, work, agent } = job;
  const { name, otherAgents = [] } = worker;
  const failure = worker.recentFailures[sender];
  if (worker.release !== release) return releaseMismatch(worker, release);
  if (failure?.kind === "machine") return failure;
  if ("command" in work) {
    const hint = "To allow them, start it with --allow-shell.";
    return worker.shell ? undefined : { kind: "shell", message: `The worker ${name} refuses shell tasks.`, hint };
  }
  if (agent !== undefined && agent !== worker.agent && !otherAgents.includes(agent)) {
    const hint = `Install ${agent} there, and start it with --allow-agents ${agent}.`;
    return { kind: "missing", message: `The worker ${name} does not run ${agent}, which a task asks for.`, hint };
  }
  const hint = "Start it with --agent or --agent-command.";
  if (worker.agent === null && agent === undefined)
    return { kind: "missing", message: `The worker ${name} has no agent.`, hint };
  return worker.recentFailures[senderAndAgent(job)];
}

export function releaseMismatch({ name, release }: WorkerStatus, wanted: string): Obstacle {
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

export function describeSchemaError({ issues: [issue] }: z.core.$ZodError): string {
  return `${issue?.path.join(".") || "its data"}: ${issue?.message}`;
}
