import { statfsSync } from "node:fs";
import type { Context } from "./events.js";
import { exec } from "./subprocess.js";
import { readText } from "./files.js";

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
  const { stdout } = await exec("du", ["-skx", "--", path], { cwd: "/", context });
  return (Number.parseInt(stdout, 10) || 0) * 1024;
}

/** Every mount point. A bind mount shares its device with its parent, so only this table reveals it. */
export async function mountPoints(context: Context): Promise<string[]> {
  const table = readText("/proc/self/mounts");
  if (table === undefined) {
    const { stdout } = await exec("/sbin/mount", [], { cwd: "/", context });
    return [...stdout.matchAll(/ on (\/.*) \(/g)].map((match) => match[1] ?? "");
  }
  return table
    .split("\n")
    .map((line) => (line.split(" ")[1] ?? "").replace(/\\(\d{3})/g, (_, n) => String.fromCharCode(parseInt(n, 8))));
}
