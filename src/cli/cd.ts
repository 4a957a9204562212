import { existsSync, writeFileSync } from "node:fs";
import { shellWord } from "../index.js";
import { styled, tell } from "./output.js";

/** Where the shell wrapper reads the directory to change to. Children must not inherit it, or they would move the shell. */
const file = process.env.COPPICE_CD_FILE;
delete process.env.COPPICE_CD_FILE;

/** Asks the calling shell to change directory. Returns false if it has no wrapper to do so. */
export function changeDirectory(path: string): boolean {
  if (!file || !existsSync(file)) return false;
  writeFileSync(file, path);
  return true;
}

/** Runs a command that may remove the shell's directory, and if it does, has the shell go to the main checkout. */
export async function backingOut<T extends { root: string }>(work: () => Promise<T>): Promise<T> {
  const here = process.env.PWD;
  const result = await work();
  if (here && !existsSync(here) && !changeDirectory(result.root))
    tell([styled("dim", "Your directory is gone: "), `cd ${shellWord(result.root)}`]);
  return result;
}
