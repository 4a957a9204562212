import { lstatSync, readdirSync, type Stats } from "node:fs";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";

/** Every file, link and directory at or below some entries, by its path from the checkout. */
export type Inventory = Map<string, Stats>;

/** Visits each item, and pauses now and then, so that a long walk does not block other tasks in this process. */
export async function forEachYielding<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % 500 === 0) await yieldToEventLoop();
  }
}

export async function takeInventory(checkout: string, entries: readonly string[]): Promise<Inventory> {
  const inventory: Inventory = new Map();
  const queue = [...entries];
  await forEachYielding(queue, (name) => {
    const stat = lstatSync(`${checkout}/${name}`);
    inventory.set(name, stat);
    if (stat.isDirectory()) for (const child of readdirSync(`${checkout}/${name}`)) queue.push(`${name}/${child}`);
  });
  return inventory;
}

/** The files that have a hard link outside the inventory, so that a write to them shows elsewhere. */
export function linkedElsewhere(inventory: Inventory): string[] {
  const linked = [...inventory].filter(([, stat]) => stat.isFile() && stat.nlink > 1);
  const seen = new Map<number, number>();
  for (const [, { ino }] of linked) seen.set(ino, (seen.get(ino) ?? 0) + 1);
  return linked.filter(([, { ino, nlink }]) => nlink > (seen.get(ino) ?? 0)).map(([name]) => name);
}

/** The bytes on disk that deleting the inventory would free. */
export function bytesOf(inventory: Inventory): number {
  const shared = new Set(linkedElsewhere(inventory));
  let bytes = 0;
  for (const [name, { blocks }] of inventory) if (!shared.has(name)) bytes += blocks * 512;
  return bytes;
}
