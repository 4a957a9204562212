import { parse, TomlError } from "smol-toml";
import * as z from "zod/mini";
import { CoppiceError } from "../../base/errors.js";
import { nearest, shellWord } from "../../base/text.js";
import { parseDuration, parseSize } from "../../base/units.js";

function measure(read: (text: string) => number | undefined, expected: string): z.ZodMiniType<number, string | 0> {
  const written = z.union([z.string(), z.literal(0)], expected);
  return z.pipe(
    written.check(z.refine((value) => read(String(value)) !== undefined, expected)),
    z.transform((value) => read(String(value)) ?? 0),
  );
}

function wholeNumber(least: number): z.ZodMiniType<number, number> {
  const expected = `a whole number, ${least} or more`;
  return z.int(expected).check(z.gte(least, expected));
}

const text = z.string("text in quotes");
const name = text.check(z.minLength(1, "text that is not empty"));
const list = z.array(name, 'a list, such as ["a", "b"]');
const size = measure(parseSize, 'a size, such as "2GiB"');
const duration = measure(parseDuration, 'a duration, such as "30m"');

const warm = { enabled: z.boolean("true or false"), max_size: size, max_age: duration };
const run = {
  agent: name,
  model: name,
  agent_command: name,
  agent_args: list,
  rules: z.union([text, list], "text, or a list of texts"),
  max_parallel: wholeNumber(1),
  max_retries: wholeNumber(0),
  timeout: duration,
  max_cost: z.number("a number of dollars").check(z.positive("more than 0")),
};
const top = {
  version: z.literal(1, "1, the only format this release reads"),
  dir: name,
  base: name,
  branch_prefix: text,
  include: list,
  setup: text,
  teardown: text,
  verify: text,
  rebuildable: list,
  protect: list,
  editor: name,
  saved_limit: size,
  warm: z.partial(z.strictObject(warm, "a table")),
  run: z.partial(z.strictObject(run, "a table")),
};
const schema = z.partial(z.strictObject(top));

export type ConfigFile = z.output<typeof schema>;

function nearestKey(path: string[]): string {
  const known = [
    ...Object.keys(top),
    ...Object.keys(warm).map((key) => `warm.${key}`),
    ...Object.keys(run).map((key) => `run.${key}`),
  ];
  const misplaced = known.find((key) => key.split(".").at(-1) === path.at(-1));
  return misplaced ?? nearest(path.join("."), known) ?? "";
}

function lineOf(source: string, path: string[]): number {
  const lines = source.split("\n").map((line) => line.replace(/[\s"'[\]]/g, ""));
  let at = 0;
  for (const key of path) {
    const found = lines.findIndex((line, index) => index >= at && line.split(/[=#]/)[0]?.split(".").includes(key));
    at = Math.max(at, found);
  }
  return at + 1;
}

export function parseConfig(source: string, file: string): ConfigFile {
  const refuse = (line: number, cause: string): CoppiceError =>
    new CoppiceError("bad-config", `${file}:${line}: ${cause}`, `Correct it: $EDITOR +${line} ${shellWord(file)}`);
  let document: unknown;
  try {
    document = parse(source);
  } catch (error) {
    throw error instanceof TomlError ? refuse(error.line, error.message.split("\n")[0] ?? "") : error;
  }
  const result = schema.safeParse(document);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path.filter((key) => typeof key === "string") ?? [];
  if (issue?.code !== "unrecognized_keys") {
    throw refuse(lineOf(source, path), `"${path.join(".")}" must be ${issue?.message}.`);
  }
  path.push(issue.keys[0] ?? "");
  throw refuse(lineOf(source, path), `unknown key "${path.join(".")}". Did you mean "${nearestKey(path)}"?`);
}
