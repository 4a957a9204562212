/**
 * The source of the plugin that a session gives opencode. It runs inside opencode, and keeps `state.json` beside itself:
 *
 *   busy          a turn is under way
 *   request       the oldest open permission or question, as opencode's event gave it
 *   conversation  the one that last had a turn, leaving out those of subagents
 *   words, cost   its last words or its error, and what it and its subagents have cost
 *   changes       how many turns have ended and requests have closed
 */
export const OPENCODE_PLUGIN = `import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const sessions = new Map();
const busy = new Set();
const requests = new Map();
const state = {};
let written;

const rootOf = (id) => (sessions.get(id)?.parentID ? rootOf(sessions.get(id).parentID) : id);
const countChange = () => (state.changes = (state.changes ?? 0) + 1);

function note({ type, properties: event }) {
  const { sessionID: id, info, part } = event;
  if (type === "session.created" || type === "session.updated") sessions.set(info.id, info);
  else if (type === "permission.asked" || type === "question.asked") requests.set(event.id, { ...event, type });
  else if (/^(permission|question)\\.(replied|rejected)$/.test(type)) requests.delete(event.requestID) && countChange();
  else if (type === "session.status" && event.status.type === "idle") {
    for (const [key, request] of requests) if (request.sessionID === id) requests.delete(key);
    if (busy.delete(id)) countChange();
  } else if (type === "session.status") {
    if (rootOf(id) !== id || busy.has(id)) return;
    busy.add(id);
    Object.assign(state, { conversation: id, words: undefined });
  } else if (type === "session.error" && (id ?? state.conversation) === state.conversation)
    state.words = event.error?.name === "MessageAbortedError" ? undefined : event.error?.data?.message;
  else if (part?.type === "text" && part.time?.end && part.sessionID === state.conversation)
    state.words = part.text.slice(0, 4000);
}

function publish() {
  const own = [...sessions.values()].filter(({ id, cost }) => cost >= 0 && rootOf(id) === state.conversation);
  const cost = own.length > 0 ? own.reduce((total, session) => total + session.cost, 0) : undefined;
  const text = JSON.stringify({ busy: busy.size > 0, request: [...requests.values()][0], cost, ...state });
  if (text === written) return;
  writeFileSync(beside("state.new"), text);
  renameSync(beside("state.new"), beside("state.json"));
  written = text;
}

// The directory goes with its worktree, and no failure here may disturb opencode.
function attempt(work) {
  try {
    return work();
  } catch {}
}

export const CoppiceSession = async () => {
  // An opencode that this one starts inherits the plugin, and must keep quiet.
  attempt(() => writeFileSync(beside("owner"), String(process.pid), { flag: "wx" }));
  if (attempt(() => readFileSync(beside("owner"), "utf8")) !== String(process.pid)) return {};
  attempt(publish);
  return {
    async event({ event }) {
      if (event.type === "message.part.delta") return;
      attempt(() => note(event));
      attempt(publish);
    },
  };
};
`;
