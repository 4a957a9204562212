import { DAY, formatBytes } from "../../base/units.js";
import { preserve } from "../gate.js";
import type { Verdict } from "../policy.js";
import type { SavedItem, StoreFacts } from "./saved.js";

export const KEEP_AT_LEAST: number = 30 * DAY;

export const usedBytes = (store: StoreFacts): number => store.items.reduce((sum, { bytes }) => sum + bytes, 0);

/** The bytes that are free, or would be without the extras of other entries. */
export const roomForExtras = (store: StoreFacts): number =>
  store.items.reduce((room, { bytes, extraBytes }) => room - bytes + extraBytes, store.limit);

/** A part of the store that is to go: an entry's extras, or all that is left of it. */
export interface Eviction extends Pick<SavedItem, "id" | "at" | "bytes"> {
  part: "extras" | "all";
}

/**
 * What must go for `bytes` to fit: extras, then entries over 30 days old, and of each the oldest first. Undefined if
 * all of those would not be enough.
 */
export function evictionsFor(store: StoreFacts, bytes: number, now: number): Eviction[] | undefined {
  const isYoung = ({ at }: SavedItem): boolean => at === undefined || now - at <= KEEP_AT_LEAST;
  const candidates = [
    ...store.items.map(({ id, at, extraBytes }): Eviction => ({ id, at, bytes: extraBytes, part: "extras" })),
    ...store.items
      .filter((item) => !isYoung(item))
      .map(({ id, at, bytes, extraBytes }): Eviction => ({ id, at, bytes: bytes - extraBytes, part: "all" })),
  ];
  let excess = bytes === 0 ? 0 : usedBytes(store) + bytes - store.limit;
  const evicted: Eviction[] = [];
  for (const candidate of candidates.filter((other) => other.bytes > 0)) {
    if (excess <= 0) break;
    evicted.push(candidate);
    excess -= candidate.bytes;
  }
  return excess <= 0 ? evicted : undefined;
}

/** The items that would be left after those evictions. */
export function itemsAfter(store: StoreFacts, evicted: readonly Eviction[]): SavedItem[] {
  const parts = new Map(evicted.map(({ id, part }) => [id, part]));
  return store.items
    .filter(({ id }) => parts.get(id) !== "all")
    .map((item) => (parts.has(item.id) ? { ...item, bytes: item.bytes - item.extraBytes, extraBytes: 0 } : item));
}

/** The verdict on a removal whose `files` do not fit. */
export function noRoom(store: StoreFacts, bytes: number, files: string): Verdict {
  const size = bytes > store.limit ? `over ${formatBytes(store.limit)}` : formatBytes(bytes);
  const free = formatBytes(Math.max(0, roomForExtras(store)));
  return preserve(
    "no-room",
    `${files} (${size}) would not fit in the saved store, which has ${free} free`,
    "List build output under `rebuildable` or raise `saved_limit` in .coppice.toml, or choose entries to drop: coppice log",
  );
}
