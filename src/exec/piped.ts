// A program that the user asks for in several worktrees at once. It gets the same environment as one in the terminal
// (terminal.ts), but no input, and its output goes to the caller line by line.

import { StringDecoder } from "node:string_decoder";
import type { Project } from "../repo/project.js";
import { runConfined } from "./confine/confine.js";
import { environmentOf } from "./environment.js";
import { supervise } from "./supervise.js";
import type { Target } from "./target.js";

export type OutputStream = "stdout" | "stderr";

/** A longer line is given in parts, so that output with no line ends cannot fill the memory. */
const LONGEST_LINE = 2 ** 20;

function lineSplitter(onLine: (line: string) => void): { write(chunk: Buffer): void; end(): void } {
  const decoder = new StringDecoder();
  let begun = "";
  return {
    write(chunk) {
      const lines = (begun + decoder.write(chunk)).split("\n");
      begun = (lines.at(-1) ?? "").length > LONGEST_LINE ? "" : (lines.pop() ?? "");
      for (const line of lines) onLine(line);
    },
    end() {
      const last = begun + decoder.end();
      if (last) onLine(last);
    },
  };
}

/** Returns the program's exit code. When the project's signal aborts, it is ended with all that it started. */
export async function runPiped(
  project: Project,
  target: Target,
  command: readonly string[],
  onLine: (line: string, stream: OutputStream) => void,
): Promise<number> {
  const { context, stateDir } = project;
  const streams = {
    stdout: lineSplitter((line) => onLine(line, "stdout")),
    stderr: lineSplitter((line) => onLine(line, "stderr")),
  };
  const call = { argv: [...command], env: await environmentOf(project, target), cwd: target.path };
  const { code } = await runConfined(project, target, call, {}, ({ argv, ...where }) =>
    supervise(argv, {
      ...where,
      context,
      stateDir,
      signal: context.signal,
      onOutput: (chunk, stream) => streams[stream].write(chunk),
    }),
  );
  for (const stream of Object.values(streams)) stream.end();
  return code;
}
