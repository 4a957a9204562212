// Lists what a build offers its users, a line for each thing. The recording is this list for the release, and the test
// makes it again for today's build.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { list, task } from "./runs.mjs";
import { standInSchedulers, worked } from "./worktrees.mjs";

/** What `run` takes from ralphy without listing it. The last six only answer with the alternative. */
const UNLISTED = [
  ..."prd yaml base-branch github-label max-iterations retry-delay".split(" ").map((name) => `${name} <value>`),
  ..."claude opencode cursor codex qwen droid copilot gemini sonnet no-merge create-pr draft-pr".split(" "),
  ..."no-tests skip-tests no-lint skip-lint fast parallel branch-per-task sandbox no-browser".split(" "),
  ..."init config add-rule sync-issue no-commit browser".split(" "),
].map((flag) => `run --${flag}`);

/** The lines for a command and those below it: its names, its arguments by position, its flags and their choices. */
async function fromHelp(stage, words) {
  const { stdout: help } = await stage.start([...words, "--help"]).done;
  const lines = [];
  const below = [];
  let position = 0;
  for (const section of help.split("\n\n").slice(2)) {
    for (const [, term, text] of section.replace(/\n {3,}/g, " ").matchAll(/^ {2}(\S+(?: \S+)*) {2,}(.*)/gm)) {
      let names;
      if (section.startsWith("Arguments:")) names = [`<argument ${++position}>`];
      else if (term.startsWith("-")) {
        const value = term.endsWith(">") ? " <value>" : term.endsWith("]") ? " [value]" : "";
        names = term.match(/(?<=^|, )-[\w-]+/g).map((flag) => flag + value);
      } else if (/^[\w|-]+ \[/.test(term)) {
        names = term.split(" ")[0].split("|");
        if (names[0] !== "help") below.push([...words, names[0]]);
      } else continue;
      const choices = /\(choices: (.*?)\)/.exec(text)?.[1].match(/"[^"]+"/g) ?? [];
      lines.push(...names, ...choices.map((choice) => `${names.at(-1)} = ${choice}`));
    }
  }
  const inner = await Promise.all(below.map((command) => fromHelp(stage, command)));
  return [...lines.map((line) => [...words, line].join(" ")), ...inner.flat()];
}

/** The parser names the first flag that it does not know, and a made-up one at the end keeps the command from running. */
async function knowsFlag(stage, line) {
  const [, command, flag] = /^([\w -]*?) ?(?<![\w-])(-[\w-]+)(?: <value>)?$/.exec(line) ?? [];
  if (!flag) return false;
  const args = [...command.split(" ").filter(Boolean), flag, ...(line.endsWith(">") ? ["1"] : []), "--made-up"];
  const { error } = await stage.json(args, { code: 2 });
  return error.message.includes("--made-up") || !/unknown/i.test(error.message);
}

/** Those of `expected` that the help leaves out count if the command knows them all the same. */
export async function commands(stage, expected = UNLISTED) {
  standInSchedulers(stage);
  const listed = await fromHelp(stage, []);
  const unlisted = expected.filter((line) => !listed.includes(line));
  const known = await Promise.all(unlisted.map((line) => knowsFlag(stage, line)));
  return [...listed, ...unlisted.filter((_, index) => known[index])];
}

export async function values({ release }) {
  const library = await import(pathToFileURL(join(release, "dist/lib/index.js")).href);
  return Object.entries(library).map(([name, value]) => `${name}: ${typeof value}`);
}

function exportedNames(file) {
  const text = readFileSync(file, "utf8");
  const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, names]) => names.split(","));
  const declared = text.match(/(?<=^export (?:interface|type|declare class) )\w+/gm) ?? [];
  const starred = [...text.matchAll(/^export (?:type )?\* from "(.*)\.js"/gm)];
  return [
    ...listed.flatMap((name) => /\w+$/.exec(name.trim()) ?? []),
    ...declared,
    ...starred.flatMap(([, path]) => exportedNames(join(dirname(file), `${path}.d.ts`))),
  ];
}

/**
 * Each exported type, with its fields or, for a union of strings, its members. TypeScript has no stable API to ask, so
 * they are read from the errors of assignments that are meant to fail.
 */
