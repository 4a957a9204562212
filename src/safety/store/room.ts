import type { SavedItem, StoreFacts } from "../../model/facts.js";
import type { Verdict } from "../policy.js";
import { DAY, formatBytes } from "../../base/units.js";
import { preserve } from "../gate.js";

const KEEP_AT_LEAST = 30 * DAY;

export const usedBytes = (store: StoreFacts): number => store.items.reduce((sum, { bytes }) => sum + bytes, 0);

/** The oldest entries that must go for `bytes` to fit, or undefined if those over 30 days old would not be enough. */
export function evictionsFor(store: StoreFacts, bytes: number, now: number): SavedItem[] | undefined {
  let excess = bytes === 0 ? 0 : usedBytes(store) + bytes - store.limit;
  const evicted: SavedItem[] = [];
  for (const item of store.items) {
    if (excess <= 0) break;
    if (now - item.at <= KEEP_AT_LEAST || item.bytes === 0) continue;
    evicted.push(item);
    excess -= item.bytes;
  }
  return excess <= 0 ? evicted : undefined;
}

export function noRoom(store: StoreFacts, bytes: number, files: string): Verdict {
  const size = bytes > store.limit ? `over ${formatBytes(store.limit)}` : formatBytes(bytes);
  const free = formatBytes(Math.max(0, store.limit - usedBytes(store)));
  return preserve(
    "no-room",
    `${files} (${size}) would not fit in the saved store, which has ${free} free`,
    "List build output under `rebuildable` or raise `saved_limit` in .coppice.toml, or make room: coppice drop <id>",
  );
}
