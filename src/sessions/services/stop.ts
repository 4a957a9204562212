import { rmSync } from "node:fs";
import { exists } from "../../base/files.js";
import { withLock } from "../../base/lock.js";
import { sendSignal } from "../../base/subprocess.js";
import { SECOND } from "../../base/units.js";
import { servicesLock } from "../../repo/locks.js";
import type { HostPlace } from "../place.js";
import { lives } from "../status.js";
import { awaitExit, endGently, GRACE_MS } from "./end.js";
import { isRunning, servicesOf } from "./status.js";
import {
  deleteServiceFiles,
  knownService,
  recordedNames,
  serviceMark,
  servicesDirectory,
  servicesMark,
} from "./store.js";

type Place = Omit<HostPlace, "path">;

/** Lets one command at a time start or stop a worktree's services. */
export function withServicesLock<T>(place: Place, work: () => Promise<T>): Promise<T> {
  return withLock(servicesLock(place, place.gitDir), place.context.signal, work);
}

/** Whether `up` has run in the worktree since its services were last all stopped. It looks at no process. */
export const hasServices = ({ gitDir }: { gitDir: string }): boolean => exists(servicesDirectory(gitDir));

/**
 * Ends a service and all that it started, and deletes its record and its output. Returns whether anything ran. The
 * caller holds the services' lock.
 */
export async function stopService(place: Place, name: string): Promise<boolean> {
  const { gitDir, context } = place;
  const host = knownService(gitDir, name)?.started?.host;
  const isHosted = host !== undefined && (await lives(host, context));
  if (isHosted) {
    // The host is asked to end the service. So the service keeps its terminal while it shuts down, and ends even if this
    // command is killed.
    sendSignal(host.pid, "SIGTERM");
    await awaitExit([host], GRACE_MS + 5 * SECOND, context);
  }
  const hadOthers = await endGently(place, serviceMark(gitDir, name));
  deleteServiceFiles(gitDir, name);
  return isHosted || hadOthers;
}

/** Stops all of a worktree's services, and returns the names of those that ran. The caller holds the services' lock. */
export async function stopServices(place: Place): Promise<string[]> {
  const names = recordedNames(place.gitDir);
  const ran = await Promise.all(names.map((name) => stopService(place, name)));
  // A service whose record was deleted has only its mark.
  await endGently(place, servicesMark(place.gitDir));
  rmSync(servicesDirectory(place.gitDir), { recursive: true, force: true, maxRetries: 3 });
  return names.filter((_, at) => ran[at]);
}

/** Deletes the output of services that have all exited, so that it does not go to the saved store with the worktree. */
export async function forgetExitedServices(place: Place): Promise<void> {
  if (!hasServices(place)) return;
  await withServicesLock(place, async () => {
    if (!(await servicesOf(place, place.context)).some(isRunning)) await stopServices(place);
  });
}
