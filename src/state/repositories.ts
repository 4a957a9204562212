import { homedir } from "node:os";
import { join } from "node:path";
import { shortHash } from "../base/text.js";
import { exists, listDirectory } from "../base/files.js";
import { readDocument, writeDocument } from "./stored.js";

export function userStateDir(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "coppice");
}

const registry = (): string => join(userStateDir(), "repositories");

/** Notes a repository for `sweep --everywhere`. */
export function rememberRepository(root: string): void {
  const file = join(registry(), `${shortHash(root)}.json`);
  try {
    if (!exists(file)) writeDocument(file, { root });
  } catch {
    // A home that cannot be written, as in an agent's sandbox, must not stop the command.
  }
}

export function knownRepositories(): string[] {
  return listDirectory(registry())
    .flatMap((name) => readDocument<{ root: string }>(join(registry(), name))?.root ?? [])
    .sort();
}
