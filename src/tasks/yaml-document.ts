import { isAlias, isMap, isScalar, type ParsedNode, parseDocument, type YAMLError, type YAMLMap } from "yaml";
import { normalizeKey } from "./fields.js";
import { errorAt, MAX_BYTES, MAX_DEPTH, quoted, type SourceFile, TOO_DEEP } from "./source.js";
import { checkLimits } from "./yaml-limits.js";

/** A YAML or JSON value with its aliases followed. It keeps its spelling, so `id: 007` and `run: true` are text. */
export type YamlValue = {
  offset: number;
  /** About how many characters it would take with every alias written out. */
  size: number;
  /** The comment that follows a value without quotes on its line. */
  comment?: string | undefined;
} & (
  | { kind: "null" }
  | { kind: "text"; text: string }
  | { kind: "list"; items: YamlValue[] }
  | { kind: "map"; fields: Map<string, YamlField>; node: YAMLMap.Parsed }
);

export interface YamlField {
  key: string;
  offset: number;
  value: YamlValue;
}

const COMMENT = /[ \t]*(#.*)/y;

class Reader {
  private readonly anchors = new Map<string, YamlValue>();

  constructor(private readonly source: SourceFile) {}

  read(node: ParsedNode | null, near: number, depth: number): YamlValue {
    if (!node) return { kind: "null", offset: near, size: 1 };
    const [offset] = node.range;
    if (isAlias(node)) {
      const value = this.anchors.get(node.source);
      if (value) return value;
      throw errorAt(this.source, offset, `no anchor comes before ${quoted(`*${node.source}`)}. Put text in quotes.`);
    }
    if (depth > MAX_DEPTH) throw errorAt(this.source, offset, `${TOO_DEEP}.`);
    // YAML would drop the "!" of `run: ! grep x`, and so reverse the command.
    if (node.tag?.startsWith("!")) throw errorAt(this.source, offset, 'text that begins with "!" must be in quotes.');
    const value = this.convert(node, offset, depth + 1);
    if (value.size > 2 * MAX_BYTES) throw errorAt(this.source, offset, "its aliases expand past the limit of 20 MB.");
    if (node.anchor) this.anchors.set(node.anchor, value);
    return value;
  }

  private convert(node: Exclude<ParsedNode, { resolve: unknown }>, offset: number, depth: number): YamlValue {
    if (isScalar(node)) {
      const text = node.source;
      COMMENT.lastIndex = node.range[1];
      const comment = node.type === "PLAIN" ? COMMENT.exec(this.source.text)?.[1] : undefined;
      return node.value === null
        ? { kind: "null", offset, size: 1, comment }
        : { kind: "text", text, offset, size: text.length + 1, comment };
    }
    if (isMap(node)) return this.map(node, offset, depth);
    const items = node.items.map((item) => this.read(item, offset, depth));
    return { kind: "list", items, offset, size: items.reduce((sum, item) => sum + item.size, 1) };
  }

  private map(node: YAMLMap.Parsed, offset: number, depth: number): YamlValue {
    const own = new Map<string, YamlField>();
    let size = 1;
    for (const pair of node.items) {
      const key = this.read(pair.key, offset, depth);
      if (key.kind !== "text") throw errorAt(this.source, key.offset, "a key must be text. Put text in quotes.");
      if (own.has(normalizeKey(key.text)))
        throw errorAt(this.source, key.offset, `${quoted(key.text)} is given twice.`);
      const value = this.read(pair.value, key.offset, depth);
      own.set(normalizeKey(key.text), { key: key.text, offset: key.offset, value });
      size += key.size + value.size;
    }
    const merge = own.get("<<");
    own.delete("<<");
    if (merge && size <= 2 * MAX_BYTES) {
      for (const parent of merge.value.kind === "list" ? merge.value.items : [merge.value]) {
        if (parent.kind !== "map") throw errorAt(this.source, merge.offset, '"<<" must name a mapping.');
        for (const [name, field] of parent.fields) if (!own.has(name)) own.set(name, field);
      }
    }
    return { kind: "map", fields: own, node, offset, size };
  }
}

const plainerCauses: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'text that holds ": " must be in quotes, and keys must line up',
  RESOURCE_EXHAUSTION: TOO_DEEP,
  MULTIPLE_DOCS: "a task file is one YAML document, and a second begins here",
};

function causeOf(error: YAMLError, text: string): string {
  const [start] = error.pos;
  const [line = ""] = text.slice(text.lastIndexOf("\n", start) + 1).split("\n", 1);
  // Text pasted from a chat or a web page brings these two.
  if (line.startsWith("```")) return "a Markdown code fence is not YAML. Remove it";
  if (line.includes("\u00a0")) return "this line holds a no-break space. Type a plain one";
  return plainerCauses[error.code] ?? error.message;
}

export function parseYamlDocument(source: SourceFile): YamlValue {
  // The parser does not take a lone CR as a line break. Swapping it for LF keeps every offset.
  const text = source.text.replace(/\r(?!\n)/g, "\n");
  checkLimits(source, text);
  const { contents, errors } = parseDocument(text, { prettyErrors: false, uniqueKeys: false });
  const [error] = errors;
  if (error) throw errorAt(source, error.pos[0], `${causeOf(error, text)}.`);
  return new Reader(source).read(contents, 0, 0);
}
