import { accessSync, chmodSync, constants, readFileSync, statSync } from "node:fs";
import { toCoppiceError } from "../base/errors.js";
import { realPath, writeAtomically } from "../base/files.js";
import { Index, type ListedTask } from "./identity.js";
import {
  chooseFormat,
  type Edit,
  type Entry,
  loadParser,
  readSources,
  refuseFile,
  type Source,
  type TaskFormat,
} from "./source.js";

export interface Ticked {
  /** The ids of the tasks that have no tick: gone from the file, or no longer told from another. */
  missing: string[];
  /** Set when a file could not be read or written. */
  problem?: string;
}

type Parse = (source: Source) => Entry[];

const ROUNDS = 3;

function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let at = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}

/**
 * The text with exactly the chosen entries newly ticked, proved by reading it back. A tick can reach other tasks
 * through a YAML anchor; the next round gives those a `completed: false` of their own.
 */
function tickedText(source: Source, entries: Entry[], chosen: Set<Entry>, parse: Parse): string {
  const wanted = entries.map((entry) => entry.completed || chosen.has(entry));
  let { text } = source;
  let now = entries;
  for (let round = 0; round < ROUNDS && now.length === wanted.length; round++) {
    const edits = now.flatMap((entry, index) =>
      entry.completed === wanted[index] ? [] : entry.mark(!entry.completed),
    );
    if (edits.length === 0) return text;
    text = applyEdits(text, edits);
    now = parse({ ...source, text });
  }
  throw refuseFile(source.file, "cannot be ticked without changing other tasks.", "Tick the landed tasks by hand.");
}

/** False if the user saved the file again since it was read. */
function replace({ file, bom, text }: Source, next: string): boolean {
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

/** Removes from `left` each task that has its tick. False if a file changed meanwhile. */
function tickOnce(path: string, left: Set<ListedTask>, parse: Parse): boolean {
  const files = readSources(path).map((source) => ({ source, entries: parse(source) }));
  const index = new Index(files.flatMap(({ entries }) => entries));
  const found = new Map([...left].map((task) => [task, index.find(task)]));
  const chosen = new Set([...found.values()].flatMap((entry) => entry ?? []));
  return files.every(({ source, entries }) => {
    if (!replace(source, tickedText(source, entries, chosen, parse))) return false;
    for (const [task, entry] of found) if (entry?.source === source) left.delete(task);
    return true;
  });
}

/**
 * Ticks tasks from `readTasks` in their files as those are now, and changes nothing else. It never throws over a file:
 * the work has landed by now, and a file in the middle of an edit must not fail the run.
 */
export async function tickTasks(path: string, tasks: readonly ListedTask[], format?: TaskFormat): Promise<Ticked> {
  const left = new Set(tasks);
  const missing = (): string[] => [...left].map((task) => task.id);
  try {
    const parser = await loadParser(chooseFormat(path, format));
    const parse: Parse = (source) => parser(source, () => {});
    for (let round = 0; round < ROUNDS; round++) {
      if (left.size === 0 || tickOnce(path, left, parse)) return { missing: missing() };
    }
    return { missing: missing(), problem: `${path} kept changing.` };
  } catch (error) {
    return { missing: missing(), problem: toCoppiceError(error).message };
  }
}
