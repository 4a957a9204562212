// Which files a task may change: its own `files`, less `run.never_change`.

import { pathMatcher } from "../../base/glob.js";
import { parentsOf } from "../../base/paths.js";
import { someOf } from "../../base/text.js";

export interface Scope {
  /** Undefined means all. */
  files: readonly string[] | undefined;
  neverChange: readonly string[];
}

export const isLimited = ({ files, neverChange }: Scope): boolean => files !== undefined || neverChange.length > 0;

/** A glob that matches a directory covers all that is in it. */
function coveredBy(globs: readonly string[]): (path: string) => boolean {
  const plain = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, ""));
  // Brackets may also be part of a name, as in Next.js's `app/[...slug]`.
  const matches = pathMatcher([...plain, ...plain.map((glob) => glob.replace(/(?<!\\)[[\]]/g, "\\$&"))]);
  return (path) => matches(path) || parentsOf(path).some(matches);
}

/** The rules that tell an agent its scope. */
export function scopeRules({ files, neverChange }: Scope): string[] {
  const list = (globs: readonly string[]): string => globs.map((glob) => `\`${glob}\``).join(", ");
  const otherwise = "or none of your work will land";
  return [
    ...(files ? [`Add, change or delete only files that match ${list(files)}, ${otherwise}.`] : []),
    ...(neverChange.length > 0
      ? [`Do not add, change or delete files that match ${list(neverChange)}, ${otherwise}.`]
      : []),
  ];
}

/** Why work that changes these paths must not land. */
export function scopeFlaw({ files, neverChange }: Scope, changed: readonly string[]): string | undefined {
  const isForbidden = coveredBy(neverChange);
  const forbidden = changed.filter(isForbidden);
  const isAllowed = coveredBy(files ?? []);
  const outside = files ? changed.filter((path) => !isAllowed(path) && !isForbidden(path)) : [];
  const flaws = [
    ...(forbidden.length > 0 ? [`It changed ${someOf(forbidden, 10)}, which run.never_change forbids.`] : []),
    ...(outside.length > 0 ? [`It changed ${someOf(outside, 10)}, outside its files (${someOf(files ?? [])}).`] : []),
  ];
  return flaws.join(" ") || undefined;
}
