import * as z from "zod";
import { retry, run } from "../commands/run.js";
import { status } from "../commands/status.js";
import { FORMAT_NAMES } from "../tasks/formats.js";
import { count, durationShape, failure, flag, optionalText, text, textOrNull, texts } from "./shapes.js";
import { type McpTool, READ_ONLY, tool } from "./tool.js";

const report = {
  id: textOrNull,
  state: z.enum(["none", "planned", "running", "unfinished", "finished"]),
  ok: z.boolean(),
  base: textOrNull,
  branch: textOrNull.describe("The integration branch, while it holds work that is not on the base"),
  format: text.optional().describe("The format that the task file was read as"),
  needsPerson: texts.describe("The ids of the tasks that will not succeed unless someone does something"),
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
      summary: text.optional().describe("The agent's last message"),
      refused: texts.optional().describe("The tool calls that the agent was refused"),
      warnings: texts.optional(),
    }),
  ),
  usage: z.object({ inputTokens: count.optional(), outputTokens: count.optional(), costUsd: count.optional() }),
};

export const runTool: McpTool = tool({
  name: "run",
  title: "Run a task list",
  description:
    "Run each task of a task file in a worktree of its own, by an agent or its shell command, and land the results on the base. It returns when the run ends, which can take long and cost money. A cancelled run can be resumed.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  input: {
    tasks: optionalText(
      "A Markdown file of `- [ ] title` lines, a folder of them, or YAML or JSON: tasks: [{id, title, description, depends_on, run}]. Default: PRD.md",
    ),
    only: texts.optional().describe("Only the tasks with these ids, and the open tasks that they depend on"),
    task: optionalText("One task for the agent, in place of a file"),
    format: z.enum(FORMAT_NAMES).optional().describe("Default: recognised from the file"),
    agent: optionalText(
      "claude, codex, gemini, opencode, cursor, copilot, qwen, droid or aider. Default: the config's",
    ),
    model: optionalText("The agent's model"),
    base: optionalText("Where the work lands"),
    verify: optionalText("A shell command that must pass on the merged result before a task lands"),
    confine: z
      .literal(true)
      .optional()
      .describe("Let agents, setup, tasks and verify write only to their own worktree"),
    maxParallel: z.int().min(1).optional().describe("Default: 3"),
    maxRetries: z.int().min(0).optional().describe("For each task. Default: 1"),
    maxCost: count.min(0).optional().describe("In dollars. No task starts after that"),
    timeout: durationShape("For each attempt"),
    skipMerge: flag("Leave the base alone, and keep a branch for each task"),
    pr: flag("Leave the base alone, and open a pull request for each task"),
    review: optionalText("A second agent, by name, that reads each task's diff before it lands"),
    landEach: flag("Move the base as each task passes, not once at the end"),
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

export const retryTool: McpTool = tool({
  name: "retry",
  title: "Try a task again",
  description:
    "Try one task of the live or latest run again, and then the tasks that it blocked. A live run takes the request over. Otherwise it returns when those tasks have ended, which can take long and cost money.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  input: {
    task: text.describe("The task's id"),
    prompt: optionalText("More for the agent to go on, such as the answer to its question"),
    run: optionalText("A run's id. Default: the live or latest run that has the task"),
  },
  output: {
    ...report,
    action: z.enum(["ran", "handed-over", "nothing"]),
    retried: texts.describe("The tasks that this call has run"),
    error: failure,
  },
  call: retry,
  failed: ({ ok }) => !ok,
});

export const statusTool: McpTool = tool({
  name: "status",
  title: "Show a run",
  description: "Where the latest run of a task list stands, task by task.",
  annotations: READ_ONLY,
  input: { run: optionalText("A run's id. Default: the latest") },
  output: report,
  call: status,
});
