import { posix } from "node:path";
import { isOutside, textOf, textsOf } from "./fields.js";
import { readSources } from "./files.js";
import { errorAt, type SourceFile } from "./source.js";
import { parseYamlDocument, type YamlField, type YamlValue } from "./yaml-document.js";

export interface RalphyConfig {
  /** For the agent: the rules, and the notes on the project, its commands and its boundaries. */
  rules: string[];
  neverChange: string[];
  test: string | undefined;
  /** The keys that are set and mean nothing here. Their values may be secret, such as a webhook's. */
  ignored: string[];
}

const TABLES = new Set(["project", "commands", "boundaries"]);

function isEmpty(value: YamlValue): boolean {
  if (value.kind === "map") return [...value.fields.values()].every((field) => isEmpty(field.value));
  return value.kind === "list" ? value.items.length === 0 : value.kind === "null" || value.text.trim() === "";
}

function fieldsOf(source: SourceFile, value: YamlValue | undefined, what: string): Map<string, YamlField> {
  if (!value || isEmpty(value)) return new Map();
  if (value.kind !== "map") throw errorAt(source, value.offset, `${what} must be a mapping.`);
  return new Map([...value.fields].filter(([, field]) => !isEmpty(field.value)));
}

/** Each item as it is written, since YAML takes a rule such as `Tests: use vitest` for a mapping. */
function rulesOf(source: SourceFile, field: YamlField | undefined): string[] {
  const items = field?.value.kind === "list" ? field.value.items : field ? [field.value] : [];
  return items.flatMap((item) => {
    if (item.kind === "map") return source.text.slice(item.offset, item.node.range[1]).trim();
    const text = field && textOf(source, { ...field, value: item }, "a list of texts")?.trim();
    // A rule that names `#12` keeps the rest of its line, which YAML would drop.
    return text ? [text, ...(/^#\S/.test(item.comment ?? "") ? [item.comment] : [])].join(" ") : [];
  });
}

/** ralphy gives its boundaries to an agent, which takes `dist` for all that is in it, and `*.lock` for any depth. */
function globsOf(boundary: string): string[] {
  const glob = posix.normalize(boundary).replace(/\/$/, "");
  const anywhere = glob.startsWith("*") && !glob.includes("/") ? `**/${glob}` : glob;
  return anywhere.endsWith("**") ? [anywhere] : [anywhere, `${anywhere}/**`];
}

export function readRalphyConfig(path: string): RalphyConfig {
  const [source] = readSources(path, [path]) as [SourceFile];
  const top = fieldsOf(source, parseYamlDocument(source), "the file");
  const ignored = [...top].filter(([name]) => !TABLES.has(name) && name !== "rules").map(([, { key }]) => key);
  const table = (name: string): Map<string, YamlField> => fieldsOf(source, top.get(name)?.value, `"${name}"`);
  const notes = (name: string, lead: (key: string) => string): string[] =>
    [...table(name).values()].flatMap(({ key, value }) => {
      if (value.kind === "text") return `${lead(key)}: ${value.text.trim()}`;
      ignored.push(`${name}.${key}`);
      return [];
    });
  const boundaries = table("boundaries");
  for (const [name, { key }] of boundaries) if (name !== "nevertouch") ignored.push(`boundaries.${key}`);
  const paths = textsOf(source, boundaries.get("nevertouch"), "a list of paths");
  const unusable = paths.filter((entry) => isOutside(entry) || entry.startsWith("!"));
  ignored.push(...unusable.map((entry) => `"${entry}" in never_touch`));
  const test = table("commands").get("test")?.value;
  return {
    rules: [
      ...notes("project", (key) => `The project's ${key}`),
      ...notes("commands", (key) => `The ${key} command`),
      ...rulesOf(source, top.get("rules")),
      ...(paths.length > 0 ? [`Do not change: ${paths.join(", ")}`] : []),
    ],
    neverChange: paths.filter((entry) => !unusable.includes(entry)).flatMap(globsOf),
    test: test?.kind === "text" ? test.text.trim() : undefined,
    ignored,
  };
}
