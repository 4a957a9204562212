import { parseEvent } from "../events.js";
import { codexEntries } from "./codex.js";
import { copilotEntries } from "./copilot.js";
import { cursorEntries } from "./cursor.js";
import { droidEntries } from "./droid.js";
import type { Entry, EntryReader } from "./entry.js";
import { geminiEntries } from "./gemini.js";
import { opencodeEntries } from "./opencode.js";

/**
 * The readers are tried in this order. Cursor's also reads the events of Claude and Qwen. Droid's comes last, because its
 * events have no field that other agents' lack.
 */
const READERS: EntryReader[] = [
  opencodeEntries,
  geminiEntries,
  cursorEntries,
  codexEntries,
  copilotEntries,
  droidEntries,
];

/** How many calls are remembered, for the outputs and refusals that follow them. */
const CALLS_KEPT = 1000;
const LONGEST_CALL = 1000;
/** How much of the end of a message is kept, to tell whether the closing answer repeats it. */
const MESSAGE_END = 200;

/** An entry as it is to be read: no answer, and with the call that an output or a refusal belongs to. */
export type StreamEntry = Exclude<Entry, { kind: "answer" }> & { call?: string | undefined };

/** Reads the output of one call of any agent, line by line, and leaves out what the agent reports twice. */
export class EntryStream {
  readonly #calls = new Map<string, { text: string; refused: boolean }>();
  #messageEnd = "";
  #last: Entry | undefined;

  /** Undefined if the line is no event of a known agent. */
  read(line: string): StreamEntry[] | undefined {
    const event = parseEvent(line);
    if (event === undefined) return undefined;
    for (const reader of READERS) {
      const entries = reader(event);
      if (entries) return entries.flatMap((entry) => this.#take(entry) ?? []);
    }
    return undefined;
  }

  #take(entry: Entry): StreamEntry | undefined {
    const last = this.#last;
    this.#last = entry;
    switch (entry.kind) {
      case "message":
        this.#messageEnd = entry.text.trimEnd().slice(-MESSAGE_END);
        return { ...entry, continues: entry.continues === true && last?.kind === "message" };
      case "answer":
        if (this.#messageEnd && entry.text.trimEnd().endsWith(this.#messageEnd)) return undefined;
        return { kind: "message", text: entry.text };
      case "problem":
        return last?.kind === "problem" && last.text === entry.text ? undefined : entry;
      case "call":
        return this.#begin(entry);
      default: {
        const call = this.#calls.get(entry.id ?? "");
        if (call?.refused) return undefined;
        if (call && entry.kind === "refusal") call.refused = true;
        return call ? { ...entry, call: call.text } : entry;
      }
    }
  }

  #begin(entry: Extract<Entry, { kind: "call" }>): StreamEntry | undefined {
    const { id } = entry;
    const text = entry.text.slice(0, LONGEST_CALL);
    if (id !== undefined) {
      if (this.#calls.get(id)?.text === text) return undefined;
      this.#calls.set(id, { text, refused: false });
      const [oldest = id] = this.#calls.keys();
      if (this.#calls.size > CALLS_KEPT) this.#calls.delete(oldest);
    }
    return { ...entry, text };
  }
}
