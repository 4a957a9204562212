/** Whether `path` is `directory` or below it. Both are normalised, without a trailing slash. */
export function isWithin(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory === "/" ? "/" : `${directory}/`);
}

/** `*` matches anything but a slash, and `**` anything. */
export function matchesGlob(text: string, glob: string): boolean {
  const parts: Record<string, string> = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const source = glob.replace(/\*\*\/?|[*?]|[.+^${}()|[\]\\]/g, (token) => parts[token] ?? `\\${token}`);
  return new RegExp(`^${source}$`, "s").test(text);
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
