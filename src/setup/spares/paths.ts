import { readFileSync, readlinkSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { isWithin } from "../../base/paths.js";
import type { Inventory } from "./inventory.js";
import { forEachYielding } from "./inventory.js";

/** Whether a path is spelled the same in a shell script, JSON and YAML, so that a search can find and replace it. */
export function isReplaceablePath(path: string): boolean {
  return !/[\p{Cc}"'`$\\:#]/u.test(path);
}

/** Replaces one checkout's path with another's. It works on bytes, so the file's encoding does not matter. */
export function replacePath(content: Buffer, from: string, to: string): Buffer {
  const [old, next] = [from, to].map((path) => Buffer.from(path).toString("latin1")) as [string, string];
  const pattern = new RegExp(`${old.replace(/[^\w/]/g, "\\$&")}(?![\\w-]|\\.\\w)`, "g");
  const text = content.toString("latin1").replace(pattern, () => next);
  return Buffer.from(text, "latin1");
}

/** How a file depends on where the checkout is: not at all, in text that can be rewritten, or beyond repair. */
type PathUse = "none" | "rewrite" | "unmovable";

function pathUseOfLink(checkout: string, name: string): PathUse {
  const target = readlinkSync(join(checkout, name));
  if (!isAbsolute(target)) {
    const fromTop = relative(".", join(dirname(name), target));
    return fromTop === ".." || fromTop.startsWith("../") ? "unmovable" : "none";
  }
  if (isWithin(resolve(target), checkout)) return "rewrite";
  // A link to a file elsewhere is fine: node-gyp links to the system's Python. A directory elsewhere would be shared
  // between worktrees, and a write in one would show in the others.
  return statSync(target, { throwIfNoEntry: false })?.isFile() ? "none" : "unmovable";
}

function pathUseOfFile(checkout: string, name: string, escaped: string[]): PathUse {
  const content = readFileSync(`${checkout}/${name}`);
  if (escaped.some((spelling) => content.includes(spelling))) return "unmovable";
  if (!content.includes(checkout)) return "none";
  return content.includes(0) ? "unmovable" : "rewrite";
}

/** Sorts out those of `names` that depend on the checkout's path: some can be rewritten, and the rest cannot move. */
export async function findPathUses(
  checkout: string,
  inventory: Inventory,
  names: Iterable<string>,
): Promise<{ filesToRewrite: string[]; unmovable: string[] }> {
  const escaped = [encodeURI(checkout), checkout.replaceAll(" ", "\\ ")].filter((spelling) => spelling !== checkout);
  const uses = { filesToRewrite: [] as string[], unmovable: [] as string[] };
  await forEachYielding(names, (name) => {
    const stat = inventory.get(name);
    if (!stat || stat.isDirectory()) return;
    let use: PathUse = "unmovable";
    if (stat.isSymbolicLink()) use = pathUseOfLink(checkout, name);
    else if (stat.isFile()) use = pathUseOfFile(checkout, name, escaped);
    if (use !== "none") (use === "unmovable" ? uses.unmovable : uses.filesToRewrite).push(name);
  });
  return uses;
}
