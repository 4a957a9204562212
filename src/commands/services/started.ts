import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import type { Worktree } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { type ServiceStatus, servicesOf } from "../../sessions/services/status.js";
import type { LocateOptions } from "../locate.js";
import { requirePresent } from "../locate.js";
import { requireServiceNames } from "./names.js";

export interface OneServiceOptions extends LocateOptions {
  /** Its name in `[services]`. */
  service: string;
}

/** @internal */
export function notRunning(worktree: Worktree, service: string): CoppiceError {
  const name = nameOfWorktree(worktree);
  const hint = `Start it: ${coppiceCommand(["up", name], { "--service": service })}`;
  return new CoppiceError("start-failed", `${service} is not running in ${name}.`, hint);
}

/** @internal The service that `logs` or `attach` names. Throws unless it was started, and has not been stopped. */
export async function requireStarted(
  project: Project,
  options: OneServiceOptions,
  commandFor: (worktree: string, service: string | undefined) => string,
): Promise<{ worktree: Worktree; status: ServiceStatus }> {
  const worktree = await requirePresent(project, options.worktree);
  const started = await servicesOf(worktree, project.context);
  const names = started.map(({ name }) => name);
  requireServiceNames(project, [options.service], names, ([service]) => commandFor(nameOfWorktree(worktree), service));
  const status = started.find(({ name }) => name === options.service);
  if (!status) throw notRunning(worktree, options.service);
  return { worktree, status };
}
