import { printable } from "../../base/text.js";

/** JSON's strings are TOML's too, once the control characters that JSON leaves bare are escaped. */
function quoted(text: string): string {
  const spelled = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, spelled);
}

/** Shell code is full of quotes, so it is written in the form that needs the fewest escapes. A long chain is wrapped. */
function stringOf(text: string): string {
  const isPlain = printable(text) === text;
  if (isPlain && text.length <= 100) return /["\\]/.test(text) && !text.includes("'") ? `'${text}'` : quoted(text);
  const lines = text.split("\n").map((line) =>
    quoted(line)
      .slice(1, -1)
      .replace(/\\(.)/g, (pair, next) => (next === '"' ? next : pair)),
  );
  const body = lines
    .join("\n")
    .replaceAll('"""', '""\\"')
    .replace(/( &&| \|\| failed=1;) (?=[^\s"])/g, "$1 \\\n  ");
  return `"""\n${body}"""`;
}

/** `key = value`, on as many lines as it takes. */
export function setting(key: string, value: string | boolean | readonly string[]): string {
  if (typeof value === "boolean") return `${key} = ${value}`;
  return `${key} = ${typeof value === "string" ? stringOf(value) : `[${value.map(quoted).join(", ")}]`}`;
}

/** A comment, in which each line of the text stays one. */
export function comment(text: string): string {
  return text
    .split("\n")
    .map((line) => `# ${printable(line)}`.trimEnd())
    .join("\n");
}
