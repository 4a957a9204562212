import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import type { Project } from "../../repo/project.js";
import type { ResetTarget } from "../../safety/reset/reset.js";
import { describeRunning, servicesOf } from "../../sessions/services/status.js";

/** The gate would name only the services' processes, and miss a service that works in another directory. */
export async function refuseResetUnderServices({ context }: Project, worktree: ResetTarget): Promise<void> {
  const running = describeRunning(await servicesOf(worktree, context));
  if (!running) return;
  const hint = `First: ${coppiceCommand(["down", worktree.branch])}`;
  throw new CoppiceError("preserved", `${worktree.path} was not reset: ${running}.`, hint);
}
