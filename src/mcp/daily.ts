import * as z from "zod";
import { warn } from "../base/events.js";
import { finish } from "../commands/finish/finish.js";
import { finishState } from "../commands/finish/state.js";
import { list } from "../commands/list/list.js";
import { startSession } from "../commands/start/session.js";
import { start } from "../commands/start/start.js";
import {
  agentShape,
  branchOutcomeShape,
  count,
  failure,
  flag,
  optionalText,
  resolutionShape,
  resolveFlag,
  serviceShape,
  text,
  textOrNull,
  texts,
  worktreeOutcomeShape,
} from "./shapes.js";
import { type McpTool, tool } from "./tool.js";

const setupProblem = z
  .object({ state: z.enum(["failed", "interrupted", "outdated", "pending"]), reason: text, log: textOrNull })
  .nullable()
  .describe("Dependencies may be missing or stale. Calling start for the branch runs setup again");

const work = {
  base: textOrNull,
  parent: textOrNull.describe("The unlanded branch that it is stacked on"),
  stackProblem: z.object({ message: text, hint: text }).nullable(),
  ahead: count.nullable(),
  behind: count.nullable(),
  conflictsWith: texts,
  pullRequest: z
    .object({
      number: count,
      url: text,
      state: text,
      draft: z.boolean(),
      checks: z.object({ state: text, failed: count }).nullable().describe("Null if they are of another commit"),
      review: text,
      fetchedAt: count,
    })
    .nullable()
    .describe("As last fetched"),
};

export const listTool: McpTool = tool({
  name: "list",
  title: "List worktrees",
  description:
    "Each git worktree: its branch, changes, users, conflicts, whether it has landed, and what sweep would do. Also unlanded branches that have no worktree.",
  annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  input: {
    size: flag("Measure each worktree on disk, which is slow"),
    fetch: flag("Fetch the bases, and each pull request's checks and review"),
  },
  output: {
    root: text,
    worktrees: z.array(
      z.object({
        path: text,
        branch: textOrNull,
        main: z.boolean(),
        current: z.boolean(),
        ...work,
        changed: count.nullable(),
        untracked: count.nullable(),
        paused: textOrNull,
        lastActivity: count.nullable().describe("Milliseconds since the epoch"),
        owner: textOrNull.describe("The tool that made it"),
        users: z.array(z.object({ pid: count, name: text })),
        agent: agentShape.nullable(),
        services: z.array(serviceShape),
        port: count.nullable().describe("The first of ten ports reserved for it"),
        setupProblem,
        landed: z.boolean().nullable(),
        sweep: z.object({ action: text, reason: text, detail: text }),
        bytes: count.nullable(),
      }),
    ),
    branches: z.array(z.object({ branch: text, ...work, hint: text })),
  },
  call: list,
});

export const startTool: McpTool = tool({
  name: "start",
  title: "Start a worktree",
  description:
    "Get a worktree for one unit of parallel work, with its dependencies installed, and work at the path returned. It fetches the base and runs the project's setup. The same branch gives the same worktree again.",
  // Not idempotent: with a prompt or `unique`, each call makes another worktree.
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true },
  input: {
    branch: optionalText("A new or existing branch"),
    base: optionalText("The branch to start from and land on. Default: the repository's default branch"),
    prompt: optionalText("The agent's first message. With no branch, one is named from it"),
    detach: flag(
      "Hand the work to another agent, opened there in tmux. That costs money. Lead it with wait, peek, send and stop",
    ),
    agent: optionalText("That agent: claude, codex, gemini, opencode or another. It implies detach"),
    model: optionalText("That agent's model"),
    unique: flag("If the name is taken, take a free one"),
    carry: flag("Move the uncommitted work of the checkout at cwd there, which ends clean. restore undoes it"),
    fetch: flag("Default: true"),
    setup: flag("Default: true"),
    confine: z.literal(true).optional().describe("Let all code that coppice runs there write only to that worktree"),
    baseline: flag("Also run the project's tests, to know whether they pass before any change"),
  },
  output: {
    path: text,
    branch: text,
    commit: text,
    base: textOrNull,
    from: textOrNull,
    action: z.enum(["created", "attached", "reused", "reset"]),
    setup: z.object({ status: z.enum(["ok", "failed", "none"]), commands: texts, log: textOrNull }).nullable(),
    baseline: z
      .object({
        status: z.enum(["passed", "failed", "skipped"]),
        command: text.optional(),
        log: text.optional(),
        reason: text.optional(),
      })
      .nullable(),
    carried: z.object({ id: text, from: text, files: texts }).nullable(),
    setupProblem,
    agent: agentShape.nullable().optional(),
  },
  call: (options) => {
    if (options.detach || options.agent) return startSession(options);
    if (options.model) warn(options, "model has no effect without detach or agent.");
    return start(options);
  },
});

