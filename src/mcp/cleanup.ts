import * as z from "zod";
import { remove } from "../commands/remove.js";
import { restore } from "../commands/restore/restore.js";
import { sweep } from "../commands/sweep/sweep.js";
import {
  branchOutcomeShape,
  count,
  durationShape,
  flag,
  optionalText,
  text,
  textOrNull,
  texts,
  worktreeOutcomeShape,
} from "./shapes.js";
import { type McpTool, tool } from "./tool.js";

const annotations = { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false };

const choices = {
  dryRun: flag("Report the same decisions, and change nothing"),
  keepBranches: flag("Delete no branch"),
};

const outcomes = {
  root: text,
  dryRun: z.boolean(),
  worktrees: z.array(worktreeOutcomeShape),
  branches: z.array(branchOutcomeShape),
};

export const removeTool: McpTool = tool({
  name: "remove",
  title: "Remove worktrees",
  description:
    "Remove the named worktrees, and their branches if those have landed. One that holds work or is in use is preserved, with the reason: tell the user, and do not force it. restore undoes a removal.",
  annotations,
  input: { worktrees: z.array(text.min(1)).min(1).describe("Paths, branches or directory names"), ...choices },
  output: { ...outcomes, unmatched: texts },
  call: remove,
  failed: ({ worktrees }) => worktrees.some(({ action }) => action === "preserved"),
});

export const sweepTool: McpTool = tool({
  name: "sweep",
  title: "Sweep worktrees",
  description:
    "Remove every idle worktree that holds no work, and its branch if that has landed. Whatever is in doubt is preserved, with the reason. Call it before you end. restore undoes it.",
  annotations,
  input: {
    ...choices,
    conservative: flag("Also preserve clean worktrees whose branch has not landed"),
    all: flag("Include worktrees outside the managed directories"),
    mergedBranches: flag("Also delete landed branches that have no worktree"),
    minAge: durationShape("Preserve worktrees active more recently than this (default 15m; 0 turns it off)"),
    trim: flag("Delete build output from worktrees that are preserved but idle"),
  },
  output: {
    ...outcomes,
    counts: z.object({ removed: count, preserved: count, skipped: count, branchesDeleted: count }),
    freedBytes: count,
  },
  call: sweep,
});

export const restoreTool: McpTool = tool({
  name: "restore",
  title: "Restore a worktree",
  description: "Bring back a removed branch and worktree, with its saved files. It never overwrites newer work.",
  // Each call undoes one more removal, and undoing a remote branch's deletion pushes it.
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true },
  input: {
    target: optionalText(
      "A removal's id, a branch, or a landing's id to move its base back. Default: the latest removal",
    ),
  },
  output: {
    restored: z.array(
      z.object({
        id: text,
        branch: textOrNull,
        path: textOrNull,
        remote: z.optional(text.describe("Set if it is the branch on this remote that came back")),
        movedBack: z.optional(z.object({ from: text, to: text }).describe("Set for the base of an undone landing")),
        files: texts,
        left: texts.describe("Saved files that newer ones were in the way of"),
      }),
    ),
  },
  call: restore,
});
