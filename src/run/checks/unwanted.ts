// What coppice never adds to a commit: secrets, very big files, and dependencies. This file only recognises them.
// `stage.ts` decides which are new, and leaves those out.

import { readlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readBytes, statOf } from "../../base/files.js";
import { isWithin, parentsOf } from "../../base/paths.js";
import { someOf } from "../../base/text.js";

/** The size from which GitHub warns of a file. */
export const LARGEST_FILE: number = 50 * 2 ** 20;

/** A key file is a few kilobytes. Larger files than this are not searched for one. */
const LARGEST_SEARCHED = 2 ** 20;

export interface Unwanted {
  /** A file, or a whole directory of dependencies. */
  path: string;
  kind: "env" | "key" | "big" | "dependencies";
}

const ENV_FILE = /^\.env($|[^a-z]|rc\b)/i;
const ENV_TEMPLATE = /[._-](examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|j2)($|[._-])|\.(d\.ts|md)$/i;
const KEY_FILE = /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|^ssh_host_\w+_key$|\.(p12|pfx|ppk|jks)$/i;
/** These extensions also serve for certificates, public keys, Keynote and more, so the name must say "private". */
const NAMED_PRIVATE = /(^|[._-])priv(ate)?[._-]?(key)?\.(pem|key|der)$/i;
/** An armoured key with its body, perhaps inside a string, so that code which only mentions the header is not one. */
const KEY_TEXT =
  /-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,]|\\[rn]|[A-Z][\w-]+: [^\n\\]*(?:\n|\\[rn])){0,200}?((?:[A-Za-z0-9+/]{40,}(?:[\s"'+,]|\\[rn]){0,200}){1,4})|AGE-SECRET-KEY-1[0-9A-Z]{58}/g;
const KEY_FILE_START = /^\s*(-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----|PuTTY-User-Key-File-\d: )/;

/** A pattern for `git log -G` that finds at least the lines which `keysIn` does. */
export const KEY_LINE = "-----BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-|AGE-SECRET-KEY-1";

const DEPENDENCY_DIRECTORY = /^(node_modules|bower_components|\.venv|\.tox|\.nox)$/;
/** What an installer writes at the top of its directory, by which a copy is known under any name. */
const INSTALLER_FILE = /^(\.package-lock\.json|\.modules\.yaml|\.yarn-integrity|\.yarn-state\.yml|pyvenv\.cfg)$/;
const FIXTURES = /^(_*fixtures?_*|testdata)$/;

/** The private keys in a text, each by its first four lines. The first alone is the same in all keys of some kinds. */
export function keysIn(text: string): string[] {
  const keys = [...text.matchAll(KEY_TEXT)].map((match) => (match[1] ?? match[0]).replace(/\\[rn]|\W/g, ""));
  return keys.length > 0 ? keys : (KEY_FILE_START.exec(text)?.slice(0, 1) ?? []);
}

export function secretByName(path: string): "env" | "key" | undefined {
  const name = basename(path);
  if (ENV_FILE.test(name) && !ENV_TEMPLATE.test(name)) return "env";
  return KEY_FILE.test(name) || NAMED_PRIVATE.test(name) ? "key" : undefined;
}

/** Returns the way to find the directory of dependencies that one of `paths` is, or lies in. */
export function dependencyRoots(paths: readonly string[]): (path: string) => string | undefined {
  const installed = new Set(paths.filter((path) => INSTALLER_FILE.test(basename(path))).map(dirname));
  return (path) => {
    for (const part of [...parentsOf(path), path]) {
      if (FIXTURES.test(basename(part))) return undefined;
      if (installed.has(part) || DEPENDENCY_DIRECTORY.test(basename(part))) return part;
    }
    return undefined;
  };
}

/** A link that leaves the worktree for the main checkout or for someone's dependencies works only on this machine. */
function borrowsDependencies(link: string, checkout: string, mainCheckout: string): boolean {
  const target = resolve(dirname(link), readlinkSync(link));
  if (isWithin(target, checkout)) return false;
  return isWithin(target, mainCheckout) || target.split("/").some((name) => DEPENDENCY_DIRECTORY.test(name));
}

/** Those of a checkout's `paths` that are there and look unwanted, each with the reason. It starts no process. */
export function findUnwanted(checkout: string, mainCheckout: string, paths: readonly string[]): Map<string, Unwanted> {
  const rootOf = dependencyRoots(paths);
  const judge = (path: string): Unwanted | undefined => {
    const file = join(checkout, path);
    const stat = statOf(file);
    if (!stat || stat.isDirectory()) return undefined;
    const root = rootOf(path);
    if (root) return { path: root, kind: "dependencies" };
    if (stat.isSymbolicLink())
      return borrowsDependencies(file, checkout, mainCheckout) ? { path, kind: "dependencies" } : undefined;
    const kind = secretByName(path) ?? (stat.size > LARGEST_FILE ? "big" : undefined);
    if (kind) return { path, kind };
    const bytes = stat.isFile() && stat.size <= LARGEST_SEARCHED ? readBytes(file) : undefined;
    return bytes && keysIn(bytes.toString("latin1")).length > 0 ? { path, kind: "key" } : undefined;
  };
  const found = new Map<string, Unwanted>();
  for (const path of paths) {
    const unwanted = judge(path);
    if (unwanted) found.set(path, unwanted);
  }
  return found;
}

const REASONS: Record<Unwanted["kind"], string> = {
  env: "may hold secrets",
  key: "a private key",
  big: "over 50 MB",
  dependencies: "dependencies",
};

export const LEFT_OUT = "Left out of the commit: ";

export function describeLeftOut(leftOut: readonly Unwanted[]): string {
  const named = leftOut.map(({ path, kind }) => `${path} (${REASONS[kind]})`);
  return `${LEFT_OUT}${someOf(named, 10)}.`;
}
