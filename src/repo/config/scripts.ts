import { join, relative, resolve } from "node:path";
import { parse as parseToml } from "smol-toml";
import { messageOf } from "../../base/errors.js";
import { readText, statOf } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { shellWord } from "../../base/text.js";
import { brokenFile } from "./broken-file.js";
import type { Config } from "./config.js";

export interface Script {
  /** A command line for `sh -c`. */
  command: string;
  /** The file it came from, or "config" for coppice's own. */
  source: string;
}

export interface Scripts {
  setup?: Script | undefined;
  teardown?: Script | undefined;
}

export const CURSOR_FILE = ".cursor/worktrees.json";
/** The first of these that has a setting wins. */
const CONDUCTOR = [".conductor/settings.local.toml", ".conductor/settings.toml", "conductor.json"];
export const OTHER_TOOLS_FILES: readonly string[] = [CURSOR_FILE, ...CONDUCTOR];

function asTable(value: unknown, what: string, path: string): Record<string, unknown> {
  if (typeof value === "object" && value && !Array.isArray(value)) return value as Record<string, unknown>;
  throw brokenFile(path, `${what} must be a table of keys and values.`);
}

function readTable(path: string): Record<string, unknown> {
  const text = readText(path);
  if (!text?.trim()) return {};
  if (text.includes("\0")) throw brokenFile(path, "the file must be UTF-8 text, not UTF-16 or binary.");
  let value: unknown;
  try {
    value = path.endsWith(".toml") ? parseToml(text) : JSON.parse(text);
  } catch (error) {
    throw brokenFile(path, messageOf(error).split("\n")[0] ?? "");
  }
  return asTable(value, "the file", path);
}

/** Cursor and Conductor run scripts in the user's shell, so one that uses what a plain `sh` lacks is given to bash. */
function otherToolsScript(text: string, source: string): Script | undefined {
  const command = text.replaceAll("\r\n", "\n").trim();
  if (!command) return undefined;
  const needsBash = /\bsource\s|\[\[|&>|<\(|<<<|\bpipefail\b|\bpushd\b|\{[^\s{}]*,[^\s{}]*\}/.test(command);
  return { command: needsBash ? `bash -c ${shellWord(command)}` : command, source };
}

function cursorSetup(checkout: string, worktree: string | undefined): Script | undefined {
  const path = join(checkout, CURSOR_FILE);
  const table = readTable(path);
  const value = table["setup-worktree-unix"] ?? table["setup-worktree"] ?? [];
  if (typeof value === "string") {
    const file = resolve(checkout, ".cursor", value);
    // A script that finds the project from its own path must find the worktree, so that one's copy comes first.
    const own = `./${relative(checkout, file)}`;
    const ownStat = worktree && isWithin(file, checkout) ? statOf(join(worktree, own)) : undefined;
    const stat = value.trim() ? (ownStat ?? statOf(file)) : undefined;
    if (!stat) return otherToolsScript(value, CURSOR_FILE);
    return { command: `${stat.mode & 0o100 ? "" : "bash "}${shellWord(ownStat ? own : file)}`, source: CURSOR_FILE };
  }
  if (!Array.isArray(value) || value.some((line) => typeof line !== "string")) {
    throw brokenFile(path, '"setup-worktree" must be a list of commands or the path of a script.');
  }
  // A comment or an operator in one command must not reach into the next.
  const lines = value.filter((line) => line.trim());
  const steps = lines.map((line) => (/[#;|\n]|&\s*$/.test(line) ? `eval ${shellWord(line)}` : line));
  return otherToolsScript(steps.join(" && "), CURSOR_FILE);
}

function conductorScript(checkout: string, name: "setup" | "archive"): Script | undefined {
  for (const source of CONDUCTOR) {
    const path = join(checkout, source);
    const value = asTable(readTable(path).scripts ?? {}, '"scripts"', path)[name] ?? undefined;
    if (typeof value === "string") return otherToolsScript(value, source);
    if (value !== undefined) throw brokenFile(path, `"scripts.${name}" must be text in quotes.`);
  }
  return undefined;
}

export const isConductors = (script: Script | undefined): boolean => CONDUCTOR.includes(script?.source ?? "");

/** What Conductor's settings give its scripts: variables, and the patterns of files that are copied first. */
export function conductorSettings(checkout: string): { env: Record<string, string>; include: string | undefined } {
  const tables = CONDUCTOR.map((source) => join(checkout, source)).map((path) => ({ path, table: readTable(path) }));
  const variables = tables.toReversed().flatMap(({ path, table }) => {
    const shared = asTable(table.environment_variables ?? {}, '"environment_variables"', path);
    const local = asTable(shared.local ?? {}, '"environment_variables.local"', path);
    return Object.entries({ ...shared, ...local }).filter(([, value]) => typeof value !== "object");
  });
  return {
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    include: tables.map(({ table }) => table.file_include_globs).find((globs) => typeof globs === "string"),
  };
}

function ownScript(command: string): Script | undefined {
  return command.trim() ? { command, source: "config" } : undefined;
}

/** The teardown alone. It does not read Cursor's file, which holds only setup, so a broken one stops no removal. */
export function teardownScript(checkout: string, { teardown }: Config): Script | undefined {
  return teardown === undefined ? conductorScript(checkout, "archive") : ownScript(teardown);
}

/** The setup alone, as it is to run in `worktree`. */
export function setupScript(checkout: string, { setup }: Config, worktree?: string): Script | undefined {
  if (setup !== undefined) return ownScript(setup);
  return cursorSetup(checkout, worktree) ?? conductorScript(checkout, "setup");
}

/** The config's setup and teardown, else those of Cursor or Conductor. An empty one in the config means none. */
export function projectScripts(checkout: string, config: Config): Scripts {
  return { setup: setupScript(checkout, config), teardown: teardownScript(checkout, config) };
}
