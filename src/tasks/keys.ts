import { nearest } from "../base/text.js";
import { type Field, plainKey } from "./yaml-document.js";
import { type Notice, quoted, refuse, type Source } from "./source.js";

/** Each key of a task, and what other tools call it. */
const keys: Record<string, string[]> = {
  id: [],
  title: [],
  description: ["desc"],
  run: ["command", "cmd", "shell", "runs"],
  parallel_group: ["group"],
  depends_on: ["dependencies", "deps", "needs", "requires", "after", "blockedby"],
  allow_empty: [],
  completed: ["done"],
};
const known = new Set(Object.keys(keys).map(plainKey));

/** Whether the two have the same letters, in any order, but for one in four. */
function misspells(word: string, key: string): boolean {
  const slack = Math.floor(key.length / 4);
  if (Math.abs(word.length - key.length) > slack) return false;
  const spare = [...key].reduce((rest, letter) => rest.replace(letter, ""), word);
  return Math.max(spare.length, key.length - word.length + spare.length) <= slack;
}

/**
 * Files written for other tools carry keys of their own, which are passed over. One that stands in for a key the task
 * lacks is refused, since the task would otherwise run too early or in the wrong way.
 */
export function checkKeys(fields: Map<string, Field>, source: Source, notice: Notice, seen: Set<string>): void {
  for (const [name, { key, offset }] of fields) {
    if (known.has(name) || key.startsWith("x-")) continue;
    const meant = Object.entries(keys).find(
      ([other, synonyms]) =>
        !fields.has(plainKey(other)) && (synonyms.includes(name) || misspells(name, plainKey(other))),
    );
    if (meant) throw refuse(source, offset, `unknown key ${quoted(key)}. Did you mean "${meant[0]}"?`);
    if (seen.has(name)) continue;
    seen.add(name);
    notice(
      source,
      offset,
      `unknown key ${quoted(key)} is ignored. The nearest is "${nearest(key, Object.keys(keys))}".`,
    );
  }
}
