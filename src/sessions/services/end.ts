// Ends a service's processes. A database or `docker compose up` needs longer to shut down than the second that other
// code gets, and may take a second signal as an order to give up. So each is asked once, and given time.

import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../../base/events.js";
import { processLookup } from "../../base/processes.js";
import { sendSignal } from "../../base/subprocess.js";
import { SECOND } from "../../base/units.js";
import type { ProcessScope } from "../../exec/processes.js";
import { answers, endMarked, findMarked, recordProcess } from "../../exec/processes.js";
import type { StoredProcess } from "./store.js";

export const GRACE_MS: number = 10 * SECOND;

/** Waits until the processes have gone, or the time is up. */
export async function awaitExit(processes: readonly StoredProcess[], limitMs: number, context: Context): Promise<void> {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(25, undefined, context)) {
    const lookUp = await processLookup(context);
    if (!processes.some(({ pid, birth }) => lookUp(pid)?.birth === birth)) return;
  }
}

/** Ends the processes of a mark, and returns whether there were any. */
export async function endGently(scope: ProcessScope, mark: string): Promise<boolean> {
  const pids = await findMarked(scope, mark);
  if (pids.length === 0) return false;
  const lookUp = await processLookup(scope.context);
  const found = pids.flatMap((pid) => lookUp(pid) ?? []);
  // A process that was found only as another's child is recorded, since it cannot be found once its parent has exited.
  if (scope.stateDir) for (const info of found) recordProcess(scope.stateDir, info, [mark]);
  for (const { pid } of found) sendSignal(pid, "SIGTERM");
  await awaitExit(found, GRACE_MS, scope.context);
  // A host that looks through `ps` finds that very `ps` among its own children.
  if ((await findMarked(scope, mark)).some(answers)) await endMarked(scope, mark);
  return found.length > 0;
}
