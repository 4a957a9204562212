// Decides what an agent's stored state becomes, given what its adapter sees. It touches nothing.

import type { Observation } from "../../agents/interactive.js";
import { SECOND } from "../../base/units.js";
import type { StatusChange } from "../change.js";
import type { StoredStatus } from "../store.js";

export interface Look {
  /** Undefined if the adapter cannot tell, or if there is none. */
  observation: Observation | undefined;
  /** Since when the adapter has given this state. */
  steadySince: number;
  now: number;
}

/** An agent looks idle for a moment between two queued messages, and its screen is unreadable while it redraws. */
const STEADY_FOR = { idle: 0.4 * SECOND, unknown: 2 * SECOND };

/** An agent still looks idle just after it was given a message. If that lasts this long, the message began no turn. */
const TURN_BEGINS_WITHIN = 10 * SECOND;

const ANSWER_TAKEN_WITHIN = 3 * SECOND;

/** An agent still looks busy while it runs the hook that reports the end of its turn. */
const HOOK_ENDS_WITHIN = 2 * SECOND;

/** The change to make to a named agent's status, if any. */
export function changeAfter(status: StoredStatus, { observation, steadySince, now }: Look): StatusChange | undefined {
  if (!observation && status.reports) return undefined;
  const { state = "unknown", message, approval, turn = status.turn, costUsd = status.costUsd } = observation ?? {};
  // The agent has reported the end of its turn, and still looks busy. Going back to `working` would notify the user twice.
  const isReportAhead = status.reports && status.state !== "working" && state === "working";
  if (isReportAhead && now - status.since < HOOK_ENDS_WITHIN) return undefined;
  const awaitsTurn = status.sentAt !== undefined && turn === status.turn;
  // A question stays in sight for a moment after it was answered.
  const isAnswered = state === "waiting" && !approval && awaitsTurn && !status.starting;
  if (isAnswered && now - (status.sentAt ?? 0) < ANSWER_TAKEN_WITHIN) return undefined;
  if (state === "idle" || state === "unknown") {
    const waited = now - Math.max(steadySince, awaitsTurn ? (status.sentAt ?? 0) : 0);
    if (waited < (awaitsTurn ? TURN_BEGINS_WITHIN : STEADY_FOR[state])) return undefined;
  }
  const seen: StatusChange = { state, message, approval, turn, costUsd, reports: undefined };
  // A dialog at the start, such as the one on trusting the folder, comes before the first prompt is read.
  const isBeforePrompt = status.starting && (state === "waiting" || state === "unknown");
  return isBeforePrompt ? seen : { ...seen, starting: undefined, sentAt: undefined };
}

/**
 * Whether an agent that has not said so can be taken to read its terminal: it has drawn something and then gone quiet,
 * or has had ample time. A named agent is a large program, which can take long to load.
 */
export function hasSettled(isNamed: boolean, startedAt: number, heardAt: number | undefined, now: number): boolean {
  const [quiet, longest] = isNamed ? [5 * SECOND, 20 * SECOND] : [SECOND, 3 * SECOND];
  return now - startedAt > longest || now - (heardAt ?? now) > quiet;
}
