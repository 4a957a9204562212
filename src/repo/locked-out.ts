// Under `sudo` the command becomes its caller. Root without `sudo`, or a program that uses the library, stays root, and
// leaves private directories that the repository's owner cannot enter.

import { dirname, join } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { listDirectory, statOf } from "../base/files.js";
import { shellWord } from "../base/text.js";

function isPrivateToRoot(path: string): boolean {
  const stat = statOf(path);
  return stat?.uid === 0 && (stat.mode & 0o077) === 0;
}

/** Throws if root has locked the repository's owner out of coppice's state. The hint gives the files back to them. */
export function refuseIfLockedOut(stateDir: string, root: string): void {
  const user = process.getuid?.();
  if (user === 0 || statOf(dirname(stateDir))?.uid !== user) return;
  const parts = isPrivateToRoot(stateDir) ? [stateDir] : listDirectory(stateDir).map((name) => join(stateDir, name));
  const taken = parts.find(isPrivateToRoot);
  if (!taken) return;
  const hint = `Take back what root made: sudo chown -R ${user} ${shellWord(root)}`;
  throw new CoppiceError("file-system", `${taken} belongs to root, who has run a command here.`, hint);
}
