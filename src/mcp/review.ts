import * as z from "zod";
import { compare } from "../commands/review/compare.js";
import { diff } from "../commands/review/diff.js";
import type { DiffFile } from "../commands/review/files.js";
import { count, flag, optionalText, optionalWorktree, text, textOrNull } from "./shapes.js";
import { type McpTool, READ_ONLY, tool } from "./tool.js";

/** A result goes whole into the caller's context, so these bound it. */
const MOST_FILES = 100;
const PAGE_CHARACTERS = 30_000;
const LONGEST_TAIL = 2000;

const SIGNS = { context: " ", added: "+", deleted: "-" } as const;

function patchOf({ path, oldPath, hunks }: DiffFile): string {
  const lines = hunks.flatMap(({ header, lines }) => [header, ...lines.map((line) => SIGNS[line.kind] + line.text)]);
  return lines.length === 0 ? "" : `--- ${oldPath ?? path}\n+++ ${path}\n${lines.join("\n")}\n`;
}

export const diffTool: McpTool = tool({
  name: "diff",
  title: "Read a worktree's work",
  description:
    "All of a worktree's work since it left its base or parent: commits, edits and untracked files. It takes a branch with no worktree too. A long patch comes in pages.",
  annotations: READ_ONLY,
  input: {
    worktree: optionalWorktree,
    stat: flag("Only the files and their counts"),
    path: optionalText("Only this file or directory, from the top of the worktree"),
    offset: z.int().min(0).optional().describe("The nextOffset of the page before"),
  },
  output: {
    base: textOrNull,
    paused: textOrNull,
    files: z.array(z.object({ path: text, status: text, added: count, deleted: count, omitted: textOrNull })),
    moreFiles: count.describe("How many are not listed. Narrow it with path"),
    patch: text.describe("To read, not to apply"),
    nextOffset: count.nullable().describe("Set if the patch goes on"),
  },
  async call({ path, offset = 0, ...options }) {
    const result = await diff(options);
    const within = path?.replace(/^\.\/|\/$/g, "");
    const files = result.files.filter((file) => !within || within === "." || `${file.path}/`.startsWith(`${within}/`));
    const patch = files.map(patchOf).join("");
    const end = offset + PAGE_CHARACTERS;
    return {
      ...result,
      files: files.slice(0, MOST_FILES),
      moreFiles: Math.max(0, files.length - MOST_FILES),
      patch: patch.slice(offset, end),
      nextOffset: end < patch.length ? end : null,
    };
  },
});

export const compareTool: McpTool = tool({
  name: "compare",
  title: "Compare attempts",
  description:
    "The size, verify result and cost of each of several attempts at one prompt, uncommitted work included. It runs the project's verify on each.",
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  input: {
    name: optionalText("The name that they were started with"),
    verify: flag("Default: true"),
  },
  output: {
    name: text,
    attempts: z.array(
      z.object({
        branch: text,
        path: textOrNull,
        agent: z.object({ name: text, state: text }).nullable(),
        size: z.object({ files: count, added: count, deleted: count }).nullable(),
        uncommitted: z.boolean(),
        verify: z.object({ passed: z.boolean(), log: textOrNull, tail: text }).nullable(),
        costUsd: count.nullable(),
        problem: textOrNull,
      }),
    ),
  },
  async call({ verify: runsVerify, ...options }) {
    const { name, attempts } = await compare({ ...options, verify: runsVerify === false ? "" : undefined });
    return {
      name,
      attempts: attempts.map(({ verify, ...rest }) => ({
        ...rest,
        verify: verify && { ...verify, tail: verify.tail.slice(-LONGEST_TAIL) },
      })),
    };
  },
});
