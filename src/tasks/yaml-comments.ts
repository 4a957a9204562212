import { quoted, type SourceFile, type WarnAt } from "./source.js";
import type { YamlField } from "./yaml-document.js";

const PROSE = new Set(["title", "description"]);

/** Whether the text ends inside quotation marks, as a shell command does that was cut in the middle of an argument. */
const endsInQuotes = (text: string): boolean => /["']/.test(text.replace(/"[^"]*"|'[^']*'/g, ""));

/**
 * Warns of each value that YAML may have cut short at a ` #`. In prose, any comment could be the rest of the sentence.
 * After another value, `# words` is taken for the comment that it looks like.
 */
export function warnOfCutValues(source: SourceFile, fields: Map<string, YamlField>, warnAt: WarnAt): void {
  for (const [name, { key, value }] of fields) {
    for (const item of value.kind === "list" ? value.items : [value]) {
      const { comment } = item;
      if (comment === undefined || key.startsWith("x-")) continue;
      if (!PROSE.has(name) && !/^#[^\s#]/.test(comment) && !(item.kind === "text" && endsInQuotes(item.text))) continue;
      const fix = "Put the whole value in quotes, or the comment on a line of its own.";
      warnAt(source, item.offset, `${quoted(comment)} is a YAML comment, and no part of ${quoted(key)}. ${fix}`);
    }
  }
}
