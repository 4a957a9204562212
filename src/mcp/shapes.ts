import * as z from "zod";
import { AGENT_STATES } from "../agents/interactive.js";
import { parseDuration } from "../base/units.js";

export const text = z.string();
export const texts = z.array(text);
export const textOrNull = text.nullable();
export const count = z.number();

export const flag = (description: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(description);

export const optionalText = (description: string): z.ZodOptional<z.ZodString> =>
  text.min(1).optional().describe(description);

/** Text such as `15m`, which the tool gets as milliseconds. */
export const durationShape = (description: string): z.ZodOptional<z.ZodType<number | undefined, string>> =>
  text
    .refine(
      (value) => parseDuration(value) !== undefined,
      "Give a duration with its unit, such as 90s, 15m or 2h, or 0",
    )
    .transform(parseDuration)
    .optional()
    .describe(`${description}, such as 15m or 2h`);

export const optionalWorktree = optionalText("A path, a branch or a directory name. Default: the one around directory");

export const resolveFlag = flag("Have an agent resolve a conflict, which can take minutes and cost money");

export const resolutionShape = z
  .object({
    agent: text,
    accepted: z.boolean(),
    files: texts,
    otherFiles: texts,
    verified: z.boolean(),
    usage: z.object({ costUsd: count.optional() }),
    log: text,
  })
  .nullish();

export const failure = z.object({ code: text, message: text, hint: text }).optional().describe("What was left undone");

export const worktreeOutcomeShape = z.object({
  path: text,
  branch: textOrNull,
  action: z.enum(["removed", "pruned", "preserved", "skipped"]),
  reason: text,
  detail: text,
  hint: text.optional(),
  saved: texts.describe("Files kept for restore"),
  id: text.optional().describe("What restore undoes it by"),
});

export const branchOutcomeShape = z.object({
  name: text,
  commit: text,
  action: z.enum(["deleted", "kept"]),
  detail: text,
  hint: text.optional(),
});

export const agentShape = z.object({
  name: text,
  state: z.enum(AGENT_STATES).describe("waiting needs an answer or an approval; idle means that its turn is over"),
  since: count.describe("Milliseconds since the epoch"),
  message: textOrNull.describe("Its question or its last words"),
  approval: z.boolean().describe("A dialog is open, which only the user can answer"),
  hosted: z.boolean().describe("send, peek and stop reach it"),
  costUsd: count.nullable(),
});

export const serviceShape = z.object({
  name: text,
  state: z.enum(["running", "exited"]),
  ports: z.array(count).describe("Where it listens now"),
  addresses: texts,
  exitCode: count.nullable(),
  output: textOrNull.describe("Its last lines, once it has exited"),
});
