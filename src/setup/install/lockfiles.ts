// What coppice knows of each package manager's lockfile: how to bring it up to date, and which versions it pins.

import { basename } from "node:path";
import type { Environment } from "../../base/subprocess.js";

export interface LockfileKind {
  program: string;
  /** A line for `sh -c` that fits the lockfile to the manifests, and keeps every version that still fits them. */
  command(text: string): string;
  env?: Environment;
  /** Matches each locked package, with its name and its version as the two groups. */
  pin?: RegExp;
  /** The program reads a lockfile that has conflict markers, and keeps both sides. */
  readsMarkers?: true;
  /** Joins two versions of a lockfile that is only a list. */
  union?(ours: string, theirs: string): string;
}

const TOML_PIN = /^name = "(.+)"\r?\nversion = "(.+)"/gm;
const PYTHON_ENV = { VIRTUAL_ENV: undefined, UV_PROJECT_ENVIRONMENT: undefined };

const npm: LockfileKind = {
  program: "npm",
  command: () => "npm install --package-lock-only --ignore-scripts --no-audit --no-fund",
  pin: /node_modules\/((?:@[^/"]+\/)?[^/"]+)": \{\s+(?:"name": .*\s+)?"version": "([^"]+)"/g,
  readsMarkers: true,
};

/** Go picks versions by `go.mod` alone. `go.sum` only lists checksums, and a spare one does no harm. */
function unionOfSums(ours: string, theirs: string): string {
  const lines = [...new Set(`${ours}\n${theirs}`.split(/\r?\n/).filter(Boolean))];
  const order = (a: string, b: string): number => {
    const [[pathA = "", versionA = ""], [pathB = "", versionB = ""]] = [a.split(" "), b.split(" ")];
    if (pathA !== pathB) return pathA < pathB ? -1 : 1;
    return versionA.localeCompare(versionB, "en", { numeric: true });
  };
  return `${lines.sort(order).join("\n")}\n`;
}

/** `bun.lockb` is not among them: it is binary, so nothing would show that a version was lost. */
const KINDS: ReadonlyMap<string, LockfileKind> = new Map(
  Object.entries<LockfileKind>({
    "package-lock.json": npm,
    "npm-shrinkwrap.json": npm,
    "pnpm-lock.yaml": {
      program: "pnpm",
      command: () => "pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts",
      pin: /^ {2}'?\/?(@?[^@\s']+)@([^(:'\s]+)/gm,
      readsMarkers: true,
    },
    "yarn.lock": {
      program: "yarn",
      // Yarn 1 cannot write its lockfile without installing.
      command: (text) =>
        /^__metadata:/m.test(text)
          ? "yarn install --mode=update-lockfile"
          : "yarn install --ignore-scripts --non-interactive",
      env: { YARN_ENABLE_IMMUTABLE_INSTALLS: "false" },
      pin: /^"?(@?[^@\s"]+)@.*:\r?\n {2}version:? "?([^"\s]+)/gm,
      readsMarkers: true,
    },
    "bun.lock": {
      program: "bun",
      command: () => "bun install --lockfile-only --ignore-scripts",
      pin: /": \["(@?[^@"]+)@([^"]+)"/g,
    },
    "uv.lock": {
      program: "uv",
      command: () => "uv lock",
      env: { ...PYTHON_ENV, UV_FROZEN: undefined, UV_LOCKED: undefined },
      pin: TOML_PIN,
    },
    "poetry.lock": {
      program: "poetry",
      // Poetry 1 upgrades everything without this flag, and Poetry 2 refuses it.
      command: () => "poetry lock --no-interaction $(poetry lock --help | grep -o -m 1 -e --no-update)",
      env: { ...PYTHON_ENV, POETRY_VIRTUALENVS_IN_PROJECT: "true" },
      pin: TOML_PIN,
    },
    "Cargo.lock": { program: "cargo", command: () => "cargo update --workspace", pin: TOML_PIN },
    "Gemfile.lock": {
      program: "bundle",
      command: () => "bundle lock",
      env: { BUNDLE_GEMFILE: undefined },
      pin: /^ {4}(\S+) \((.+)\)/gm,
    },
    "go.sum": { program: "go", command: () => "go mod download", union: unionOfSums },
  }),
);

export const lockfileKind = (path: string): LockfileKind | undefined => KINDS.get(basename(path));

/** The versions that a lockfile holds of each package. */
export type Pins = ReadonlyMap<string, ReadonlySet<string>>;

export function pinsIn({ pin }: LockfileKind, text: string): Pins {
  const pins = new Map<string, Set<string>>();
  for (const [, name = "", version = ""] of pin ? text.matchAll(pin) : [])
    pins.set(name, (pins.get(name) ?? new Set<string>()).add(version));
  return pins;
}

/**
 * Compares a regenerated lockfile with the two that it replaces, and their ancestor. `wrong` are the packages that went
 * back to a version which a side had left, or left one which both sides kept. `inexact` are those that a side added or
 * changed, and that got another version than either side had.
 */
export function compareMerged(
  ancestor: Pins,
  sides: readonly [Pins, Pins],
  merged: Pins,
): Record<"wrong" | "inexact", string[]> {
  const wrong: string[] = [];
  const inexact: string[] = [];
  for (const [name, now] of merged) {
    const versionsIn = (pins: Pins): string[] => [...(pins.get(name) ?? [])];
    const [before, ours, theirs] = [versionsIn(ancestor), versionsIn(sides[0]), versionsIn(sides[1])];
    const isTakenBack = (side: string[]): boolean =>
      before.some((version) => !side.includes(version) && now.has(version)) &&
      side.some((version) => !before.includes(version) && !now.has(version));
    const isNew = [...now].some((version) => !ours.includes(version) && !theirs.includes(version));
    const leftShared = ours.some((version) => theirs.includes(version) && !now.has(version));
    if (isTakenBack(ours) || isTakenBack(theirs) || (isNew && leftShared)) wrong.push(name);
    else if (isNew) inexact.push(name);
  }
  return { wrong, inexact };
}
