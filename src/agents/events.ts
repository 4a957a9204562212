// Agents' events change between versions, so every field is read as optional and nothing here throws.

/** The value at a dotted path. */
export function valueAt(event: unknown, path: string): unknown {
  let value = event;
  for (const key of path.split(".")) value = value instanceof Object ? Reflect.get(value, key) : undefined;
  return value;
}

export function textAt(event: unknown, path: string): string | undefined {
  const value = valueAt(event, path);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function numberAt(event: unknown, path: string): number | undefined {
  const value = valueAt(event, path);
  return typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : undefined;
}

export function listAt(event: unknown, path: string): unknown[] {
  const value = valueAt(event, path);
  return Array.isArray(value) ? value : [];
}

/** Undefined when no part is known, since unknown is not zero. */
export function sum(...parts: (number | undefined)[]): number | undefined {
  return parts.reduce((total, part) => (part === undefined ? total : (total ?? 0) + part), undefined);
}

/** The inputs of a tool call that best say what it does, in order of preference. */
const TELLING_INPUTS = ["command", "file_path", "filePath", "path", "pattern", "query", "url", "description"];

/** A tool call in a few words: `Edit src/a.ts`. */
export function toolCall(name: string | undefined, input: unknown): string {
  return [name ?? "tool", TELLING_INPUTS.map((key) => textAt(input, key)).find(Boolean)].filter(Boolean).join(" ");
}

/** Undefined unless the line is a JSON object. */
export function parseEvent(line: string): unknown {
  if (!/^\{\s*"/.test(line)) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
