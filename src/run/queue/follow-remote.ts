import { throwIfAborted } from "../../base/errors.js";
import { isAncestor, readRefs } from "../../git/refs.js";
import { fetchBranches, pushRemoteOf } from "../../git/remote.js";
import { catchUpBase } from "../../land/land.js";
import { baseNamed } from "../../repo/bases.js";
import { mainPlace } from "../../repo/project.js";
import type { Run } from "../context.js";

/**
 * With `--land-each --push`: brings what others have pushed onto the local base, where the run then finds it like any
 * other move. A landing without those commits could not be pushed, and neither could any after it. So if the user's
 * edits are in their way, this throws, and the work waits.
 */
export async function followRemote({ project, state, settings }: Run, signal: AbortSignal | undefined): Promise<void> {
  const { base, given } = state.plan;
  if (!settings.landEach || !settings.push || given.fetch === false) return;
  const { name, remoteName } = baseNamed(project, await readRefs(project), base);
  // In a fork, the push goes to another remote, which what is new upstream does not block.
  if (!remoteName || remoteName !== pushRemoteOf(project, name)) return;
  const stoppable = { ...project, context: { ...project.context, signal } };
  // If the remote is out of reach, the push will say so.
  await fetchBranches(mainPlace(stoppable), remoteName, [name]).catch(() => throwIfAborted(signal));
  const { remote } = baseNamed(project, await readRefs(project), base);
  if (!remote || (await isAncestor(project, remote, state.tip))) return;
  await catchUpBase(project, base, signal);
}
