import * as z from "zod";
import { run, status } from "../index.js";
import { count, duration, failure, flag, text, textOrNull, texts, words } from "./shapes.js";
import { type Tool, tool } from "./tool.js";

const report = {
  id: textOrNull,
  state: z.enum(["none", "planned", "running", "unfinished", "finished"]),
  ok: z.boolean(),
  base: textOrNull,
  branch: textOrNull.describe("The integration branch, while it holds work that is not on the base"),
  tasks: z.array(
    z.object({
      id: text,
      title: text,
      status: text,
      branch: textOrNull,
      commit: textOrNull,
      attempts: count,
      log: textOrNull,
      reason: text.optional(),
      next: text.optional().describe("The command to run next"),
      pullRequest: text.optional(),
    }),
  ),
  usage: z.object({ inputTokens: count.optional(), outputTokens: count.optional(), costUsd: count.optional() }),
};

export const runTool: Tool = tool({
  name: "run",
  title: "Run a task list",
  description:
    "Run each task of a task file in a worktree of its own, by an agent or its shell command, and land the results on the base. It returns when the run ends, which can take long and cost money. A cancelled run can be resumed.",
  hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  input: {
    tasks: words(
      "A Markdown file of `- [ ] title` lines, a folder of them, or YAML or JSON: tasks: [{id, title, description, depends_on, run}]. Default: PRD.md",
    ),
    agent: words("claude, codex, gemini, opencode, cursor, copilot, qwen, droid or aider. Default: the config's"),
    model: words("The agent's model"),
    base: words("Where the work lands"),
    verify: words("A shell command that must pass on the merged result before a task lands"),
    maxParallel: z.int().min(1).optional().describe("Default: 3"),
    maxRetries: z.int().min(0).optional().describe("For each task. Default: 1"),
    maxCost: count.min(0).optional().describe("In dollars. No task starts after that"),
    timeout: duration("For each attempt"),
    skipMerge: flag("Leave the base alone, and keep a branch for each task"),
    pr: flag("Leave the base alone, and open a pull request for each task"),
    keepFailed: flag("Leave a failed task's worktree in place"),
    dryRun: flag("Report the plan, and change nothing"),
    resume: flag("Continue the latest unfinished run"),
  },
  output: {
    ...report,
    waves: z.array(texts).optional().describe("In a dry run, the order of the tasks"),
    error: failure,
  },
  call: run,
  failed: ({ ok, error }) => !ok || error !== undefined,
});

export const statusTool: Tool = tool({
  name: "status",
  title: "Show a run",
  description: "Where the latest run of a task list stands, task by task.",
  hints: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: { run: words("A run's id. Default: the latest") },
  output: report,
  call: status,
});