const outcome = z.enum(["merge", "pr", "keep", "discard"]);

export const finishTool: McpTool = tool({
  name: "finish",
  title: "Finish a worktree",
  description:
    "With no outcome, only report a worktree's state. Show that to the user and ask which outcome they want; never choose for them. merge squashes onto the base and removes the worktree. pr pushes and opens a pull request. keep leaves it until it lands. discard removes worktree and branch, and needs confirm; restore undoes it. Leave the worktree before a merge or a discard, and name it.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
  input: {
    worktree: optionalText(
      "A path, a directory name, or a branch with or without a worktree. Default: the one around directory",
    ),
    outcome: outcome.optional().describe("The user's choice"),
    commit: flag("merge, pr: first commit what is uncommitted"),
    message: optionalText("merge, or pr with commit: the commit message"),
    push: flag("merge: push the base afterwards"),
    resolve: resolveFlag,
    title: optionalText("pr: its title"),
    body: optionalText("pr: its body"),
    draft: flag("pr: open a draft"),
    discardOthers: flag("merge, pr: then stop and discard the other attempts at the same prompt"),
    confirm: optionalText("discard: the branch's name, as the user confirmed it"),
    confirmRemote: optionalText("discard: the branch's name again, to delete the remote branch too"),
  },
  output: {
    root: text,
    state: z
      .object({
        path: text,
        name: text,
        base: text,
        commits: z.array(z.object({ subject: text })),
        ahead: count,
        behind: count,
        uncommitted: texts,
        unpushed: count,
        paused: textOrNull,
        remoteBranch: textOrNull,
        landed: z.boolean(),
        landing: text,
      })
      .optional()
      .describe("When no outcome was given"),
    outcome: outcome.optional(),
    base: textOrNull.optional(),
    commit: textOrNull.optional().describe("The squash"),
    landingId: text.optional().describe("restore undoes the landing by this id, while it is the base's unpushed tip"),
    committed: text.optional().describe("The commit that was made of the uncommitted work"),
    resolution: resolutionShape,
    pushed: z.boolean().optional(),
    pullRequest: z.object({ action: z.enum(["opened", "existing", "pushed"]), url: textOrNull }).nullish(),
    worktree: worktreeOutcomeShape.nullish(),
    branchOutcome: branchOutcomeShape.nullish(),
    others: z.array(z.object({ branch: text, problem: textOrNull })).optional(),
    remoteDeleted: z.boolean().optional(),
    error: failure,
  },
  async call({ outcome, ...options }) {
    if (outcome) return finish({ ...options, outcome });
    for (const name of [
      "commit",
      "message",
      "push",
      "resolve",
      "title",
      "body",
      "draft",
      "discardOthers",
      "confirm",
      "confirmRemote",
    ] as const)
      if (options[name] !== undefined) warn(options, `${name} has no effect without an outcome.`);
    const state = await finishState(options);
    return { root: state.root, state };
  },
  failed: ({ error }) => error !== undefined,
});
