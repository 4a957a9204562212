import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Context } from "./events.js";
import { exists, statOf } from "./files.js";
import { type ProgramOptions, runProgram, runProgramOrThrow } from "./subprocess.js";

/**
 * Runs `cp` so that it keeps modes, times and links, and shares blocks where the file system can. `copies` are the paths
 * that it will make.
 */
async function runCp(operands: string[], copies: string[], options: ProgramOptions): Promise<void> {
  const cp = (program: string, ...flags: string[]): Promise<string> =>
    runProgramOrThrow(program, ["-a", ...flags, "--", ...operands], options);
  if (process.platform !== "darwin") return void (await cp("cp", "--reflink=auto"));
  // A GNU cp may come first on PATH, and has no -c. Apple's can fail with it between volumes, and on any but APFS.
  if (!copies.some(exists)) {
    const { code } = await runProgram("/bin/cp", ["-a", "-c", "--", ...operands], options);
    if (code === 0) return;
    // What the clone left must go, or a directory would be copied into its own copy.
    const directories = copies.filter((path) => statOf(path)?.isDirectory());
    if (directories.length > 0) await runProgram("/bin/chmod", ["-R", "u+rwx", ...directories], options);
    for (const path of copies) rmSync(path, { recursive: true, force: true });
  }
  await cp("/bin/cp");
}

/** Copies a file or a tree to a path that does not exist yet. */
export function copyTree(from: string, to: string, context: Context): Promise<void> {
  return runCp([from, to], [to], { cwd: "/", context });
}

/** Copies files and trees into a directory, under their own names. They may be relative to `options.cwd`. */
export function copyInto(sources: readonly string[], directory: string, options: ProgramOptions): Promise<void> {
  const copies = sources.map((source) => join(directory, basename(source)));
  return runCp([...sources, directory], copies, options);
}
