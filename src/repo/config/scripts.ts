import { basename, join, resolve } from "node:path";
import { parse as parseToml } from "smol-toml";
import type { Config } from "./config.js";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { shellWord } from "../../base/text.js";
import { readText, statOf } from "../../base/files.js";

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

const CURSOR = ".cursor/worktrees.json";
const CONDUCTOR = [".conductor/settings.toml", "conductor.json"];

function broken(path: string, cause: string): CoppiceError {
  return new CoppiceError("bad-config", `${path}: ${cause}`, `Correct it: $EDITOR ${shellWord(path)}`);
}

function asTable(value: unknown, what: string, path: string): Record<string, unknown> {
  if (typeof value === "object" && value && !Array.isArray(value)) return value as Record<string, unknown>;
  throw broken(path, `${what} must be a table of keys and values.`);
}

function readTable(path: string): Record<string, unknown> {
  const text = readText(path);
  if (!text?.trim()) return {};
  let value: unknown;
  try {
    value = path.endsWith(".toml") ? parseToml(text) : JSON.parse(text);
  } catch (error) {
    throw broken(path, messageOf(error).split("\n")[0] ?? "");
  }
  return asTable(value, "the file", path);
}

/** Those tools run scripts in the user's shell, so theirs may hold what a plain `sh` lacks. */
function foreignScript(text: string, source: string): Script | undefined {
  const command = text.replaceAll("\r\n", "\n").trim();
  if (!command) return undefined;
  const needsBash = /\bsource\s|\[\[|&>|<\(|<<<|\bpipefail\b|\bpushd\b|\{[^\s{}]*,[^\s{}]*\}/.test(command);
  return { command: needsBash ? `bash -c ${shellWord(command)}` : command, source };
}

function cursorSetup(home: string): Script | undefined {
  const path = join(home, CURSOR);
  const table = readTable(path);
  const value = table["setup-worktree-unix"] ?? table["setup-worktree"] ?? [];
  if (typeof value === "string") {
    const file = resolve(home, ".cursor", value);
    const stat = value.trim() ? statOf(file) : undefined;
    if (!stat) return foreignScript(value, CURSOR);
    return { command: `${stat.mode & 0o100 ? "" : "bash "}${shellWord(file)}`, source: CURSOR };
  }
  if (!Array.isArray(value) || value.some((line) => typeof line !== "string")) {
    throw broken(path, '"setup-worktree" must be a list of commands or the path of a script.');
  }
  // A comment or an operator in one command must not reach into the next.
  const lines = value.filter((line) => line.trim());
  const steps = lines.map((line) => (/[#;|\n]|&\s*$/.test(line) ? `eval ${shellWord(line)}` : line));
  return foreignScript(steps.join(" && "), CURSOR);
}

function conductorScript(home: string, name: "setup" | "archive"): Script | undefined {
  for (const source of CONDUCTOR) {
    const path = join(home, source);
    const value = asTable(readTable(path).scripts ?? {}, '"scripts"', path)[name] ?? undefined;
    if (typeof value === "string") return foreignScript(value, source);
    if (value !== undefined) throw broken(path, `"scripts.${name}" must be text in quotes.`);
  }
  return undefined;
}

function ownScript(command: string): Script | undefined {
  return command.trim() ? { command, source: "config" } : undefined;
}

/** coppice's own scripts, else Cursor's and Conductor's. An empty one of its own means none. */
export function projectScripts(home: string, { setup, teardown }: Config): Scripts {
  return {
    setup: setup === undefined ? (cursorSetup(home) ?? conductorScript(home, "setup")) : ownScript(setup),
    teardown: teardown === undefined ? conductorScript(home, "archive") : ownScript(teardown),
  };
}

/** What scripts written for Cursor and Conductor expect to find in their environment. */
export function foreignVariables(place: {
  root: string;
  worktree: string;
  port: number | string;
  base: string;
}): Record<string, string> {
  return {
    ROOT_WORKTREE_PATH: place.root,
    CONDUCTOR_ROOT_PATH: place.root,
    CONDUCTOR_WORKSPACE_PATH: place.worktree,
    CONDUCTOR_WORKSPACE_NAME: basename(place.worktree),
    CONDUCTOR_DEFAULT_BRANCH: place.base,
    CONDUCTOR_PORT: String(place.port),
  };
}
