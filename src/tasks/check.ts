import { nearest } from "../base/suggest.js";
import type { Task } from "../base/task.js";
import { slug } from "../base/text.js";
import { findCycle } from "./graph.js";
import { errorAt, lineAt, quoted, type TaskEntry } from "./source.js";

/** Each of these is passed to a program as one argument or environment variable, which Linux caps at 128 KiB. */
const maxBytes = { id: 1000, title: 10_000, run: 100_000, verify: 100_000 } as const;

function entryError(entry: TaskEntry, cause: string): Error {
  return errorAt(entry.source, entry.offset, cause);
}

export function checkEntries(entries: readonly TaskEntry[]): void {
  const named = new Map<string, TaskEntry>();
  for (const entry of entries) {
    if (entry.title === "") throw entryError(entry, "this task has no title.");
    for (const key of ["id", "title", "run", "verify"] as const) {
      if (Buffer.byteLength(entry[key] ?? "") <= maxBytes[key]) continue;
      const fix = key === "run" || key === "verify" ? "Move it to a script." : "Move the detail to the description.";
      throw entryError(entry, `this task's "${key}" is longer than ${maxBytes[key]} bytes. ${fix}`);
    }
    if (entry.id === undefined) continue;
    const first = named.get(entry.id);
    if (first) {
      const line = lineAt(first.source, first.offset);
      const file = first.source === entry.source ? "" : ` of ${first.source.file}`;
      throw entryError(entry, `duplicate id ${quoted(entry.id)}, first used on line ${line}${file}.`);
    }
    named.set(entry.id, entry);
  }
}

function describeCycle(cycle: Task[]): string {
  const ring = [...cycle, ...cycle.slice(0, 1)];
  const byGroups = cycle.some((task, index) => !task.dependsOn.includes(ring[index + 1]?.id ?? ""));
  const names = ring.map(({ id, group }) => (byGroups && group !== undefined ? `${id} (group ${group})` : id));
  if (names.length > 12) names.splice(8, names.length - 10, `… ${names.length - 10} more`);
  const why = byGroups ? " A group waits for every lower one, and a task with no group or dependency is in 0." : "";
  return `a dependency cycle, each waiting for the next: ${names.join(" -> ")}.${why}`;
}

/**
 * Refuses unknown or ambiguous dependencies, and cycles. `tasks` are the entries with their ids and groups filled in.
 */
export function checkOrder(entries: readonly TaskEntry[], tasks: readonly Task[]): void {
  const byId = new Map(entries.map((entry, index) => [tasks[index]?.id ?? "", entry]));
  // The default ids that several titles would have had.
  const shared = new Set<string>();
  for (const [id, entry] of byId) if (entry.id === undefined && id !== slug(entry.title)) shared.add(slug(entry.title));
  for (const [id, entry] of byId) {
    for (const dependency of entry.dependsOn) {
      const target = byId.get(dependency);
      const subject = `${quoted(id)} depends on ${quoted(dependency)}`;
      if (!target) {
        const others = [...byId.keys()].filter((other) => other !== id);
        const guess = nearest(slug(dependency), others);
        throw entryError(entry, `${subject}, an unknown id.${guess ? ` Did you mean ${quoted(guess)}?` : ""}`);
      }
      if (target.id === undefined && shared.has(dependency)) {
        throw entryError(entry, `${subject}, which fits the titles of several tasks. Give the right one an "id".`);
      }
    }
  }
  const cycle = findCycle(tasks);
  const start = byId.get(cycle?.[0]?.id ?? "");
  if (cycle && start) throw entryError(start, describeCycle(cycle));
}
