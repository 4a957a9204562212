import { resolve } from "node:path";
import { findProgram } from "../base/files.js";
import { type GitOptions, type GitPlace, git, splitRecords } from "./git.js";
import { isTrue, type Repository } from "./repository.js";

/** A filter, such as git-lfs, that git would run in a checkout. */
export interface Filter {
  name: string;
  program: string;
  /** Its failure fails the checkout. Git passes over any other filter that fails. */
  required: boolean;
}

/** Git gives a filter's command to the shell. With any of these, its first word need not be a program's name. */
const SHELL_SYNTAX = /[;&|()<>$`\\\n]|^(~|\w+=|(exec|command|eval|\.|:)(\s|$))/;

/** The program that a command starts, or undefined if only a shell could tell. */
function programOf(command: string): string | undefined {
  if (SHELL_SYNTAX.test(command)) return undefined;
  return /^("[^"]*"|'[^']*'|[^\s"'])+/.exec(command)?.[0].replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
}

/** The filters whose program is not installed, one for each name. Git looks for a relative path in `checkout`. */
export function missingFilters({ settings }: Repository, checkout: string): Filter[] {
  const missing = new Map<string, Filter>();
  for (const [key, command] of settings) {
    const name = /^filter\.(.+)\.(smudge|process)$/.exec(key)?.[1];
    const program = name && programOf(command.trim());
    if (!name || !program || findProgram(program.includes("/") ? resolve(checkout, program) : program)) continue;
    missing.set(name, { name, program, required: isTrue(settings.get(`filter.${name}.required`)) });
  }
  return [...missing.values()];
}

/** Whether these settings set up any filter. Without one, a file's `filter` attribute has no effect. */
export const hasFilters = (settings: ReadonlyMap<string, string>): boolean =>
  [...settings.keys()].some((key) => key.startsWith("filter."));

/** The paths in the index that have a `filter` attribute. */
export async function filteredPaths(checkout: GitPlace, options?: GitOptions): Promise<string[]> {
  return splitRecords(await git(checkout, ["ls-files", "-z", "--", ":(exclude,attr:!filter)"], options), "\0");
}
