import { rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../base/events.js";
import { newId } from "../base/text.js";
import { exec } from "../base/subprocess.js";
import { exists, listDirectory, realPath, statOf } from "../base/files.js";
import type { Tool } from "../setup/install/detect.js";

/** Where an install lies. Paths are relative to the checkout. */
export interface Layout {
  /** The directories that move as a whole. */
  trees: string[];
  /** What the install put in them. Anything else that turns up there, such as a tool's cache, is discarded. */
  entries: string[];
  /** Directories that the install left empty. */
  hollow: string[];
}

/** What it takes to make an install right at another path. */
export interface Survey {
  /** Text files and links that name the checkout. */
  rewrites: string[];
  /** Files that are hard links to the checkout's own, as pnpm makes for a `file:` dependency, each with its source. */
  twins: [string, string][];
  /** Bytes on disk. */
  bytes: number;
  /** The number of files plus their lengths. */
  weight: number;
}

/** Vouches that what lies in a layout came from an install with this key, unless it changed after `sealedAt`. */
export interface Seal extends Layout {
  tool: Tool;
  key: string;
  /** The checkout whose path the files hold. */
  path: string;
  /** By the file system's clock, in milliseconds. */
  sealedAt: number;
  /** What else the install made in the checkout, which only the project's own scripts can make again. */
  outputs: string[];
  /** Absent if the install must stay where it is. */
  survey?: Survey | undefined;
}

/** The directory at the top of a checkout that the tool installs into. */
export function mainTree(tool: Tool): string {
  return tool === "cargo" ? "target" : tool === "pip" ? ".venv" : "node_modules";
}

/** A directory of the checkout itself, with no link on the way to it. */
export function isOwnDirectory(checkout: string, name: string): boolean {
  const path = join(checkout, name);
  return statOf(path)?.isDirectory() === true && realPath(path) === join(realPath(checkout), name);
}

export function layoutOf(checkout: string, trees: string[]): Layout {
  const layout: Layout = { trees, entries: [], hollow: [] };
  for (const tree of trees) {
    for (const name of listDirectory(join(checkout, tree))) {
      const path = join(checkout, tree, name);
      const isHollow = name.startsWith(".") && statOf(path)?.isDirectory() && listDirectory(path).length === 0;
      (isHollow ? layout.hollow : layout.entries).push(`${tree}/${name}`);
    }
  }
  return layout;
}

/** What lies in the trees beside the entries. */
export function strangers(checkout: string, { trees, entries, hollow }: Layout): string[] {
  const known = new Set(entries);
  const ways = new Set(hollow);
  for (const entry of entries) for (let way = dirname(entry); way !== "."; way = dirname(way)) ways.add(way);
  const within = (directory: string): string[] =>
    listDirectory(join(checkout, directory)).flatMap((name) => {
      const path = `${directory}/${name}`;
      if (known.has(path)) return [];
      return ways.has(path) && statOf(join(checkout, path))?.isDirectory() ? within(path) : [path];
    });
  return trees.flatMap(within);
}

/** A time after every change so far and before every later one, however coarse the file system's clock. */
export async function markTime(directory: string): Promise<number> {
  const probe = join(directory, `.${newId()}.tmp`);
  const now = (): number => {
    writeFileSync(probe, "0");
    return statSync(probe).ctimeMs;
  };
  try {
    const mark = Math.floor(now()) + 2;
    while (now() <= mark + 1) await sleep(2);
    return mark;
  } finally {
    rmSync(probe, { force: true });
  }
}

/** The entries dealt out for one walk on each core. pnpm and bun keep nearly all in one entry, so that is opened. */
function deal(checkout: string, entries: string[], sealedAt: number): string[][] {
  const starts = entries.flatMap((entry) => {
    const stat = /\/\.(pnpm|bun)$/.test(entry) ? statOf(join(checkout, entry)) : undefined;
    if (!stat?.isDirectory() || stat.ctimeMs > sealedAt) return entry;
    return listDirectory(join(checkout, entry)).map((name) => `${entry}/${name}`);
  });
  const hands = Math.min(Math.ceil(starts.length / 100), availableParallelism(), 8);
  return Array.from({ length: hands }, (_, hand) => starts.filter((_, n) => n % hands === hand));
}

/**
 * The paths at or below the entries that changed after the seal, or are gone. The test is the inode's change time,
 * which the kernel moves on every write, rename, link and change of mode, and which no program can set back.
 */
export async function changesSince(seal: Seal, checkout: string, scratch: string, context: Context): Promise<string[]> {
  const lost = seal.trees.filter((tree) => !isOwnDirectory(checkout, tree));
  if (lost.length > 0) return lost;
  const gone = new Set(seal.entries.filter((entry) => !exists(`${checkout}/${entry}`)));
  const reference = join(scratch, `.${newId()}.tmp`);
  try {
    writeFileSync(reference, "");
    // A seal from the future means that the clock was set back, and then times prove nothing.
    if (statSync(reference).ctimeMs < seal.sealedAt) return seal.entries;
    utimesSync(reference, seal.sealedAt / 1000, seal.sealedAt / 1000);
    const options = { cwd: checkout, context, signal: context.signal };
    const present = seal.entries.filter((entry) => !gone.has(entry));
    const walks = await Promise.all(
      deal(checkout, present, seal.sealedAt).map((starts) =>
        exec("find", [...starts.map((start) => `./${start}`), "-cnewer", reference, "-print0"], options),
      ),
    );
    if (walks.some(({ code }) => code !== 0)) return seal.entries;
    // A twin changes along with its source, which the key covers, and is linked anew wherever it goes.
    const twins = new Set(seal.survey?.twins.map(([twin]) => twin));
    const changed = walks.flatMap(({ stdout }) => stdout.split("\0").map((path) => path.slice(2)));
    return [...gone, ...changed.filter((path) => path && !twins.has(path))];
  } finally {
    rmSync(reference, { force: true });
  }
}
