import { existsSync, writeFileSync } from "node:fs";
import { messageOf } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import type { Invocation } from "./invocation.js";
import { printToStderr, styled } from "./output.js";

/** Where the shell wrapper reads the directory to change to. Children must not inherit it, or they would move the shell. */
const file = process.env.COPPICE_CD_FILE;
/** A wrapper that was loaded from an earlier release reads only the directory. */
const takesVariables = process.env.COPPICE_CD_VARIABLES !== undefined;
delete process.env.COPPICE_CD_FILE;
delete process.env.COPPICE_CD_VARIABLES;

let destination: string | undefined;

/** Asks the calling shell to change directory. Returns false if it has no wrapper to do so. */
export function changeDirectory(path: string): boolean {
  if (!file || !existsSync(file)) return false;
  writeFileSync(file, path);
  destination = path;
  return true;
}

/** If the command has sent the shell somewhere, gives it the variables for that place. It is called as the command ends. */
export async function sendVariables(invocation: Invocation): Promise<void> {
  if (!file || !takesVariables || !destination || !existsSync(destination)) return;
  // Opening the project again takes three git calls.
  if (invocation.hasEnv === false) return;
  try {
    const { variablesForShell } = await import("../commands/env.js");
    const env = await variablesForShell({ ...invocation.options, cwd: destination });
    const fields = [destination, ...Object.entries(env).flat()];
    writeFileSync(file, fields.map((field) => `${field}\0`).join(""));
  } catch (error) {
    invocation.warn(`Your shell does not get the worktree's variables: ${messageOf(error)}`, "coppice env");
  }
}

/** Runs a command that may remove the shell's directory, and if it does, has the shell go to the main checkout. */
export async function leaveIfRemoved<T extends { root: string }>(work: () => Promise<T>): Promise<T> {
  const here = process.env.PWD;
  const result = await work();
  if (here && !existsSync(here) && !changeDirectory(result.root))
    printToStderr([styled("dim", "Your directory is gone: "), `cd ${shellWord(result.root)}`]);
  return result;
}
