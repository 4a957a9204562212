// A read-only mount does not stop a connection to a socket, and the server behind one may run any command, as tmux and
// Docker do. Most sockets lie in directories that confined code gets empty. This finds the others.

import { dirname, join } from "node:path";
import { orUndefined } from "../../base/errors.js";
import { makePrivateDirectory, readText, realPathIfReadable, statOf } from "../../base/files.js";
import { ancestorsOf } from "../../base/paths.js";

/** Root can enter any directory, but confined root only those that its owner or group lets in. Nor can bubblewrap. */
function canEnterConfined(directory: string): boolean {
  const { uid = 0, gid = 0, mode = 0 } = orUndefined(() => statOf(directory)) ?? {};
  return process.getuid?.() !== 0 || uid === 0 || (mode & (process.getgroups?.().includes(gid) ? 0o010 : 0o001)) !== 0;
}

/** The sockets that have a name in the file system now, and that confined code could get to. */
export function boundSockets(): string[] {
  const listed = (orUndefined(() => readText("/proc/net/unix")) ?? "").matchAll(/^\S+: (?:\S+ +){6}(\/.*)$/gm);
  const paths = new Set([...listed].map(([, path = ""]) => path));
  return [...paths]
    .filter((path) => orUndefined(() => statOf(path))?.isSocket())
    .map(realPathIfReadable)
    .filter((path) => ancestorsOf(path).every(canEnterConfined));
}

/** Where tmux puts its sockets, if not in /tmp. It is made now, so that a server which starts later is hidden too. */
export function tmuxDirectories(): string[] {
  const { TMUX_TMPDIR } = process.env;
  const directory = TMUX_TMPDIR ? join(TMUX_TMPDIR, `tmux-${process.getuid?.()}`) : undefined;
  if (directory && statOf(dirname(directory))) makePrivateDirectory(directory);
  return directory ? [directory] : [];
}
