// The repositories that coppice has been used in, for `sweep --everywhere`. Each has a file of its own, named for its
// path, so that commands in different repositories never write the same file and need no lock.

import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Context } from "../base/events.js";
import { warn } from "../base/events.js";
import { isUnknown } from "../base/fact.js";
import { listDirectory, statOf } from "../base/files.js";
import { shellWord, shortHash } from "../base/text.js";
import type { DamagedFile, Format } from "./stored.js";
import { damagedAmong, readStored, writeStored } from "./stored.js";

const ENTRY_FORMAT: Format<{ root: string }> = {
  version: 1,
  schema: z.object({ root: z.string().check(z.startsWith("/")) }),
};

/** Where coppice keeps what belongs to the user rather than to one repository. */
export function userStateDir(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "coppice");
}

/** `sudo` may keep its caller's HOME, where a private directory of root's would lock that user out. */
export const isOthersHome = (): boolean => process.getuid?.() === 0 && Boolean(statOf(homedir())?.uid);

const entriesDir = (): string => join(userStateDir(), "repositories");

/** Only `.json` files are entries. The others are the drafts of writes that are under way or were killed. */
function entryFiles(): string[] {
  return listDirectory(entriesDir()).flatMap((name) => (name.endsWith(".json") ? join(entriesDir(), name) : []));
}

/** Adds a repository to the list, or writes its entry again if that is damaged. */
export function rememberRepository(root: string): void {
  const file = join(entriesDir(), `${shortHash(root)}.json`);
  try {
    if (isOthersHome()) return;
    const entry = readStored(ENTRY_FORMAT, file);
    if (!entry || isUnknown(entry)) writeStored(ENTRY_FORMAT, file, { root });
  } catch {
    // A home that cannot be written, as in an agent's sandbox, must not stop the command.
  }
}

const remedyFor = (file: string): string =>
  `A sweep in that repository repairs the entry. If the repository is gone: rm ${shellWord(file)}`;

/** The root of each repository on the list. A damaged entry hides which one it stood for, so it gets a warning. */
export function knownRepositories(context: Context): string[] {
  const roots = entryFiles().flatMap((file) => {
    const entry = readStored(ENTRY_FORMAT, file);
    if (!isUnknown(entry)) return entry?.root ?? [];
    warn(context, `${entry.unknown}. The repository that it stood for is not swept from elsewhere.`, remedyFor(file));
    return [];
  });
  return roots.sort();
}

export function damagedRepositoryEntries(): DamagedFile[] {
  return damagedAmong(ENTRY_FORMAT, entryFiles()).map((file) => ({ ...file, remedy: remedyFor(file.path) }));
}
