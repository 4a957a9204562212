import type { HostPlace } from "./place.js";
import { liveSession } from "./status.js";
import { readLastScreen } from "./store.js";
import { capturePane } from "./tmux.js";

/** The last lines of the agent's screen, or of the one that it left. Undefined if there is neither. */
export async function screenOf(place: HostPlace, lines: number): Promise<string | undefined> {
  const session = await liveSession(place);
  // The pane can close at any moment, and by then its host has kept the screen.
  const live = session && (await capturePane(session.pane, place.context, lines).catch(() => undefined));
  return (live?.screen ?? readLastScreen(place.gitDir))?.split("\n").slice(-lines).join("\n");
}
