// Under `sudo`, every file that coppice, git or a setup script made would belong to root, and the owner's next command
// would fail on it. Handing the files back afterwards would not survive a kill, so the command becomes that user first.

import { homedir } from "node:os";
import { join } from "node:path";
import { realPath, statOf } from "../base/files.js";
import { ancestorsOf } from "../base/paths.js";
import { checkoutAround } from "../git/find-repository.js";

/** The owner of a path, or of the nearest directory above it that exists. */
const ownerOf = (path: string): number | undefined =>
  [path, ...ancestorsOf(path)].map(statOf).find((stat) => stat !== undefined)?.uid;

/**
 * Becomes the user who ran `sudo`, unless `directory` is in somebody else's checkout. Returns whether it did. Root
 * without `sudo` stays root, as a container that works in a mounted checkout needs to.
 */
export function leaveSudo(directory: string): boolean {
  const { SUDO_UID, SUDO_GID, SUDO_USER } = process.env;
  const uid = Number(SUDO_UID);
  if (process.getuid?.() !== 0 || !Number.isInteger(uid) || uid <= 0) return false;
  const place = realPath(directory);
  const checkout = checkoutAround(place);
  const repository = statOf(checkout ? join(checkout, ".git") : join(place, "objects"));
  if (repository && repository.uid !== uid) return false;

  const rootsOwn = Object.keys(process.env).filter(
    (name) => /^(HOME|XDG_\w+_(HOME|DIR))$/.test(name) && ownerOf(realPath(process.env[name] ?? "")) !== uid,
  );
  const gid = Number(SUDO_GID ?? repository?.gid ?? uid);
  // The type declarations lack `initgroups`, which gives the user's other groups, such as `docker`.
  if (SUDO_USER) (process as unknown as { initgroups(user: string, gid: number): void }).initgroups(SUDO_USER, gid);
  else process.setgroups?.([gid]);
  process.setgid?.(gid);
  process.setuid?.(uid);
  // Without HOME, the home directory comes from the user database.
  for (const name of rootsOwn) delete process.env[name];
  Object.assign(process.env, { HOME: homedir() }, SUDO_USER && { USER: SUDO_USER, LOGNAME: SUDO_USER });
  return true;
}
