// What an agent said and did, in terms common to all agents. A log does not say which agent wrote it, and an agent
// command may wrap any of them, so each reader here must tell its own agent's events from those of the others.

/** `id` ties a tool's output, or its refusal, to the call. */
export type Entry =
  // A message that `continues` is a piece of one, and joins any piece just before it.
  | { kind: "message"; text: string; continues?: boolean }
  // The answer that a closing event repeats.
  | { kind: "answer"; text: string }
  | { kind: "call"; id: string | undefined; text: string }
  | { kind: "output"; id: string | undefined; text: string; failed: boolean }
  // `call` stands in if the call itself was not seen, and `text` is why it was refused.
  | { kind: "refusal"; id: string | undefined; text: string; call?: string | undefined }
  // An error or a retry of the agent itself.
  | { kind: "problem"; text: string };

/** Returns no entries for an event that is not worth reading, and undefined for one that is not this agent's. */
export type EntryReader = (event: unknown) => Entry[] | undefined;

/** An entry of this kind, unless there is no text. */
export const entryOf = (kind: "message" | "answer" | "problem", text: string | undefined): Entry[] =>
  text ? [{ kind, text }] : [];

/** How a call ended. */
export function callEnding(id: string | undefined, text = "", how: "done" | "failed" | "refused"): Entry {
  return how === "refused" ? { kind: "refusal", id, text } : { kind: "output", id, text, failed: how === "failed" };
}
