import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** Whether `path` is `directory` or below it. Both are normalised, without a trailing slash. */
export function isWithin(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory === "/" ? "/" : `${directory}/`);
}

/** Drops the paths that lie inside another of the list. */
export function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  return [...all].filter((path) => !parentsOf(path).some((parent) => all.has(parent)));
}

/** `a` and `a/b`, for the relative path `a/b/c`. */
export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** A gitignore pattern for exactly this relative path. */
export function ignorePattern(path: string): string {
  return `/${path.replace(/[\\*?[]| $/g, "\\$&").replaceAll("\n", "?")}`;
}

/** The directories above an absolute path, the nearest first. */
export function ancestorsOf(path: string): string[] {
  return path === "/" ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

/** Where programs keep this user's settings. */
export const configHome = (env: NodeJS.ProcessEnv = process.env): string =>
  env.XDG_CONFIG_HOME || join(homedir(), ".config");
