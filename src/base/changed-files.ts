// Finds what has changed in a large tree since some moment, without a list of what was there. The test is the inode's
// change time, which the kernel moves on every write, rename, link and change of mode, and which no program can set
// back. A file that is added, deleted or replaced by another inode shows in the change time of its directory.

import { rmSync, type Stats, statSync, utimesSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "./events.js";
import { listDirectory, statOf } from "./files.js";
import { runProgram } from "./subprocess.js";
import { newId } from "./text.js";

/**
 * Returns a time after every change so far and before every later one. It waits until the file system's clock, which
 * can be coarse, has passed that time.
 */
export async function timeBoundary(directory: string): Promise<number> {
  const probe = join(directory, `.${newId()}.tmp`);
  const now = (): number => {
    writeFileSync(probe, "0");
    return statSync(probe).ctimeMs;
  };
  try {
    const mark = Math.floor(now()) + 1;
    while (now() <= mark + 1) await sleep(1);
    return mark;
  } finally {
    rmSync(probe, { force: true });
  }
}

export type LinkedFile = Pick<Stats, "ino" | "size" | "mtimeMs">;

export interface ChangeSearch {
  /** The directory that `starts` and the results are relative to. */
  top: string;
  starts: readonly string[];
  since: number;
  /** Where the search may write a temporary file. */
  tempDir: string;
  /** Judge a file with several hard links by its modification time, since each new link moves its change time. */
  allowLinks: boolean;
  /** Called for each such file. It needs GNU find. */
  onLinkedFile?: ((file: LinkedFile) => void) | undefined;
}

export interface Changes {
  paths: string[];
  /** False if a part could not be read, or if the clock was set back, so that times prove nothing. */
  complete: boolean;
  /** What `find` said, if a part could not be read. */
  unreadable?: string;
}

/**
 * Divides the search into groups, for one `find` on each core. pnpm and bun keep nearly everything in a single entry,
 * so its children are divided instead, unless that entry has itself changed.
 */
function splitAmongCores({ top, starts, since }: ChangeSearch): string[][] {
  const parts = starts.flatMap((start) => {
    const stat = /\/\.(pnpm|bun)$/.test(start) ? statOf(join(top, start)) : undefined;
    if (!stat?.isDirectory() || stat.ctimeMs > since) return start;
    return listDirectory(join(top, start)).map((name) => `${start}/${name}`);
  });
  const groups = Math.min(Math.ceil(parts.length / 100), availableParallelism(), 8);
  return Array.from({ length: groups }, (_, group) => parts.filter((_, n) => n % groups === group));
}

export async function findChanges(search: ChangeSearch, context: Context): Promise<Changes> {
  const { top, since, tempDir, allowLinks, onLinkedFile } = search;
  const reference = join(tempDir, `.${newId()}.tmp`);
  const describe = onLinkedFile ? ["-printf", "%i %s %T@\\0"] : [];
  const unlessLinked = allowLinks ? ["-type", "f", "-links", "+1", ...describe, "!", "-newer", reference, "-o"] : [];
  const test = [...unlessLinked, "-cnewer", reference, "-print0"];
  const isNewer = (path: string): boolean => {
    const stat = statOf(join(top, path));
    return !stat || (allowLinks && stat.isFile() && stat.nlink > 1 ? stat.mtimeMs : stat.ctimeMs) > since;
  };
  try {
    writeFileSync(reference, "");
    const changes: Changes = { paths: [], complete: statSync(reference).ctimeMs >= since };
    // The find of macOS may compare whole seconds, so it is asked for one more, and its answers are checked below.
    const seconds = since / 1000 - (process.platform === "darwin" ? 1 : 0);
    utimesSync(reference, seconds, seconds);
    const walk = async (group: string[]): Promise<void> => {
      const args = [...group.map((start) => `./${start}`), "-xdev", ...test];
      const { code, stdout, stderr } = await runProgram("find", args, { cwd: top, context, signal: context.signal });
      if (code !== 0) {
        changes.complete = false;
        changes.unreadable = stderr.split("\n")[0] || `find exited with ${code}`;
      }
      for (const record of stdout.split("\0")) {
        if (record.startsWith("./")) changes.paths.push(record.slice(2));
        else if (record) {
          const [ino, size, modified] = record.split(" ");
          onLinkedFile?.({ ino: Number(ino), size: Number(size), mtimeMs: Number(modified) * 1000 });
        }
      }
    };
    await Promise.all(splitAmongCores(search).map(walk));
    return { ...changes, paths: changes.paths.filter(isNewer) };
  } finally {
    rmSync(reference, { force: true });
  }
}
