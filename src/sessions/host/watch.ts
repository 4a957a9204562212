import { dirname } from "node:path";
import { adapterNamed } from "../../agents/choose.js";
import type { AgentState, Observation } from "../../agents/interactive.js";
import { exists } from "../../base/files.js";
import { isLocked } from "../../base/lock.js";
import { MINUTE, SECOND } from "../../base/units.js";
import { sessionLock } from "../../repo/locks.js";
import type { StatusChange } from "../change.js";
import { changed, updateSession } from "../change.js";
import type { HostPlace } from "../place.js";
import type { Session, StoredStatus } from "../store.js";
import { launchDirectory, sessionWithId } from "../store.js";
import type { Pane } from "../tmux.js";
import { capturePane, nameWindow, paneFacts } from "../tmux.js";
import type { ConfinedWatcher } from "../watch-confined.js";
import type { PaneOutput } from "./output.js";
import { changeAfter, hasSettled } from "./rules.js";

/** The screen is read this often even without output, since the user can take over the pane's pipe. */
const READ_ANYWAY = 5 * SECOND;

const SEND_LOST: StatusChange = {
  state: "unknown",
  message: "A send was cut short, so its message may not have arrived.",
  sentAt: undefined,
};

const NOTHING_SHOWN = { screen: "", title: "" };

/** Keeps a session's stored state and its window's name true, one look at a time. */
export class SessionWatch {
  /** The last screen that could be read. */
  screen = "";
  /** Empty while tmux cannot be reached, since an old screen would keep an old state. */
  #shown = NOTHING_SHOWN;
  #readAt = 0;
  #seen: { state: string | undefined; since: number } = { state: undefined, since: Date.now() };
  #windowName = "";
  readonly #startedAt = Date.now();
  readonly #place: HostPlace;
  readonly #id: string;
  readonly #name: string;
  readonly #pane: Pane;
  readonly #output: PaneOutput;
  readonly #takeInConfined: ConfinedWatcher | undefined;

  constructor(
    place: HostPlace,
    { id, title }: { id: string; title: string },
    pane: Pane,
    output: PaneOutput,
    takeInConfined: ConfinedWatcher | undefined,
  ) {
    this.#takeInConfined = takeInConfined;
    this.#place = place;
    this.#id = id;
    this.#name = title;
    this.#pane = pane;
    this.#output = output;
  }

  async look(): Promise<void> {
    const stored = sessionWithId(this.#place.gitDir, this.#id);
    if (!stored?.status) return;
    const now = Date.now();
    const observation = await this.#observe(stored, stored.status);
    // This comes after the look, so that nobody hears of the end of a turn before its commits are on the branch.
    await this.#takeInConfined?.();
    // A `send` holds the session's lock until it is done. An agent that only reports would stay `working` for ever.
    const isSendLost =
      !observation && stored.status.typing && !(await isLocked(sessionLock(this.#place, this.#place.gitDir)));
    const state = observation && `${observation.state} ${observation.turn}`;
    if (state !== this.#seen.state) this.#seen = { state, since: now };
    const edit = (session: Session, status: StoredStatus): Partial<Session> | undefined => {
      // A message that was sent during this look is newer than what the look saw.
      if ((status.sentAt ?? 0) >= now) return undefined;
      if (isSendLost && status.typing) return { status: changed(status, SEND_LOST) };
      const edits = this.#edits(session, status, observation, now);
      return JSON.stringify({ ...session, ...edits }) === JSON.stringify(session) ? undefined : edits;
    };
    // Most looks change nothing, and need no lock.
    const session = edit(stored, stored.status) ? await updateSession(this.#place, this.#id, edit) : stored;
    await this.nameWindow(session?.status?.state);
  }

  async #observe({ agent }: Session, { pid }: StoredStatus): Promise<Observation | undefined> {
    const adapter = adapterNamed(agent.name)?.session;
    const hasWritten = (this.#output.heardAt ?? -1) >= this.#readAt;
    const isDue = Date.now() - this.#readAt > READ_ANYWAY;
    // Without an adapter, the screen is read only to have the last one if tmux is killed.
    if (adapter ? hasWritten || isDue : hasWritten && isDue) {
      this.#readAt = Date.now();
      const shown = await capturePane(this.#pane, this.#place.context).catch(() => undefined);
      this.#shown = shown ?? NOTHING_SHOWN;
      this.screen = shown?.screen ?? this.screen;
    }
    const directory = launchDirectory(this.#place.gitDir, this.#id);
    return adapter?.observe({ pid, directory, ...this.#shown });
  }

  #edits(session: Session, stored: StoredStatus, observation: Observation | undefined, now: number): Partial<Session> {
    const isNamed = session.agent.name !== undefined;
    const change = isNamed ? changeAfter(stored, { observation, steadySince: this.#seen.since, now }) : undefined;
    const status = change ? changed(stored, change) : stored;
    const { heardAt, takesPastes } = this.#output;
    // A full-screen program takes the terminal, and can then load for a long while before it draws.
    const isLoading = isNamed && takesPastes && this.screen === "" && now - this.#startedAt < MINUTE;
    const isSettled = !observation && !isLoading && hasSettled(isNamed, this.#startedAt, heardAt, now);
    return {
      status: isSettled ? { ...status, starting: undefined } : status,
      conversation: observation?.conversation ?? session.conversation,
      takesPastes,
    };
  }

  async nameWindow(state: AgentState | undefined): Promise<void> {
    const name = state === "waiting" || state === "idle" ? `${this.#name} (${state})` : this.#name;
    if (name === this.#windowName) return;
    this.#windowName = name;
    await nameWindow(this.#pane, name, this.#place.context);
  }

  /**
   * Whether the agent has finished its own worktree and nobody has need of it: no command can name it any more, so it
   * would run for ever. A repository that was moved lacks its state directory too, and its agents are left alone.
   */
  async isAbandoned(): Promise<boolean> {
    const { gitDir, stateDir, context } = this.#place;
    const isQuiet = Date.now() - (this.#output.heardAt ?? this.#startedAt) > MINUTE;
    if (!isQuiet || exists(launchDirectory(gitDir, this.#id)) || !exists(dirname(stateDir))) return false;
    const { socket, id } = this.#pane;
    const [clients, isShown] = await paneFacts(socket, id, ["session_attached", "window_active"], context);
    return clients === "0" || isShown === "0";
  }
}