export function types(stage) {
  const tsc = (...args) => spawnSync(join(stage.release, "node_modules/.bin/tsc"), args, { encoding: "utf8" }).stdout;
  const complaints = tsc("--project", stage.release, "--outDir", stage.path("types"), "--noCheck");
  if (!existsSync(stage.path("types/index.d.ts"))) throw new Error(`tsc wrote no declarations:\n${complaints}`);
  symlinkSync(join(stage.release, "node_modules"), stage.path("node_modules"));
  const names = exportedNames(stage.path("types/index.d.ts"));
  const probes = names.map((name) => `export const _${name}: 0 = {} as \`.\${Parts<Library.${name}> | ""}\`;`);
  const parts = "type Parts<T> = T extends string ? T : keyof T & string;";
  stage.write("probe.ts", [...probes, 'import type * as Library from "./types/index.js";', parts].join("\n"));
  const compilerOptions = { noEmit: true, noErrorTruncation: true, skipLibCheck: true, strict: true, types: ["node"] };
  stage.write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["probe.ts"] }));
  const errors = tsc("--project", stage.dir, "--pretty", "false");
  // A function's name is no type, so its line has another error and is passed over.
  return [...errors.matchAll(/probe\.ts\((\d+),\d+\): error TS2322: Type '(".*")' is not/g)].flatMap(
    ([, line, union]) => union.match(/(?<="\.)[^"]*/g).map((part) => `${names[line - 1]} ${part}`.trim()),
  );
}

function* schemaFields({ properties = {}, items, anyOf = [], enum: choices = [] }, path) {
  yield path;
  for (const choice of choices) yield `${path} = ${choice}`;
  for (const [name, schema] of Object.entries(properties)) yield* schemaFields(schema, `${path}.${name}`);
  if (items) yield* schemaFields(items, `${path}[]`);
  for (const schema of anyOf) yield* schemaFields(schema, path);
}

export async function mcpTools({ bin, root, env }) {
  const client = new Client({ name: "surface", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, "mcp"], cwd: root, env }));
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.flatMap(({ name, inputSchema, outputSchema = {} }) => [
    ...schemaFields(inputSchema, `${name} input`),
    ...schemaFields(outputSchema, `${name} output`),
  ]);
}

/** A field that is null has no type here, so that it may gain a value later. */
function* fields(value, path) {
  if (value === null) yield path;
  else if (typeof value !== "object") yield `${path}: ${typeof value}`;
  else if (Array.isArray(value)) {
    yield `${path}: array`;
    for (const item of value) yield* fields(item, `${path}[]`);
  } else for (const [key, inner] of Object.entries(value)) yield* fields(inner, `${path}.${key}`);
}

/** Takes every command that prints JSON through a small repository's day. */
export async function jsonFields(stage) {
  const lines = [];
  const call = async (line, code = 0) => {
    const args = line.split(" ");
    const result = await stage.json(args, { code });
    lines.push(...fields(result, `${args[0]} `));
    return result;
  };
  standInSchedulers(stage);
  stage.program("edit", "true");
  stage.write("repo/.env", "SECRET=1\n");
  for (const line of ["init", "init --agents-md", "init --mcp claude", "shell-init bash", "status"]) await call(line);
  const tasks = [task("one"), task("two", { run: "echo partial >two.txt; false" })];
  list(stage, tasks, { ".coppice.toml": 'setup = "true"\nverify = "true"\ninclude = [".env"]\n' });
  stage.addRemote();

  const { path } = await call("start a --baseline");
  stage.commit({ "shared.txt": "a\n" }, path);
  stage.commit({ "shared.txt": "b\n" }, await worked(stage, "b"));
  stage.write(join(path, "local.db"), "saved\n");
  const user = stage.spawn("sleep", ["600"], { cwd: path });
  for (const line of ["list --size", "switch a", "open a --with edit", "sweep -n"]) await call(line);
  await call("remove a", 1);
  user.child.kill();
  await user.done;
  await call("finish a", 2);
  for (const line of ["finish b --pr", "finish b --keep", "finish a --merge --push"]) await call(line);
  for (const line of ["finish b --discard --confirm b", "restore", "start b --reset", "log"]) await call(line);
  stage.remove((await stage.coppice("start", "gone")).path);
  for (const line of ["doctor", "remove b", "sweep --min-age 0 --merged-branches", "sweep --everywhere"])
    await call(line);
  for (const line of ["drop --older-than 0", "warm", "run tasks.yaml -n"]) await call(line);
  await call("run tasks.yaml -j1 --max-retries 0", 1);
  for (const line of ["status", "logs", "cancel"]) await call(line);
  await call("run tasks.yaml --verify false", 1);
  for (const line of ["schedule install --scheduler cron", "schedule status", "schedule remove"]) await call(line);
  await call("switch nowhere", 2);
  return lines;
}

export async function surfaceScenario(stage) {
  const surface = {};
  for (const [name, describe] of Object.entries({ commands, values, types, mcpTools, jsonFields }))
    surface[name] = [...new Set(await describe(stage))].sort();
  return surface;
}
