import * as z from "zod";
import { finish, finishState, list, start } from "../index.js";
import { branchOutcome, count, failure, flag, text, textOrNull, texts, words, worktreeOutcome } from "./shapes.js";
import { type Tool, tool } from "./tool.js";

export const listTool: Tool = tool({
  name: "list",
  title: "List worktrees",
  description:
    "Each git worktree: its branch, changes, users, conflicts, whether it has landed, and what sweep would do.",
  hints: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: { size: flag("Measure each worktree on disk, which is slow") },
  output: {
    root: text,
    worktrees: z.array(
      z.object({
        path: text,
        branch: textOrNull,
        main: z.boolean(),
        current: z.boolean(),
        base: textOrNull,
        ahead: count.nullable(),
        behind: count.nullable(),
        changed: count.nullable(),
        untracked: count.nullable(),
        paused: textOrNull,
        lastActivity: count.nullable().describe("Milliseconds since the epoch"),
        owner: textOrNull.describe("The tool that made it"),
        users: z.array(z.object({ pid: count, name: text })),
        port: count.nullable().describe("The first of ten ports reserved for it"),
        landed: z.boolean().nullable(),
        sweep: z.object({ action: text, reason: text, detail: text }),
        conflictsWith: texts,
        bytes: count.nullable(),
      }),
    ),
  },
  call: list,
});

export const startTool: Tool = tool({
  name: "start",
  title: "Start a worktree",
  description:
    "Get a worktree for one unit of parallel work, with its dependencies installed, and work at the path returned. It fetches the base and runs the project's setup. The same branch gives the same worktree again.",
  // With a prompt or `unique`, each call makes another.
  hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true },
  input: {
    branch: words("A new or existing branch"),
    base: words("The branch to start from and land on. Default: the repository's default branch"),
    prompt: words("With no branch, a description of the work to name one from"),
    unique: flag("If the name is taken, take a free one"),
    fetch: flag("Default: true"),
    setup: flag("Default: true"),
  },
  output: {
    path: text,
    branch: text,
    commit: text,
    base: textOrNull,
    from: textOrNull,
    action: z.enum(["created", "attached", "reused", "reset"]),
    setup: z.object({ status: z.enum(["ok", "failed", "none"]), commands: texts, log: textOrNull }).nullable(),
  },
  call: start,
});

const outcome = z.enum(["merge", "pr", "keep", "discard"]);

export const finishTool: Tool = tool({
  name: "finish",
  title: "Finish a worktree",
  description:
    "With no outcome, only report a worktree's state. Show that to the user and ask which outcome they want; never choose for them. merge squashes onto the base and removes the worktree. pr pushes and opens a pull request. keep leaves it until it lands. discard removes worktree and branch, and needs confirm; restore undoes it.",
  hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
  input: {
    worktree: words("A path, a branch or a directory name. Default: the one around directory"),
    outcome: outcome.optional().describe("The user's choice"),
    message: words("merge: the commit message"),
    push: flag("merge: push the base afterwards"),
    title: words("pr: its title"),
    body: words("pr: its body"),
    draft: flag("pr: open a draft"),
    confirm: words("discard: the branch's name, as the user confirmed it"),
    confirmRemote: words("discard: the branch's name again, to delete the remote branch too"),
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
    pushed: z.boolean().optional(),
    pullRequest: z.object({ action: z.enum(["opened", "existing", "pushed"]), url: textOrNull }).nullish(),
    worktree: worktreeOutcome.nullish(),
    branchOutcome: branchOutcome.nullish(),
    remoteDeleted: z.boolean().optional(),
    error: failure,
  },
  async call({ outcome, ...options }) {
    if (outcome) return finish({ ...options, outcome });
    const state = await finishState(options);
    return { root: state.root, state };
  },
  failed: ({ error }) => error !== undefined,
});
