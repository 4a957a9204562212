import { accessSync, chmodSync, constants, readFileSync, statSync } from "node:fs";
import { toCoppiceError } from "../base/errors.js";
import { realPath, writeAtomically } from "../base/files.js";
import type { TaskFormat } from "./formats.js";
import { EntryIndex, type ListedTask } from "./identity.js";
import { type OpenPlan, openPlan } from "./readers/choose.js";
import { applyEdits, type Edit, fileError, type SourceFile, type TaskEntry } from "./source.js";

export interface TickResult {
  /** The ids of the tasks that have no tick: gone from the file, or no longer told from another. */
  missing: string[];
  /** Set when a file could not be read or written. */
  problem?: string;
}

export type Parse = (source: SourceFile) => TaskEntry[];

/** Parses without warnings, which reading the list has given already. */
export const quietParser =
  (plan: OpenPlan): Parse =>
  (source) =>
    plan.parse(source, () => {});

const ROUNDS = 3;

/** Sub-tasks that are ticked together each name their parent's edit, which is made once. */
function parentEdits(changed: TaskEntry[]): Edit[] {
  const edits = changed.flatMap((entry) => (entry.completed ? entry.parentEdits?.() : entry.parentUnticks?.()) ?? []);
  return [...new Map(edits.map((edit) => [edit.start, edit])).values()];
}

/**
 * The text with exactly these entries ticked or unticked, proved by reading it back. A tick can reach other tasks
 * through a YAML anchor; the next round gives those a `completed: false` of their own.
 */
export function markedText(
  source: SourceFile,
  entries: TaskEntry[],
  marks: Map<TaskEntry, boolean>,
  parse: Parse,
): string {
  const wanted = entries.map((entry) => marks.get(entry) ?? entry.completed);
  let { text } = source;
  let now = entries;
  for (let round = 0; round < ROUNDS && now.length === wanted.length; round++) {
    const edits = now.flatMap((entry, index) =>
      entry.completed === wanted[index] ? [] : entry.tickEdit(!entry.completed),
    );
    if (edits.length === 0)
      return applyEdits(text, parentEdits(now.filter((entry, index) => entry.completed !== entries[index]?.completed)));
    text = applyEdits(text, edits);
    now = parse({ ...source, text });
  }
  throw fileError(source.file, "cannot be ticked without changing other tasks.", "Tick the landed tasks by hand.");
}

/**
 * Writes the file's new text. It returns false, and writes nothing, if the user has saved the file since it was read.
 */
export function replaceText({ file, bom, text }: SourceFile, next: string): boolean {
  if (next === text) return true;
  const target = realPath(file);
  accessSync(target, constants.W_OK);
  const mode = statSync(target).mode & 0o7777;
  if (readFileSync(target, "utf8") !== bom + text) return false;
  writeAtomically(target, bom + next, mode);
  // A new file's mode is narrowed by the umask.
  chmodSync(target, mode);
  return true;
}

/** Marks the tasks that it can find, and removes them from `left`. False if a file changed meanwhile. */
function tryMarking(plan: OpenPlan, left: Set<ListedTask>, completed: boolean): boolean {
  const parse = quietParser(plan);
  const files = plan.sources.map((source) => ({ source, entries: parse(source) }));
  const index = new EntryIndex(files.flatMap(({ entries }) => entries));
  const found = new Map([...left].map((task) => [task, index.find(task)]));
  const marks = new Map([...found.values()].flatMap((entry) => (entry ? [[entry, completed] as const] : [])));
  return files.every(({ source, entries }) => {
    if (!replaceText(source, markedText(source, entries, marks, parse))) return false;
    for (const [task, entry] of found) if (entry?.source === source) left.delete(task);
    return true;
  });
}

async function markTasks(
  path: string,
  tasks: readonly ListedTask[],
  format: TaskFormat | undefined,
  completed: boolean,
): Promise<TickResult> {
  const left = new Set(tasks);
  const missing = (): string[] => [...left].map((task) => task.id);
  try {
    for (let round = 0; round < ROUNDS; round++) {
      if (left.size === 0 || tryMarking(await openPlan(path, format), left, completed)) return { missing: missing() };
    }
    return { missing: missing(), problem: `${path} kept changing.` };
  } catch (error) {
    return { missing: missing(), problem: toCoppiceError(error).message };
  }
}

/**
 * Ticks tasks from `readTasks` in their files as those are now, and changes nothing else. It never throws over a file:
 * the work has landed by now, and a file in the middle of an edit must not fail the run.
 */
export function tickTasks(path: string, tasks: readonly ListedTask[], format?: TaskFormat): Promise<TickResult> {
  return markTasks(path, tasks, format, true);
}

/** The reverse of `tickTasks`. */
export function untickTasks(path: string, tasks: readonly ListedTask[], format?: TaskFormat): Promise<TickResult> {
  return markTasks(path, tasks, format, false);
}

/** Those of the tasks that are ticked in their files now. A list that cannot be read has none. */
export async function tickedAmong(
  path: string,
  tasks: readonly ListedTask[],
  format?: TaskFormat,
): Promise<ListedTask[]> {
  if (tasks.length === 0) return [];
  try {
    const plan = await openPlan(path, format);
    const index = new EntryIndex(plan.sources.flatMap(quietParser(plan)));
    return tasks.filter((task) => index.find(task)?.completed);
  } catch {
    return [];
  }
}
