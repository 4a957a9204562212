import { ignorePattern } from "../base/paths.js";
import { type GitOptions, type GitPlace, git, splitRecords } from "./git.js";

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** The name that git has written as a C string. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const byte = (_: string, code: string): string =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  return Buffer.from(name.slice(1, -1).replace(/\\([0-7]{3}|.)/g, byte), "latin1").toString();
}

/**
 * Stages every edit and new file, except `excluded` and nested repositories. Returns those repositories. `choose` is
 * shown all of the paths, and returns the test of which to stage.
 */
export async function stageAll(
  place: GitPlace,
  excluded: readonly string[],
  options: GitOptions = {},
  choose: (paths: string[]) => (path: string) => boolean = () => () => true,
): Promise<string[]> {
  const patterns = excluded.map((path) => `--exclude=${ignorePattern(path)}`);
  // Quoted names pass from one command to the other whole, whatever their encoding.
  const listing = ["ls-files", "--modified", "--others", "--exclude-standard", ...patterns];
  const listed = splitRecords(await git(place, listing, { ...options, config: ["core.quotePath=true"] }), "\n");
  const isRepository = (path: string): boolean => /\/"?$/.test(path);
  const files = listed.filter((path) => !isRepository(path));
  const isChosen = choose(files.map(unquoted));
  const paths = files.filter((path) => isChosen(unquoted(path)));
  // Tracked paths come last in the listing, and must go first where a file and a directory have traded places.
  const input = `${[...new Set(paths.reverse())].join("\n")}\n`;
  if (paths.length > 0)
    await git(place, ["update-index", "--add", "--remove", "--replace", "--stdin"], { ...options, input });
  return listed.filter(isRepository).map((path) => unquoted(path).slice(0, -1));
}
