import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { newId } from "../../base/text.js";
import { MINUTE } from "../../base/units.js";
import { listDirectory } from "../../base/files.js";
import { isLocked, tryLock } from "../../base/lock.js";
import type { Work } from "../../apply/spares-site.js";

/** Past this, the other side is taken to be stuck. */
const PATIENCE = 3 * MINUTE;

async function waitWhileHeld({ project }: Work, locks: readonly string[]): Promise<void> {
  const deadline = Date.now() + PATIENCE;
  for (const lock of locks) {
    while (Date.now() < deadline && (await isLocked(lock))) {
      throwIfAborted(project.context.signal);
      await sleep(20);
    }
  }
}

/**
 * Of several worktrees that need the same install at once, one runs `install` and the others `copy`. The first stays
 * until the copies are made, since its worktree may be gone a moment later.
 */
export async function takeTurns(
  work: Work,
  { install, copy }: { install(): Promise<unknown>; copy(): Promise<unknown> },
): Promise<"installed" | "waited"> {
  const directory = join(work.project.stateDir, "installing");
  const { key } = work.recipe;
  const lead = await tryLock(join(directory, key));
  if (lead) {
    await install().finally(lead.release);
    const waiting = listDirectory(directory).filter((name) => name.startsWith(`${key}-`));
    const locks = waiting.map((name) => join(directory, name));
    await waitWhileHeld(work, locks);
    return "installed";
  }
  const place = await tryLock(join(directory, `${key}-${newId()}`));
  try {
    progress(work.project.context, "Waiting for the same install in another worktree");
    await waitWhileHeld(work, [join(directory, key)]);
    await copy();
    return "waited";
  } finally {
    place?.release();
  }
}
