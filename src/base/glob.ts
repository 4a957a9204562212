import picomatch from "picomatch";

/**
 * Makes a test for `*`, `**`, `?`, `[a-z]` and `{a,b}`. Globs decide what may be deleted, so a leading `!` and the
 * syntax of regular expressions, which picomatch would honour, stand for themselves: `!keep` must not match all else.
 */
function matcher(globs: readonly string[], options: picomatch.PicomatchOptions): (text: string) => boolean {
  const literal = globs.filter(Boolean).map((glob) => glob.replace(/[()|+]/g, "\\$&"));
  const matches = picomatch(literal, { dot: true, nonegate: true, noextglob: true, posix: true, ...options });
  // picomatch takes a second argument, which `Array.some` and its kin would fill with an index.
  return (text) => matches(text);
}

/** Tests a relative path. `*` stays within one directory, and `**` crosses directories. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  return matcher(globs, {});
}

/** Tests a branch name. As in git's own branch patterns, a star crosses slashes. */
export function branchMatcher(globs: readonly string[]): (branch: string) => boolean {
  return matcher(
    globs.map((glob) => glob.replace(/\*+/g, "**")),
    { bash: true },
  );
}
