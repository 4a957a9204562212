// Agents' events change between versions, so every field is read as optional and nothing here throws.

/** The value at a dotted path. */
export function field(event: unknown, path: string): unknown {
  let value = event;
  for (const key of path.split(".")) value = value instanceof Object ? Reflect.get(value, key) : undefined;
  return value;
}

export function text(event: unknown, path: string): string | undefined {
  const value = field(event, path);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function count(event: unknown, path: string): number | undefined {
  const value = field(event, path);
  return typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : undefined;
}

export function list(event: unknown, path: string): unknown[] {
  const value = field(event, path);
  return Array.isArray(value) ? value : [];
}

/** Undefined when no part is known, since unknown is not zero. */
export function sum(...parts: (number | undefined)[]): number | undefined {
  return parts.reduce((total, part) => (part === undefined ? total : (total ?? 0) + part), undefined);
}

const subjects = ["command", "file_path", "filePath", "path", "pattern", "query", "url", "description"];

/** A tool call in a few words: `Edit src/a.ts`. */
export function toolCall(name: string | undefined, input: unknown): string {
  return [name ?? "tool", subjects.map((key) => text(input, key)).find(Boolean)].filter(Boolean).join(" ");
}

/** Longer lines hold a tool's output or a whole file, never a verdict. */
const LONGEST_EVENT = 2 ** 20;

/** Turns chunks of output into the JSON objects among its lines, holding at most one line of bounded length. */
export function eventReader(onEvent: (event: unknown) => void): (chunk: Buffer) => void {
  const decoder = new TextDecoder();
  let line = "";
  return (chunk) => {
    const arrived = decoder.decode(chunk, { stream: true });
    const end = arrived.lastIndexOf("\n") + 1;
    if (end > 0) {
      for (const [, json = ""] of `\n${line}${arrived.slice(0, end)}`.matchAll(/\n(\{\s?"[^\n]*\})\r?(?=\n)/g)) {
        const event = parsed(json);
        if (event) onEvent(event);
      }
      line = "";
    }
    line += arrived.slice(end);
    // What is left of the line no longer begins with a brace, so it is passed over.
    if (line.length > LONGEST_EVENT) line = "…";
  };
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
