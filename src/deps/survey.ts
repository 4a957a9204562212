import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { isWithin } from "../base/paths.js";
import type { Survey } from "./seal.js";

/** Every file, link and directory at or below some entries, by its path from the checkout. */
export type Inventory = Map<string, Stats>;

/** Long walks let other work of this process through. */
async function eachOf<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % 500 === 0) await breathe();
  }
}

export async function takeInventory(checkout: string, entries: readonly string[]): Promise<Inventory> {
  const inventory: Inventory = new Map();
  const queue = [...entries];
  await eachOf(queue, (name) => {
    const stat = lstatSync(`${checkout}/${name}`);
    inventory.set(name, stat);
    if (stat.isDirectory()) for (const child of readdirSync(`${checkout}/${name}`)) queue.push(`${name}/${child}`);
  });
  return inventory;
}

/** The files that have a hard link outside the inventory, so that a write to them shows elsewhere. */
export function sharedFiles(inventory: Inventory): string[] {
  const linked = [...inventory].filter(([, stat]) => stat.isFile() && stat.nlink > 1);
  const seen = new Map<number, number>();
  for (const [, { ino }] of linked) seen.set(ino, (seen.get(ino) ?? 0) + 1);
  return linked.filter(([, { ino, nlink }]) => nlink > (seen.get(ino) ?? 0)).map(([name]) => name);
}

/** Whether a path reads the same in a shell script, JSON and YAML, so that a search finds it and can replace it. */
export function isPlain(path: string): boolean {
  return !/[\p{Cc}"'`$\\:#]/u.test(path);
}

/** Text with one checkout's path changed to another's. Bytes stay bytes, whatever the file's encoding. */
export function repath(content: Buffer, from: string, to: string): Buffer {
  const [old, next] = [from, to].map((path) => Buffer.from(path).toString("latin1")) as [string, string];
  const pattern = new RegExp(`${old.replace(/[^\w/]/g, "\\$&")}(?![\\w-]|\\.\\w)`, "g");
  const text = content.toString("latin1").replace(pattern, () => next);
  return Buffer.from(text, "latin1");
}

type Tie = "none" | "rewrite" | "bound";

function tieOfLink(checkout: string, name: string): Tie {
  const target = readlinkSync(join(checkout, name));
  if (!isAbsolute(target)) {
    const way = relative(".", join(dirname(name), target));
    return way === ".." || way.startsWith("../") ? "bound" : "none";
  }
  if (isWithin(resolve(target), checkout)) return "rewrite";
  // node-gyp links to the system's Python. A directory elsewhere is shared, and a write there shows through.
  return statSync(target, { throwIfNoEntry: false })?.isFile() ? "none" : "bound";
}

function tieOfFile(checkout: string, name: string, escaped: string[]): Tie {
  const content = readFileSync(`${checkout}/${name}`);
  if (escaped.some((spelling) => content.includes(spelling))) return "bound";
  if (!content.includes(checkout)) return "none";
  return content.includes(0) ? "bound" : "rewrite";
}

/** Among `names`, those that name the checkout: the ones a rewrite puts right, and the ones bound to it for good. */
export async function findTies(
  checkout: string,
  inventory: Inventory,
  names: Iterable<string>,
): Promise<{ rewrites: string[]; bound: string[] }> {
  const escaped = [encodeURI(checkout), checkout.replaceAll(" ", "\\ ")].filter((spelling) => spelling !== checkout);
  const ties = { rewrites: [] as string[], bound: [] as string[] };
  await eachOf(names, (name) => {
    const stat = inventory.get(name);
    if (!stat || stat.isDirectory()) return;
    let tie: Tie = "bound";
    if (stat.isSymbolicLink()) tie = tieOfLink(checkout, name);
    else if (stat.isFile()) tie = tieOfFile(checkout, name, escaped);
    if (tie !== "none") (tie === "bound" ? ties.bound : ties.rewrites).push(name);
  });
  return ties;
}

export function measure(inventory: Iterable<[string, Stats]>): Pick<Survey, "bytes" | "weight"> {
  const size = { bytes: 0, weight: 0 };
  for (const [, stat] of inventory) {
    size.bytes += stat.blocks * 512;
    size.weight += stat.isFile() ? stat.size + 1 : 1;
  }
  return size;
}

/** pnpm notes when it installed. */
const DATES = /"?(prunedAt|lastValidatedTimestamp)"?: .*/g;

function contentOf(checkout: string, name: string, stat: Stats): Buffer {
  if (stat.isSymbolicLink()) return Buffer.from(readlinkSync(join(checkout, name)));
  const content = stat.isFile() ? readFileSync(join(checkout, name)) : Buffer.alloc(0);
  return /^node_modules\/\.[^/]+$/.test(name) ? Buffer.from(content.toString().replace(DATES, "")) : content;
}

/** Whether two checkouts hold the same install, byte for byte but for their own paths. */
export async function areEqual(
  fresh: { path: string; inventory: Inventory; rewrites: readonly string[] },
  other: { path: string; inventory: Inventory },
): Promise<boolean> {
  const rewrites = new Set(fresh.rewrites);
  let equal = fresh.inventory.size === other.inventory.size;
  await eachOf(fresh.inventory, ([name, stat]) => {
    if (!equal) return;
    equal = other.inventory.get(name)?.mode === stat.mode;
    if (!equal) return;
    const content = contentOf(fresh.path, name, stat);
    const expected = rewrites.has(name) ? repath(content, fresh.path, other.path) : content;
    equal = expected.equals(contentOf(other.path, name, stat));
  });
  return equal;
}
