import { rmSync } from "node:fs";
import { isUnknown } from "../base/fact.js";
import { endMarked } from "../exec/processes.js";
import { changeStatus } from "./change.js";
import { clearLaunches } from "./open.js";
import type { HostPlace } from "./place.js";
import { liveSession } from "./status.js";
import { readSession, sessionFile, sessionMark, writeLastScreen } from "./store.js";
import { capturePane } from "./tmux.js";

/**
 * Ends the worktree's session and all that it started, and returns whether anything ran. Its conversation stays
 * recorded. The caller holds the session's lock.
 */
export async function stopSession(place: HostPlace): Promise<boolean> {
  const { gitDir, context } = place;
  const stored = readSession(gitDir);
  if (!stored) return false;
  const session = isUnknown(stored) ? undefined : stored;
  const live = await liveSession(place);
  const last = live && (await capturePane(live.pane, context, 200).catch(() => undefined));
  if (last) writeLastScreen(gitDir, last.screen);
  const ran = await endMarked(place, sessionMark(session?.openedIn ?? gitDir));
  if (session) await changeStatus(place, session.id, { state: "exited" });
  else rmSync(sessionFile(gitDir), { force: true });
  clearLaunches(gitDir);
  return ran;
}
