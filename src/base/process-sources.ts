// Where facts about processes come from. Linux has /proc. macOS has not, and `ps` and `lsof` are asked instead.

import { existsSync } from "node:fs";
import type { Context } from "./events.js";
import { type ProgramResult, runProgram } from "./subprocess.js";

export const hasProc = (): boolean => existsSync("/proc/self/stat");

/** A fixed locale and time zone make every answer read the same. `lsof` is in /usr/sbin, which a short `PATH` lacks. */
export function ask(program: "ps" | "lsof", args: readonly string[], context: Context): Promise<ProgramResult> {
  const env = { LC_ALL: "C", TZ: "UTC", PATH: `${process.env.PATH}:/bin:/usr/sbin` };
  return runProgram(program, args, { cwd: "/", context, env });
}

/** One file that a process has open, by the letters of lsof's fields. */
export interface OpenFile {
  pid: number;
  /** The descriptor. */
  f?: string;
  /** The type, such as `PIPE`. */
  t?: string;
  /** The device, or a kernel address. */
  d?: string;
  /** The inode. */
  i?: string;
  /** The name, as `lsofSpelling` describes it. */
  n?: string;
}

/** The open files that `selection` picks. It must pick one of a live process, so that an empty answer is a failure. */
export async function openFiles(selection: readonly string[], context: Context): Promise<OpenFile[]> {
  // The exit code says nothing: it is 1 as soon as one of the processes has ended.
  const { stdout, stderr } = await ask("lsof", ["-w", "-n", "-P", ...selection, "-F0pftdin"], context);
  let pid = 0;
  const files = stdout.split("\0\n").flatMap((line) => {
    const fields = Object.fromEntries(line.split("\0").map((field) => [field.slice(0, 1), field.slice(1)]));
    if (fields.p) pid = Number(fields.p);
    return fields.f ? [{ ...fields, pid }] : [];
  });
  if (files.length === 0) throw new Error(`lsof listed no process: ${stderr.trim()}`);
  return files;
}

const NAMED_ESCAPES: Record<string, string> = { "\b": "\\b", "\f": "\\f", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/**
 * A path as lsof prints it in the C locale. Its escapes cannot be undone for certain, so paths are compared in this
 * form. Only some versions double a backslash, so a run of them counts as one.
 */
export function lsofSpelling(path: string): string {
  const escapeByte = (byte: string): string => {
    const code = byte.charCodeAt(0);
    return NAMED_ESCAPES[byte] ?? (code < 32 ? `^${String.fromCharCode(code + 64)}` : `\\x${code.toString(16)}`);
  };
  return Buffer.from(path)
    .toString("latin1")
    .replace(/[^ -~]/g, escapeByte)
    .replace(/\\+/g, "\\");
}
