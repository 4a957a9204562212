// What an agent is told of the plan that its task comes from. A run stores it once, and each task has a key to its part.

import { basename, relative } from "node:path";
import * as z from "zod/mini";
import type { PlanExcerpt } from "../../agents/prompt.js";
import { realPath } from "../../base/files.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { StoredPassage } from "../../tasks/passages.js";
import type { ListedTask, TaskList } from "../../tasks/read.js";
import { type PlanFile, warnOfUnseen } from "./unseen-plan.js";

/** Its paths are within the checkout, so they hold in every worktree and on every worker. */
export interface PlanNotes {
  passages: Record<string, StoredPassage>;
  documents: string[];
  /** The plan's files and documents that a worktree does not have. */
  absent: string[];
}

const text = z.optional(z.string());

/** @internal */
export const NOTES_SCHEMA = z.object({
  passages: z.record(z.string(), z.object({ heading: z.string(), text: z.string(), parent: text, file: text })),
  documents: z.array(z.string()),
  absent: z.array(z.string()),
});

const MOST_DOCUMENTS = 30;

/** The notes for a list that has work for an agent. It warns of what a worktree made at `start` would not show. */
export async function notesOf(
  project: Project,
  { tasks, passages, documents = [], mentioned }: TaskList,
  start: { base: string; commit: string },
): Promise<PlanNotes | undefined> {
  if (!passages || tasks.every(({ completed, run }) => completed || run !== undefined)) return undefined;
  const worktrees = await listWorktrees(project);
  const located = new Map<string, PlanFile | undefined>();
  const locate = (file: string): PlanFile | undefined => {
    if (located.has(file)) return located.get(file);
    const real = realPath(file);
    const checkout = worktreeAround(real, worktrees);
    return located.set(file, checkout && { checkout, path: relative(checkout.path, real) }).get(file);
  };
  const files = [...new Set(Object.values(passages).flatMap(({ file }) => file ?? []))];
  const shown = documents.slice(0, MOST_DOCUMENTS);
  const others = mentioned?.(locate(files[0] ?? "")?.checkout.path) ?? [];
  const inside = [...new Set([...files, ...shown, ...others])].flatMap((file) => locate(file) ?? []);
  const absent = await warnOfUnseen(project, inside, start);
  // An agent that knew where the user's own copy is might tick it.
  const nameOf = (file: string): string => locate(file)?.path ?? basename(file);
  const named = Object.entries(passages).map(([key, one]) => [key, { ...one, file: one.file && nameOf(one.file) }]);
  return {
    passages: Object.fromEntries(named),
    documents: shown.map((file) => locate(file)?.path ?? file),
    absent: [...absent, ...files.filter((file) => !locate(file)).map(nameOf)],
  };
}

/** A task that has joined a run under a new heading has no passage, and is told only of the file and its documents. */
export function excerptFor(
  { notes, taskList }: { notes?: PlanNotes | undefined; taskList?: string | undefined },
  { id, origin }: ListedTask,
): PlanExcerpt | undefined {
  if (!notes) return undefined;
  const passages: StoredPassage[] = [];
  for (
    let at = notes.passages[origin?.passage ?? ""];
    at && !passages.includes(at);
    at = notes.passages[at.parent ?? ""]
  )
    passages.unshift(at);
  const file = passages[0]?.file ?? taskList;
  if (!file) return undefined;
  return {
    file,
    inWorktree: !notes.absent.includes(file),
    id: origin?.explicitId ? id : undefined,
    passages,
    documents: notes.documents.filter((document) => !notes.absent.includes(document)),
  };
}
