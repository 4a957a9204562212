// Reads what a setup script says, to guess what it will do. It follows the scripts, Makefiles and package.json scripts
// that the command runs.

import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { readText } from "../base/files.js";
import { readPackageJson } from "./install/package-json.js";

const RECIPES: Readonly<Record<string, string[]>> = { make: ["Makefile", "makefile"], just: ["justfile", "Justfile"] };
const SCRIPT_NAME = /\.(sh|bash|zsh|fish|[cm]?[jt]s|py|rb|pl)$/;
const LARGEST_SCRIPT = 200_000;

/** A script's words, each without a variable at its start, so that `"$ROOT"/.env` gives `.env`. */
export function wordsOf(text: string): string[] {
  const words = text.replace(/\$(\w+|\{[^}]*\})["']?\/?/g, " ").split(/[\s;&|'"`(),<>=\\]+/);
  return [...new Set(words.filter((word) => word && word.length < 200))];
}

function isScript(path: string): boolean {
  try {
    const stat = statSync(path);
    if (!stat.isFile() || stat.size > LARGEST_SCRIPT) return false;
    return SCRIPT_NAME.test(path) || (readText(path) ?? "").startsWith("#!");
  } catch {
    // Most words are not the name of a file that can be read.
    return false;
  }
}

/** The script files that a command names, as it spells them. */
export function scriptFilesOf(worktree: string, command: string): string[] {
  return wordsOf(command).filter((word) => isScript(resolve(worktree, word)));
}

function textsRunBy(worktree: string, command: string): string[] {
  const recipes = wordsOf(command).flatMap((word) => (Object.hasOwn(RECIPES, word) ? (RECIPES[word] ?? []) : []));
  const files = [...scriptFilesOf(worktree, command), ...recipes].map((name) => readText(resolve(worktree, name)));
  const packageScripts = [...command.matchAll(/\b(?:p?npm|yarn|bun) +(?:run +)?([\w:-]+)/g)].map(
    ([, name = ""]) => readPackageJson(join(worktree, "package.json")).scripts?.[name],
  );
  return [...files, ...packageScripts].filter((text) => typeof text === "string");
}

/** The command, what it runs, and what that runs in turn. Lines that are comments are left out. */
export function scriptText(worktree: string, command: string): string {
  const direct = textsRunBy(worktree, command);
  const all = [command, ...direct, ...direct.flatMap((text) => textsRunBy(worktree, text))];
  return all.join("\n").replace(/^[ \t]*#.*$/gm, "");
}
