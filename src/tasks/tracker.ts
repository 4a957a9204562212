// Turns the items of an issue tracker into tasks. A tracker has what a task list lacks: priorities, parents, and items
// that are neither done nor to be done now.
//
// 1. A container, such as an epic, is no task. Whatever waits for it waits for the open items inside it.
// 2. An item waits for its own dependencies, for those of its parents, and for its children.
// 3. An item that is held stays out of the run, with its children and all that waits for it. Each is named.
// 4. The rest is sorted by priority, since of the tasks that may start, the first in the list goes first.

import { addTo } from "../base/maps.js";
import { errorAt, limitError, quoted, type TaskEntry, type WarnAt } from "./source.js";

export interface TrackerItem extends TaskEntry {
  id: string;
  parent: string | undefined;
  /** The lowest goes first. */
  priority: number;
  /** Its children are all of its work. */
  container: boolean;
  /** It will never be done, and nothing waits for it. */
  cancelled?: boolean;
  /** Why it is not to be done now, such as "deferred". */
  held?: string | undefined;
}

const MAX_LEVELS = 100;
/** Two large epics, one of which waits for the other, need a dependency for each pair of their children. */
const MAX_DEPENDENCIES = 1_000_000;
const MOST_NAMED = 20;

/** One warning for all the items, so that a long list of them cannot crowd out other warnings. */
export function warnOfItems<T extends TaskEntry>(
  warnAt: WarnAt,
  lead: string,
  items: readonly T[],
  note?: (item: T) => string | undefined,
): void {
  const [first] = items;
  if (!first) return;
  const names = items
    .slice(0, MOST_NAMED)
    .map((item) => `${item.id} ${quoted(item.title)}${note ? ` (${note(item)})` : ""}`);
  const more = items.length > MOST_NAMED ? `, and ${items.length - MOST_NAMED} more` : "";
  warnAt(first.source, first.offset, `${lead}: ${names.join(", ")}${more}.`);
}

class Tree {
  private readonly byId: Map<string, TrackerItem>;
  private readonly lineages = new Map<TrackerItem, TrackerItem[]>();
  /** For each item, the open ones at any depth below it that are work or are held. */
  private readonly inside = new Map<string, string[]>();
  readonly open: TrackerItem[];

  constructor(items: readonly TrackerItem[]) {
    this.byId = new Map(items.map((item) => [item.id, item]));
    for (const item of items) this.lineages.set(item, this.climb(item));
    this.open = items.filter((item) => !item.completed && !this.isCancelled(item));
    for (const item of this.open) {
      if (item.container && !item.held) continue;
      for (const { id } of this.lineage(item).slice(1)) {
        addTo(this.inside, id, item.id);
      }
    }
  }

  /** The item, its parent, and so on upwards. */
  lineage(item: TrackerItem): TrackerItem[] {
    return this.lineages.get(item) ?? [];
  }

  isCancelled(item: TrackerItem): boolean {
    return this.lineage(item).some(({ cancelled }) => cancelled);
  }

  needsOf(item: TrackerItem): string[] {
    const needs = this.lineage(item)
      .filter(({ completed }) => !completed)
      .flatMap((owner) => owner.dependsOn.flatMap((id) => this.standingFor(id, owner)));
    return [...new Set([...needs, ...(this.inside.get(item.id) ?? [])])];
  }

  /** The tasks that a dependency of `owner` means. An unknown id stays, to be refused with the other checks. */
  private standingFor(id: string, owner: TrackerItem): string[] {
    const target = this.byId.get(id);
    if (!target) return [id];
    // People link an item to its parent or child to say that they belong together. The tree already orders those.
    if (this.lineage(owner).includes(target) || this.lineage(target).includes(owner)) return [];
    if (target.completed) return [id];
    if (this.isCancelled(target)) return [];
    return target.container && !target.held ? (this.inside.get(id) ?? []) : [id];
  }

  private climb(item: TrackerItem): TrackerItem[] {
    const lineage = [];
    for (let at: TrackerItem | undefined = item; at; at = at.parent ? this.byId.get(at.parent) : undefined) {
      if (lineage.push(at) <= MAX_LEVELS) continue;
      const cause = `the parents of ${quoted(item.id)} form a circle, or are more than ${MAX_LEVELS} deep.`;
      throw errorAt(item.source, item.offset, cause);
    }
    return lineage;
  }
}

/** The items that wait for a held one, directly or not, each with the id that it waits for. */
function waitingFor(held: readonly TrackerItem[], needs: Map<TrackerItem, string[]>): Map<TrackerItem, string> {
  const dependants = new Map<string, TrackerItem[]>();
  for (const [item, ids] of needs) for (const id of ids) addTo(dependants, id, item);
  const waiting = new Map<TrackerItem, string>();
  const stuck = [...held];
  for (const { id } of stuck) {
    for (const item of dependants.get(id) ?? []) {
      if (waiting.has(item)) continue;
      waiting.set(item, id);
      stuck.push(item);
    }
  }
  return waiting;
}

export function arrangeTracker<T extends TrackerItem>(items: readonly T[], warnAt: WarnAt): T[] {
  const tree = new Tree(items);
  const needs = new Map<TrackerItem, string[]>();
  let count = 0;
  for (const item of tree.open) {
    if (item.container || item.held) continue;
    const heldParent = tree.lineage(item).find(({ held, completed }) => held && !completed);
    const ids = heldParent ? [heldParent.id] : tree.needsOf(item);
    count += ids.length;
    if (count > MAX_DEPENDENCIES) throw limitError(item.source.file, "a million dependencies");
    needs.set(item, ids);
  }
  const held = tree.open.filter((item) => item.held);
  const waiting = waitingFor(held, needs);
  const cancelled = items.filter((item) => !item.completed && item.cancelled);
  warnOfItems(warnAt, "left out", [...held, ...cancelled], (item) => item.held ?? "cancelled");
  warnOfItems(warnAt, "left out for now", [...waiting.keys()], (item) => `waits for ${waiting.get(item)}`);
  // Old mistakes are left alone: of finished items that share an id, one stands for all.
  const done = new Set(new Map(items.filter(({ completed }) => completed).map((item) => [item.id, item])).values());
  return items
    .filter((item) => done.has(item) || (needs.has(item) && !waiting.has(item)))
    .map((item) => ({ ...item, dependsOn: needs.get(item) ?? [] }))
    .sort((a, b) => a.priority - b.priority);
}
