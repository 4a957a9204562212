// The host is the program that tmux runs in a service's pane, and the service is its child.
//
// 1. Take the handover, and have tmux copy the pane's output to the log.
// 2. Start the service, and record its process and the host's own.
// 3. Wait until it exits, the host is told to end, or the worktree has gone without a `down`.
// 4. End all that it started, which could otherwise hold on to its port.

import { rmSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { exists } from "../../base/files.js";
import { findProcess, MARKS } from "../../base/processes.js";
import { SECOND } from "../../base/units.js";
import { recordProcess } from "../../exec/processes.js";
import type { Handover } from "../handover.js";
import { enterPane, onClosing, ownPane, startProgram } from "../in-pane.js";
import { nameWindow, pipePane } from "../tmux.js";
import { type ConfinedWatcher, watchIfConfined } from "../watch-confined.js";
import { endGently } from "./end.js";
import { EXIT_NOTE, limitLog, outputTail } from "./output.js";
import type { StoredProcess } from "./store.js";
import { knownService, readService, serviceFile, writeService } from "./store.js";

/** The shell's code for a program that cannot be started. */
const NOT_STARTED = 127;

/** Returns false if the pane has been closed. */
function print(line: string): boolean {
  try {
    return writeSync(1, `\n${line}\n`) > 0;
  } catch {
    return false;
  }
}

/** Resolves when no command can name the service any more, because its worktree or its record has gone. */
async function untilAbandoned(
  { id, label, path, gitDir }: Handover,
  takeInConfined: ConfinedWatcher | undefined,
): Promise<undefined> {
  for (;;) {
    await sleep(SECOND, undefined, { ref: false });
    try {
      const service = readService(gitDir, label);
      if (!exists(path) || !(isUnknown(service) || service?.id === id)) return;
      limitLog(gitDir, label);
      await takeInConfined?.();
    } catch {
      // A look that fails, on a full disk for one, must not take the service down with the host.
    }
  }
}

/** tmux copies the output in order, so once the note of the exit is in the log, all that came before it is too. */
async function recordExit({ id, label, gitDir }: Handover, exitCode: number): Promise<void> {
  const deadline = print(`${EXIT_NOTE} ${exitCode}]`) ? Date.now() + 5 * SECOND : 0;
  while (Date.now() < deadline && !outputTail(gitDir, label).includes(EXIT_NOTE)) await sleep(10);
  const service = knownService(gitDir, label, id);
  if (service) writeService(label, { ...service, exitCode });
}

export async function hostService(id: string): Promise<void> {
  const launch = await enterPane(id);
  const { label: name, gitDir, stateDir } = launch;
  const context = {};
  const pane = await ownPane(context);
  await nameWindow(pane, launch.title, context);
  // The command that opened this pane may have been killed, and a later one may have taken its place.
  const service = knownService(gitDir, name, id);
  if (!service) return;
  await pipePane(pane, serviceFile(gitDir, name, "log"), context);

  const records: string[] = [];
  const record = async (pid: number): Promise<StoredProcess> => {
    const info = await findProcess(pid, context);
    if (info) records.push(recordProcess(stateDir, info, launch.changedEnv[MARKS]?.split(",") ?? []));
    return { pid, birth: info?.birth ?? "" };
  };
  const takeInConfined = await watchIfConfined(launch);
  const host = await record(process.pid);
  const closed = new Promise<undefined>((resolve) => onClosing(() => resolve(undefined)));
  const { pid, exited } = startProgram(launch, context);
  const exit = exited.catch((error: unknown) => {
    print(messageOf(error));
    return NOT_STARTED;
  });
  try {
    const program = pid === undefined ? { pid: host.pid, birth: "" } : await record(pid);
    if (knownService(gitDir, name, id))
      writeService(name, { ...service, started: { at: Date.now(), pane, host, program } });
    const exitCode = await Promise.race([exit, closed, untilAbandoned(launch, takeInConfined)]);
    if (exitCode !== undefined) await recordExit(launch, exitCode);
  } finally {
    // Recording the processes would make directories where a moved or deleted repository was.
    await endGently({ stateDir: exists(stateDir) ? stateDir : undefined, context }, id);
    await takeInConfined?.(true);
    for (const file of records) rmSync(file, { force: true });
  }
}
