// Starts the host of an agent or a service in a new pane.

import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { MARKS } from "../base/processes.js";
import type { Environment } from "../base/subprocess.js";
import { SECOND } from "../base/units.js";
import { type Handover, handoverBuffer } from "./handover.js";
import { openPane, paneFacts } from "./tmux.js";

export interface HostLaunch extends Omit<Handover, "usersEnv" | "changedEnv"> {
  /** The hidden command that is the host. */
  host: "session-host" | "service-host";
  /** The marks of the host's own process, with commas between them. */
  marks: string;
  /** The program's changes to the environment of this command. */
  env: Environment;
}

/** The source and each bundle lie two levels below the package's top. */
const COMMAND = fileURLToPath(new URL("../../bin/coppice.cjs", import.meta.url));

/** Returns once `hasStarted` says that the host has recorded its program. */
export async function launchHost(
  { host, marks, env, ...launch }: HostLaunch,
  hasStarted: () => boolean,
  context: Context,
): Promise<void> {
  const handover: Handover = {
    ...launch,
    usersEnv: process.env as Record<string, string>,
    changedEnv: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value ?? null])),
  };
  // The server's `NODE_OPTIONS` come from whoever started it, and may name a file that has gone.
  const argv = ["env", "-u", "NODE_OPTIONS", `${MARKS}=${marks}`, process.execPath, COMMAND, host, launch.id];
  const buffer = { name: handoverBuffer(launch.id), text: JSON.stringify(handover) };
  const pane = await openPane(launch.title, argv, buffer, context);
  let checkedAt = Date.now();
  while (!hasStarted()) {
    throwIfAborted(context.signal);
    await sleep(15);
    if (Date.now() - checkedAt < SECOND) continue;
    checkedAt = Date.now();
    const [dead] = await paneFacts(pane.socket, pane.id, ["pane_dead"], context).catch(() => []);
    if (dead === "0" || hasStarted()) continue;
    const message = `The pane of ${launch.label} closed before it started.`;
    throw new CoppiceError("tmux-failed", message, "Run it again with -v.");
  }
}
