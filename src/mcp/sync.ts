import * as z from "zod";
import { hasFailed } from "../commands/sync/result.js";
import { sync } from "../commands/sync/sync.js";
import { count, flag, resolutionShape, resolveFlag, text, textOrNull, texts } from "./shapes.js";
import { type McpTool, tool } from "./tool.js";

export const syncTool: McpTool = tool({
  name: "sync",
  title: "Sync worktrees",
  description:
    "Fetch, then rebase worktrees onto their parents or bases, without what has landed. Commit first: one with uncommitted work is skipped. A conflict changes nothing, and names the files. restore undoes it.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
  input: {
    worktrees: z
      .array(text.min(1))
      .optional()
      .describe("Paths, branches or directory names (default: the current one)"),
    push: flag("Push each afterwards, replacing only the user's own commits. Only if the user asked for it"),
    all: flag("Every worktree"),
    onto: text.min(1).optional().describe("Move their own commits to this base or parent, and remember it"),
    resolve: resolveFlag,
  },
  output: {
    root: text,
    branches: z.array(
      z.object({
        branch: textOrNull,
        path: textOrNull,
        onto: textOrNull,
        action: z.enum(["rebased", "current", "landed", "skipped", "conflict", "failed"]),
        detail: text,
        hint: textOrNull,
        commits: count,
        dropped: count,
        files: texts,
        resolution: resolutionShape,
        pushed: z.boolean(),
        pushProblem: z.object({ message: text, hint: text }).nullable(),
      }),
    ),
    undo: textOrNull,
  },
  call: sync,
  failed: ({ branches }) => branches.some(hasFailed),
});
