// Waits for services that have just been started. Nothing says whether one is a server that is still loading or a worker
// that will never listen, so by default the wait ends when it has fallen quiet.

import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../../base/events.js";
import { statOf } from "../../base/files.js";
import { SECOND } from "../../base/units.js";
import { lives } from "../status.js";
import type { ServiceStatus } from "./status.js";
import { isRunning, servicesOf } from "./status.js";
import { knownService, serviceFile } from "./store.js";

const QUIET_MS = 5 * SECOND;
const LONGEST_MS = 20 * SECOND;

/** A server often opens a second port, or fails, just after its first. */
const SETTLE_MS = 300;

/**
 * Gives the named services once each listens, has exited or has had its time. `waitMs` replaces the default limits. Those
 * count from a service's start, so a repeated `up` does not wait again for a worker.
 */
export async function awaitServices(
  { gitDir, context }: { gitDir: string; context: Context },
  names: readonly string[],
  waitMs: number | undefined,
): Promise<ServiceStatus[]> {
  const began = Date.now();
  const listeningSince = new Map<string, number>();

  async function isSettled(status: ServiceStatus, now: number): Promise<boolean> {
    const { name, ports, exitCode } = status;
    const started = knownService(gitDir, name)?.started;
    if (!started) return true;
    // Its host records the exit code once all of its output is in the log.
    if (!isRunning(status))
      return exitCode !== null || !(await lives(started.host, context)) || now - began > LONGEST_MS;
    if (ports.length > 0) {
      listeningSince.set(name, listeningSince.get(name) ?? now);
      return now - (listeningSince.get(name) ?? now) >= SETTLE_MS || began - started.at > LONGEST_MS;
    }
    listeningSince.delete(name);
    if (waitMs !== undefined) return now - began >= waitMs;
    const heardAt = Math.max(started.at, statOf(serviceFile(gitDir, name, "log"))?.mtimeMs ?? 0);
    return now - heardAt > QUIET_MS || now - started.at > LONGEST_MS;
  }

  const look = async (): Promise<ServiceStatus[]> => {
    const all = await servicesOf({ gitDir }, context);
    return names.flatMap((name) => all.find((status) => status.name === name) ?? []);
  };
  for (; ; await sleep(100, undefined, context)) {
    const now = Date.now();
    const services = await look();
    if (!(await Promise.all(services.map((status) => isSettled(status, now)))).every(Boolean)) continue;
    // A host may have recorded its exit code, and gone, since the look.
    return services.every(isRunning) ? services : look();
  }
}
