import * as z from "zod";
import { parseDuration } from "../index.js";

export const text = z.string();
export const texts = z.array(text);
export const textOrNull = text.nullable();
export const count = z.number();

export const flag = (description: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(description);

export const words = (description: string): z.ZodOptional<z.ZodString> => text.min(1).optional().describe(description);

/** Text such as `15m`, which the tool gets as milliseconds. */
export const duration = (description: string): z.ZodOptional<z.ZodType<number | undefined, string>> =>
  text
    .refine(
      (value) => parseDuration(value) !== undefined,
      "Give a duration with its unit, such as 90s, 15m or 2h, or 0",
    )
    .transform(parseDuration)
    .optional()
    .describe(`${description}, such as 15m or 2h`);

export const failure = z.object({ code: text, message: text, hint: text }).optional().describe("What was left undone");

export const worktreeOutcome = z.object({
  path: text,
  branch: textOrNull,
  action: z.enum(["removed", "pruned", "preserved", "skipped"]),
  reason: text,
  detail: text,
  hint: text.optional(),
  saved: texts.describe("Files kept for restore"),
  id: text.optional().describe("What restore undoes it by"),
});

export const branchOutcome = z.object({
  name: text,
  commit: text,
  action: z.enum(["deleted", "kept"]),
  detail: text,
  hint: text.optional(),
});
