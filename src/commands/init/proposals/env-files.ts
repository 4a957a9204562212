import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { listDirectory, readText, realPathIfReadable, statOf } from "../../../base/files.js";
import { problemWithName } from "../../../repo/config/variables.js";
import type { CheckoutFiles } from "../checkout-files.js";

export interface EnvEntry {
  name: string;
  /** It may be a secret, so no more of it is proposed than a port, a plain path or a database's name. */
  value: string;
  directory: string;
}

/** The files that a dev server reads and their examples, the one that wins first. */
const NAMES = [".env.development.local", ".env.local", ".env.development", ".env.dev", ".env"];
const EXAMPLES = [".env.local.example", ".env.example", ".env.sample", ".env.template", ".env.dist"];
const NOT_THE_APP =
  /(^|\/)(examples?|tests?|e2e|fixtures?|__\w+__|templates?|playgrounds?|vendor|node_modules|\.[^/]+)(\/|$)/;

/** The top of the checkout and the directories up to two levels below it that have a file of one of these names. */
export async function appDirectories(
  files: CheckoutFiles,
  names: readonly string[],
  more: string[] = [],
): Promise<string[]> {
  const globs = names.flatMap((name) => [`*/${name}`, `*/*/${name}`]);
  const below = [...(await files.list("tracked", ...globs)), ...more].map(dirname);
  return [...new Set([".", ...below.filter((path) => !NOT_THE_APP.test(path) && path.split("/").length <= 2)])];
}

/** The value in each directory of each variable that `[env]` could set. `ignored` are the checkout's ignored `.env` files. */
export async function readEnvFiles(files: CheckoutFiles, ignored: string[]): Promise<EnvEntry[]> {
  const names = [...NAMES, ...EXAMPLES];
  return (await appDirectories(files, names, ignored)).flatMap((directory) => {
    const present = new Set(listFiles(join(files.top, directory)));
    const texts = names.filter((name) => present.has(name)).map((name) => readText(join(files.top, directory, name)));
    const values: Record<string, string> = Object.assign({}, ...texts.toReversed().map((text) => parseEnv(text ?? "")));
    return Object.entries(values)
      .filter(([name]) => !problemWithName(name))
      .map(([name, value]) => ({ name, value, directory }));
  });
}

/** A virtualenv may be called `.env`, and a password manager may put a pipe there, which would block its reader. */
function listFiles(directory: string): string[] {
  const isFile = (name: string): boolean => statOf(realPathIfReadable(join(directory, name)))?.isFile() === true;
  return listDirectory(directory).filter((name) => name.startsWith(".env") && isFile(name));
}
