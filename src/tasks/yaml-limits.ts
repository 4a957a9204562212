import { CST, Lexer } from "yaml";
import { errorAt, limitError, MAX_DEPTH, MAX_TASKS, type SourceFile, TOO_DEEP } from "./source.js";

/** Twice what 10,000 tasks take with every key set. */
const MAX_TOKENS = 1_200_000;

const zeroWidth = new Set<string>([CST.DOCUMENT, CST.SCALAR, CST.FLOW_END]);

/** The YAML parser takes seconds over a large file. Its lexer alone finds a list that is too long ten times sooner. */
export function checkLimits(source: SourceFile, text: string): void {
  if (text.length < 2 * MAX_TASKS) return;
  // The items so far of each open list: by the column of its dashes, and by the depth of its brackets.
  const dashes: number[] = [];
  const commas: number[] = [];
  let tokens = 0;
  let offset = 0;
  let lineStart = 0;
  let previousColumn = 0;
  for (const token of new Lexer().lex(text)) {
    if (zeroWidth.has(token)) continue;
    const column = offset - lineStart;
    let items = 0;
    if (token === "-" && commas.length === 0) {
      dashes.length = column + 1;
      items = dashes[column] = (dashes[column] ?? 0) + 1;
    } else if (token === ":" && previousColumn === 0) dashes.length = 0;
    else if (token === "[" || token === "{") commas.push(0);
    else if (token === "]" || token === "}") commas.pop();
    else if (token === "," && commas.length > 0) {
      items = (commas.pop() ?? 0) + 1;
      commas.push(items);
    }
    // An item after the last comma that the limit allows is one too many.
    if (items > MAX_TASKS || (token === "{" && commas.at(-2) === MAX_TASKS)) throw limitError(source.file);
    if (commas.length > MAX_DEPTH) throw errorAt(source, offset, `${TOO_DEEP}.`);
    if (++tokens > MAX_TOKENS) throw limitError(source.file, "10,000 tasks' worth of lines and values");
    previousColumn = column;
    offset += token.length;
    if (token.endsWith("\n")) lineStart = offset;
  }
}
