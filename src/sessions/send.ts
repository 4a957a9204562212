// Types one message into a live session.
//
// 1. Wait until the agent reads its terminal: what is typed before that can be lost.
// 2. Refuse if the text would reach a dialog or a shell. The stored state may be a moment old, so look again.
// 3. Make way: the agent's input may hold a draft, and a question takes an answer only in its own field.
// 4. Set `working`, so that a `wait` which follows does wait.
// 5. Paste the text, look once more, and press Enter.

import { setTimeout as sleep } from "node:timers/promises";
import { adapterNamed } from "../agents/choose.js";
import type { AgentView, InteractiveAdapter, Observation } from "../agents/interactive.js";
import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import { warn } from "../base/events.js";
import { SECOND } from "../base/units.js";
import { changed, shownMessage, updateSession } from "./change.js";
import type { Terminal } from "./keystrokes.js";
import { keystrokes, terminalOf } from "./keystrokes.js";
import type { HostPlace } from "./place.js";
import type { LiveSession } from "./status.js";
import { liveSession } from "./status.js";
import type { Session } from "./store.js";
import { launchDirectory } from "./store.js";
import { capturePane, paste } from "./tmux.js";

export interface Message {
  text: string;
  /** What the user calls the worktree. */
  to: string;
  /** Type although the agent's screen is not understood. */
  force?: boolean | undefined;
  /** Type it as it is, so that the agent can take it for one of its own commands. */
  command?: boolean | undefined;
}

/** One look at an agent. It has a view only if it has an adapter. */
interface Look {
  session: LiveSession;
  view?: AgentView | undefined;
  seen?: Observation | undefined;
}

/** An agent takes an Enter that comes right after a paste for a part of it. */
const PAUSE_BEFORE_ENTER_MS = 300;

/** How long keys may take to show. What looks like a draft can be a mere suggestion, which no key removes. */
const KEYS_SHOW_WITHIN = { paste: 10 * SECOND, question: 10 * SECOND, draft: SECOND };

const adapterOf = ({ agent }: LiveSession): InteractiveAdapter | undefined => adapterNamed(agent.name)?.session;

async function requireLive(place: HostPlace, { to }: Message): Promise<LiveSession> {
  const session = await liveSession(place);
  if (session) return session;
  throw new CoppiceError("no-agent", `The agent in ${to} has exited.`, `See why: ${coppiceCommand(["peek", to])}`);
}

async function whenStarted(place: HostPlace, message: Message): Promise<LiveSession> {
  for (; ; await sleep(50)) {
    throwIfAborted(place.context.signal);
    const session = await requireLive(place, message);
    if (!session.status.starting || session.status.state === "waiting") return session;
  }
}

async function look(place: HostPlace, message: Message): Promise<Look> {
  const session = await requireLive(place, message);
  const adapter = adapterOf(session);
  if (!adapter) return { session };
  const directory = launchDirectory(place.gitDir, session.id);
  const view = { pid: session.status.pid, directory, ...(await capturePane(session.pane, place.context)) };
  return { session, view, seen: adapter.observe(view) };
}

/** The end of a sentence about an agent that has a dialog open. */
function openDialog({ session, seen }: Look): string | undefined {
  const { approval, message } = seen ?? session.status;
  return approval ? `has a dialog open${message ? ` (${shownMessage(message)})` : ""}` : undefined;
}

const keysFor = ({ session, view }: Look, { text }: Message): string | undefined => {
  const makeWay = adapterOf(session)?.makeWay;
  return view && makeWay ? makeWay(view, text) : "";
};

/** Why nothing may be typed now, as the end of a sentence about the agent. */
function obstacle(now: Look, terminal: Terminal, message: Message): string | undefined {
  if (terminal.shell) return `has handed its terminal to ${terminal.shell}, which would run the message`;
  // A program that takes whole lines has no dialogs.
  const isUnreadable = now.seen
    ? keysFor(now, message) === undefined
    : now.view && !now.session.status.reports && !terminal.takesLines;
  const unreadable = "shows a screen that coppice does not know, which may be a dialog";
  return openDialog(now) ?? (isUnreadable && !message.force ? unreadable : undefined);
}

function refusal({ to }: Message, cause: string, effect: string): CoppiceError {
  const hint = `Go there: ${coppiceCommand(["attach", to])}`;
  return new CoppiceError("agent-blocked", `The agent in ${to} ${cause}. ${effect}`, hint);
}

