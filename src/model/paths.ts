/** Whether `path` is `directory` or below it. Both are normalised, without a trailing slash. */
export function isWithin(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory === "/" ? "/" : `${directory}/`);
}
