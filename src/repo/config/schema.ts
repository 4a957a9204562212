import { parse, TomlError } from "smol-toml";
import * as z from "zod/mini";
import type { CoppiceError } from "../../base/errors.js";
import { didYouMean, nearest } from "../../base/suggest.js";
import { parseDuration, parseSize } from "../../base/units.js";
import { brokenFile } from "./broken-file.js";
import { problemWithName, problemWithValue } from "./variables.js";

/** A size or a duration, which is written as text with its unit, or as 0. */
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

const VARIABLE_VALUES = "text in quotes, a whole number, true or false";

const text = z.string("text in quotes");
const name = text.check(z.minLength(1, "text that is not empty"));
const list = z.array(name, 'a list, such as ["a", "b"]');
/** A fraction is refused, since 1.10 would become "1.1". */
const variable = z.pipe(
  z
    .union([z.string(), z.number(), z.boolean()], VARIABLE_VALUES)
    .check(z.refine((value) => typeof value !== "number" || Number.isSafeInteger(value), VARIABLE_VALUES)),
  z.transform((value) => String(value)),
);
const size = measure(parseSize, 'a size, such as "2GiB"');
const duration = measure(parseDuration, 'a duration, such as "30m"');

const warm = { enabled: z.boolean("true or false"), max_size: size, max_age: duration, min_files: wholeNumber(0) };
const paths = z.array(
  text.check(z.regex(/^[~.]?\//, 'a list of paths that begin with "/", "~/" or "./"')),
  'a list, such as ["~/.cache/my-tool"]',
);
const confine = { enabled: z.boolean("true or false"), write: paths, hide: paths };
const run = {
  agent: name,
  model: name,
  agent_command: name,
  agent_args: list,
  rules: z.union([text, list], "text, or a list of texts"),
  never_change: list.check(
    z.refine(
      (globs) => !globs.some((glob) => /^!|(^|\/)\.\.(\/|$)/.test(glob)),
      'globs from the top of the repository, with no "!" or ".."',
    ),
  ),
  max_parallel: wholeNumber(1),
  max_retries: wholeNumber(0),
  timeout: duration,
  warn_silent_after: duration,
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
  pre_commit: z.boolean("true or false"),
  rebuildable: list,
  protect: list,
  editor: name,
  notify: text,
  saved_limit: size,
  env: z.record(z.string(), variable, "a table"),
  services: z.record(z.string(), name, "a table"),
  confine: z.partial(z.strictObject(confine, "a table")),
  warm: z.partial(z.strictObject(warm, "a table")),
  run: z.partial(z.strictObject(run, "a table")),
};
const schema = z.partial(z.strictObject(top));

export type ConfigFile = z.output<typeof schema>;

function nearestKey(path: string[]): string | undefined {
  const known = [
    ...Object.keys(top),
    ...Object.keys(warm).map((key) => `warm.${key}`),
    ...Object.keys(run).map((key) => `run.${key}`),
    ...Object.keys(confine).map((key) => `confine.${key}`),
  ];
  const misplaced = known.find((key) => key.split(".").at(-1) === path.at(-1));
  return misplaced ?? nearest(path.join("."), known);
}

/** The line on which a key is set. The TOML parser keeps no positions, so each part of its path is searched for. */
function lineOf(source: string, path: string[]): number {
  const bare = (text: string): string => text.replace(/[\s"'[\]]/g, "");
  const keys = source.split("\n").map((line) => `.${bare(line).split(/[=#]/)[0]}.`);
  let at = 0;
  for (const key of path) {
    const found = keys.findIndex((line, index) => index >= at && line.includes(`.${bare(key)}.`));
    at = Math.max(at, found);
  }
  return at + 1;
}

/** The first entry of `[env]` or `[services]` that cannot be used, with the rest of a sentence about it. */
function wrongEntry({ env = {}, services = {} }: ConfigFile): { path: string[]; problem: string } | undefined {
  for (const [table, entries] of Object.entries({ env, services })) {
    // In TOML, a line that is added at the end of the file belongs to the last table.
    const script = ["setup", "teardown", "verify"].find((key) => key in entries);
    if (script) return { path: [table, script], problem: `is in the wrong place: move it above the first [table].` };
  }
  for (const [key, value] of Object.entries(env)) {
    const problem = problemWithName(key) ?? problemWithValue(value);
    if (problem) return { path: ["env", key], problem };
  }
  const service = Object.keys(services).find((key) => !/^[\w-]+$/.test(key));
  if (service === undefined) return undefined;
  return { path: ["services", service], problem: "is not a service's name: use letters, digits, - and _." };
}

export function parseConfig(source: string, file: string): ConfigFile {
  const refuse = (line: number, cause: string): CoppiceError => brokenFile(file, cause, line);
  if (source.includes("\0")) throw refuse(1, "the file must be UTF-8 text, not UTF-16 or binary.");
  let document: unknown;
  try {
    document = parse(source);
  } catch (error) {
    throw error instanceof TomlError ? refuse(error.line, error.message.split("\n")[0] ?? "") : error;
  }
  const result = schema.safeParse(document);
  if (result.success) {
    const wrong = wrongEntry(result.data);
    if (wrong) throw refuse(lineOf(source, wrong.path), `"${wrong.path.join(".")}" ${wrong.problem}`);
    return result.data;
  }
  const [issue] = result.error.issues;
  const path = issue?.path.filter((key) => typeof key === "string") ?? [];
  if (issue?.code !== "unrecognized_keys") {
    throw refuse(lineOf(source, path), `"${path.join(".")}" must be ${issue?.message}.`);
  }
  path.push(issue.keys[0] ?? "");
  throw refuse(lineOf(source, path), `unknown key "${path.join(".")}".${didYouMean(nearestKey(path))}`);
}
