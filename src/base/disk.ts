import { statfsSync } from "node:fs";
import type { Context } from "./events.js";
import { readText } from "./files.js";
import { runProgram, runProgramOrThrow } from "./subprocess.js";

export interface DiskSpace {
  free: number;
  /** Under 1 GiB, or under both 5% and 10 GiB. */
  low: boolean;
}

export function diskSpace(path: string): DiskSpace {
  const { bavail, blocks, bsize } = statfsSync(path);
  const free = bavail * bsize;
  return { free, low: free < 2 ** 30 || (bavail < blocks / 20 && free < 10 * 2 ** 30) };
}

/** Bytes on disk below `path`, without following links or crossing mounts. */
export async function diskUsage(path: string, context: Context): Promise<number> {
  const { stdout } = await runProgram("du", ["-skx", "--", path], { cwd: "/", context });
  return (Number.parseInt(stdout, 10) || 0) * 1024;
}

/** Every mount point. A bind mount shares its device with its parent, so only this table reveals it. */
export async function mountPoints(context: Context): Promise<string[]> {
  const table = readText("/proc/self/mounts");
  if (table === undefined) {
    const listed = await runProgramOrThrow("/sbin/mount", [], { cwd: "/", context });
    // macOS may list a mount under its data volume, whose folders everything else knows from the root.
    return [...listed.matchAll(/ on (?:\/System\/Volumes\/Data(?=\/))?(\/.*) \(/g)].map((match) => match[1] ?? "");
  }
  return table
    .split("\n")
    .map((line) => (line.split(" ")[1] ?? "").replace(/\\(\d{3})/g, (_, n) => String.fromCharCode(parseInt(n, 8))));
}
