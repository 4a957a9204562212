import { didYouMean, nearest } from "../base/suggest.js";
import { type Fields, normalizeKey } from "./fields.js";
import { isMark } from "./marks.js";
import { errorAt, quoted, type SourceFile, type WarnAt } from "./source.js";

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
/** Files with `mode` or `file` ran before these keys existed, so a near miss of one is only a warning. */
const settingKeys = ["agent", "model", "timeout", "verify", "files"];
const allKeys = [...Object.keys(keys), ...settingKeys];
const known = new Set(allKeys.map(normalizeKey));

/**
 * Whether `word` has the letters of `key`, in any order, except for one in four. A match refuses the file, so this is
 * stricter than `nearest`, which only suggests: that would also take `subtitle` for `title`, and `uid` for `id`.
 */
function misspells(word: string, key: string): boolean {
  const tolerance = Math.floor(key.length / 4);
  if (Math.abs(word.length - key.length) > tolerance) return false;
  const extraLetters = [...key].reduce((rest, letter) => rest.replace(letter, ""), word);
  return Math.max(extraLetters.length, key.length - word.length + extraLetters.length) <= tolerance;
}

/**
 * Files written for other tools carry keys of their own, which are passed over. One that stands in for a key the task
 * lacks is refused, since the task would otherwise run too early or in the wrong way.
 */
export function checkKeys(fields: Fields, source: SourceFile, warnAt: WarnAt, warnedKeys: Set<string>): void {
  for (const [name, field] of fields) {
    const { key, offset } = field;
    if (known.has(name) || key.startsWith("x-") || isMark(name, field)) continue;
    const meant = Object.entries(keys).find(
      ([other, synonyms]) =>
        !fields.has(normalizeKey(other)) && (synonyms.includes(name) || misspells(name, normalizeKey(other))),
    );
    if (meant) throw errorAt(source, offset, `unknown key ${quoted(key)}. Did you mean "${meant[0]}"?`);
    if (warnedKeys.has(name)) continue;
    warnedKeys.add(name);
    warnAt(source, offset, `unknown key ${quoted(key)} is ignored.${didYouMean(nearest(key, allKeys))}`);
  }
}
