import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { listDirectory } from "../../base/files.js";
import { isLocked, tryLock } from "../../base/lock.js";
import { newId } from "../../base/text.js";
import { MINUTE } from "../../base/units.js";
import type { InstallContext } from "./install-context.js";

/** After waiting this long for another worktree, setup assumes that it is stuck, and goes on. */
const WAIT_LIMIT = 3 * MINUTE;

async function waitWhileHeld({ project }: InstallContext, locks: readonly string[]): Promise<void> {
  const deadline = Date.now() + WAIT_LIMIT;
  for (const lock of locks) {
    while (Date.now() < deadline && (await isLocked(lock))) {
      throwIfAborted(project.context.signal);
      await sleep(20);
    }
  }
}

/**
 * Of several worktrees that need the same install at once, one runs `install` and the others `copy`. The one that
 * installs waits until the copies are made, since its worktree may be removed a moment after its setup.
 */
export async function installOnce(
  setup: InstallContext,
  { install, copy }: { install(): Promise<unknown>; copy(): Promise<unknown> },
): Promise<"installed" | "waited"> {
  const directory = join(setup.project.stateDir, "installing");
  const { key } = setup.inputs;
  const installerLock = await tryLock(join(directory, key));
  if (installerLock) {
    await install().finally(installerLock.release);
    const waiting = listDirectory(directory).filter((name) => name.startsWith(`${key}-`));
    const locks = waiting.map((name) => join(directory, name));
    await waitWhileHeld(setup, locks);
    return "installed";
  }
  const waiterLock = await tryLock(join(directory, `${key}-${newId()}`));
  try {
    progress(setup.project.context, "Waiting for the same install in another worktree");
    await waitWhileHeld(setup, [join(directory, key)]);
    await copy();
    return "waited";
  } finally {
    waiterLock?.release();
  }
}
