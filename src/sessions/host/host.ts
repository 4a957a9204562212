// The host is the program that tmux runs in a session's pane, and the agent is its child. It prints nothing, since the
// terminal is the agent's.
//
// 1. Take the handover, and with it the environment of the command that opened the session.
// 2. Hold a lock for life. Readers trust the stored state only while it is held.
// 3. Start the agent, and record its process and its pane.
// 4. Look at it a few times a second (watch.ts). Hooks alone go stale: none fires on an approval or on Esc.
// 5. When it exits, keep its last screen and record the exit. When the pane is closed, end all that it started.

import { setTimeout as sleep } from "node:timers/promises";
import { lastLines } from "../../agents/lines.js";
import { messageOf } from "../../base/errors.js";
import { isLocked, waitForLock } from "../../base/lock.js";
import { findProcess } from "../../base/processes.js";
import { endFamily, recordProcess } from "../../exec/processes.js";
import { hostLock, sessionLock } from "../../repo/locks.js";
import { changeStatus, withStateLock } from "../change.js";
import type { Handover } from "../handover.js";
import { enterPane, onClosing, ownPane, startProgram } from "../in-pane.js";
import type { HostPlace } from "../place.js";
import { recordHosted } from "../report.js";
import type { StoredStatus } from "../store.js";
import { sessionMark, sessionWithId, writeLastScreen, writeSession } from "../store.js";
import type { Pane } from "../tmux.js";
import { capturePane } from "../tmux.js";
import { watchIfConfined } from "../watch-confined.js";
import { PaneOutput } from "./output.js";
import { SessionWatch } from "./watch.js";

const LOOK_EVERY_MS = 200;
const KEPT_HISTORY = 200;

/** Starts the agent, unless a later launch has taken this one's place. `ending` gives what to say of its exit. */
function startAgent(
  place: HostPlace,
  launch: Handover,
  pane: Pane,
): Promise<{ ending: Promise<string | undefined> } | undefined> {
  return withStateLock(place, async () => {
    const session = sessionWithId(place.gitDir, launch.id);
    if (!session) return undefined;
    const { pid = process.pid, exited } = startProgram(launch, place.context);
    const ending = exited.then((code) => (code === 0 ? undefined : `exit code ${code}`), messageOf);
    const [own, started] = await Promise.all([process.pid, pid].map((id) => findProcess(id, place.context)));
    for (const info of [own, started]) if (info) recordProcess(place.stateDir, info, [sessionMark(place.gitDir)]);
    const isNamed = session.agent.name !== undefined;
    const status: StoredStatus = {
      name: launch.label,
      pid,
      birth: started?.birth ?? "",
      state: isNamed ? "unknown" : "working",
      since: Date.now(),
      starting: true,
      sentAt: launch.hasPrompt ? Date.now() : undefined,
    };
    writeSession(place.gitDir, { ...session, pane, status });
    return { ending };
  });
}

async function recordExit(place: HostPlace, id: string, screen: string, failure: string | undefined): Promise<void> {
  if (sessionWithId(place.gitDir, id)) writeLastScreen(place.gitDir, screen);
  const message = failure && [failure, ...lastLines(screen, 1)].join(": ");
  await changeStatus(place, id, { state: "exited", message });
}

export async function host(id: string): Promise<void> {
  const launch = await enterPane(id);
  const { path, gitDir, stateDir } = launch;
  const place: HostPlace = { path, gitDir, stateDir, context: {} };
  let isClosing = false;
  let isToldToEnd = false;
  onClosing((signal) => {
    isClosing = true;
    isToldToEnd ||= signal === "SIGTERM";
  });
  const lock = await waitForLock(hostLock(place, id));
  const output = new PaneOutput();
  try {
    const pane = await ownPane(place.context);
    await output.listen(pane, place.context);
    const agent = await startAgent(place, launch, pane);
    if (!agent) return;
    let hasExited = false;
    void agent.ending.then(() => {
      hasExited = true;
    });
    const takeInConfined = await watchIfConfined(launch, (report) => recordHosted(place, id, report));
    const watch = new SessionWatch(place, launch, pane, output, takeInConfined);
    while (!hasExited && !isClosing) {
      // A look that fails, on a full disk for one, must not take the agent down with the host.
      await watch.look().catch(() => {});
      if (await watch.isAbandoned().catch(() => false)) isClosing = true;
      await sleep(LOOK_EVERY_MS);
    }
    const { screen } = await capturePane(pane, place.context, KEPT_HISTORY).catch(() => watch);
    if (isClosing) await endFamily(id, [process.pid], place.context);
    await takeInConfined?.(true);
    // A `stop` records the exit itself. It is ending every child of the host, and would end a `notify` started here.
    const isBeingStopped = isToldToEnd && (await isLocked(sessionLock(place, gitDir)));
    if (!isBeingStopped) await recordExit(place, id, screen, isClosing ? undefined : await agent.ending);
    // A pane that the user has split off keeps the window open.
    await watch.nameWindow("exited").catch(() => {});
  } finally {
    output.removeFiles();
    lock.release();
  }
}
