import type { Interface, Key as Keypress } from "node:readline";
import { emitKeypressEvents } from "node:readline";

/** `name` is a character, `paste`, or such as `enter`, `up` and `ctrl-u`. `text` is what it would type. */
export interface Key {
  name: string;
  text?: string;
}

export interface Binding {
  /** The footer shows the first. */
  keys: readonly string[];
  /** Its word in the footer. Without one, only the help lists it. */
  label?: string;
  help?: string;
  run(): void;
}

/** How long a lone Esc waits to become the start of an arrow's code. */
const ESCAPE_MS = 40;

function keysOf({ name = "", sequence = "", ctrl, meta }: Keypress): Key[] {
  if (name === "enter" || (name === "return" && meta)) return [{ name: "newline", text: "\n" }];
  if (name === "return") return [{ name: "enter" }];
  if (/^\P{Cc}+$/u.test(sequence)) return [{ name: sequence === " " ? "space" : sequence, text: sequence }];
  // A key that follows Esc closely arrives as one with Alt.
  if (sequence.length === 2 && meta && /\w/.test(sequence))
    return [{ name: "escape" }, ...keysOf({ sequence: sequence.slice(1) })];
  return [{ name: ctrl ? `ctrl-${name}` : name }];
}

/** Pasted text comes as one key, so that none of its letters is taken for a command. */
export function readKeys(input: NodeJS.ReadStream, onKey: (key: Key) => void): void {
  let pasted: string | undefined;
  emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
  input.on("keypress", (_, keypress: Keypress) => {
    if (keypress.name === "paste-start") pasted = "";
    else if (pasted === undefined) for (const key of keysOf(keypress)) onKey(key);
    else if (keypress.name === "paste-end") {
      const text = pasted.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "");
      pasted = undefined;
      onKey({ name: "paste", text });
    } else if (!keypress.sequence?.startsWith("\x1b[")) pasted += keypress.sequence;
  });
}
