import { exists } from "../../base/files.js";
import { tryLock, waitForLock } from "../../base/lock.js";
import { landingLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { liftedFile } from "./lifted.js";

/** Puts back the ticks that a killed landing had lifted. A caller that is to read a list must `wait` for a live one. */
export async function settleLiftedTicks(project: Project, { wait = false } = {}): Promise<void> {
  if (!exists(liftedFile(project))) return;
  const lock = await (wait ? waitForLock(landingLock(project), project.context.signal) : tryLock(landingLock(project)));
  if (!lock) return;
  try {
    await (await import("./lift.js")).putTicksBack(project);
  } finally {
    lock.release();
  }
}