/** Presses the keys that the adapter asks for, each set once, and gives the last look. */
async function makeWay(place: HostPlace, terminal: Terminal, message: Message): Promise<Look> {
  const pressed = new Set<string>();
  let questionDueAt: number | undefined;
  for (let deadline = 0; ; await sleep(50)) {
    throwIfAborted(place.context.signal);
    const now = await look(place, message);
    const cause = obstacle(now, terminal, message);
    const keys = now.seen && keysFor(now, message);
    const isAsking = now.seen?.state === "waiting";
    if (!cause && !keys) return now;
    if (!cause && keys && !pressed.has(keys)) {
      pressed.add(keys);
      await paste(now.session.pane, keys, false, place.context);
      deadline = Date.now() + KEYS_SHOW_WITHIN[isAsking ? "question" : "draft"];
    }
    // An agent can tell that it asks a moment before it draws the question.
    if (isAsking && !openDialog(now) && keys === undefined) {
      questionDueAt ??= Date.now() + KEYS_SHOW_WITHIN.question;
      deadline = Math.max(deadline, questionDueAt);
    }
    if (Date.now() < deadline) continue;
    const isInShellMode = now.view && adapterOf(now.session)?.isInShellMode?.(now.view);
    if (!cause && !isAsking && !isInShellMode) return now;
    const stuck = isAsking ? "asks a question that takes no text" : "is in its shell mode, which would run the message";
    throw refusal(message, cause ?? stuck, "Nothing was typed.");
  }
}

/** A busy agent would read the paste and Enter at once, however long the pause. A paste that it has read is a draft. */
async function untilPasteShows(place: HostPlace, message: Message, { session, seen }: Look): Promise<void> {
  if (!seen || seen.state === "waiting" || !adapterOf(session)?.makeWay) return;
  for (const deadline = Date.now() + KEYS_SHOW_WITHIN.paste; Date.now() < deadline; await sleep(50)) {
    throwIfAborted(place.context.signal);
    if (keysFor(await look(place, message), message) !== "") return;
  }
}

/** The caller holds the session's lock, so that two messages never mix. */
export async function typeMessage(place: HostPlace, message: Message): Promise<void> {
  const { context } = place;
  const session = await whenStarted(place, message);
  const { id, pane } = session;
  const terminal = await terminalOf(session, context);
  if (!adapterOf(session)) {
    const cause = `coppice types any message to ${session.status.name} as it is, and does not read its screen`;
    if (message.command) warn(context, `--command has no effect: ${cause}.`);
    if (message.force) warn(context, `--force has no effect: ${cause}.`);
  }
  // The latest turn is stored too. Otherwise one that ended since the host last looked would pass for the answer.
  const setWorking = ({ seen }: Look): Promise<Session | undefined> =>
    updateSession(place, id, (_, status) => {
      // For an agent that reports, the stored state is the only sign of a dialog that has just opened.
      if (!seen && status.approval) return undefined;
      return {
        status: changed(status, {
          state: "working",
          typing: true,
          sentAt: Date.now(),
          turn: seen?.turn ?? status.turn,
        }),
      };
    });
  const ready = await makeWay(place, terminal, message);
  const justOpened = (await setWorking(ready))?.status;
  if (justOpened?.approval) throw refusal(message, "has just opened a dialog", "Nothing was typed.");
  const text = message.command ? message.text : (adapterOf(session)?.asText?.(message.text) ?? message.text);
  await paste(pane, keystrokes(text, terminal), true, context);
  await untilPasteShows(place, message, ready);
  if (!terminal.takesLines) await sleep(PAUSE_BEFORE_ENTER_MS);
  // An earlier turn may have ended meanwhile.
  await setWorking(await look(place, message));
  // Nothing slow may come between this look and Enter, which would approve whatever a dialog asks.
  const pasted = await look(place, message);
  const hasBegunToAsk = pasted.seen?.state === "waiting" && ready.seen?.state === "working";
  const cause = openDialog(pasted) ?? (hasBegunToAsk ? "has just asked a question" : undefined);
  if (cause) throw refusal(message, cause, "The message is in its input, and was not submitted.");
  await paste(pane, "\r", false, context);
  await updateSession(place, id, (_, status) => ({ status: { ...status, typing: undefined } }));
}
