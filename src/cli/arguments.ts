import { InvalidArgumentError } from "commander";
import { parseDuration } from "../base/units.js";
import { parseRequestName, type RequestName } from "../forge/request-name.js";

/** Milliseconds. */
export function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined)
    throw new InvalidArgumentError("Give a duration with its unit, such as 90s, 15m, 2h or 7d, or 0.");
  return ms;
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function requestName(text: string): RequestName {
  const name = parseRequestName(text.trim());
  if (name) return name;
  throw new InvalidArgumentError("Give a pull request's number, as 7, '#7' or '!7', or its URL.");
}

export const WORKTREE_HELP = "a path, a branch name or a directory name";

export const RUN_FLAG = ["--run <id>", "which run (default: the latest live one, else the latest)"] as const;

/** Words with commas between them. */
export function commaList(text: string): string[] {
  const words = text.split(",").flatMap((word) => word.trim() || []);
  if (words.length === 0) throw new InvalidArgumentError("Give one name, or several with commas between them.");
  return words;
}

/** For `up` and `down`. Each use of the flag adds its names. */
export const SERVICES_FLAG = [
  "-s, --service <names>",
  "only these, with commas between them",
  (text: string, earlier: string[] = []): string[] => [...earlier, ...commaList(text)],
] as const;
