import { numberAt, textAt, toolCall, valueAt } from "../events.js";
import { callEnding, type Entry, entryOf } from "./entry.js";

/** The first sentence of a refusal. What follows it is a list of all the rules. */
const REFUSAL = /^The user (has specified a rule which prevents|rejected permission)[^.]*\./;

function toolUse(part: unknown): Entry[] {
  const [id, error] = [textAt(part, "callID"), textAt(part, "state.error")];
  const call: Entry = { kind: "call", id, text: toolCall(textAt(part, "tool"), valueAt(part, "state.input")) };
  const refusal = REFUSAL.exec(error ?? "")?.[0];
  if (refusal) return [call, callEnding(id, refusal, "refused")];
  const failed = error !== undefined || numberAt(part, "state.metadata.exit");
  return [call, callEnding(id, error ?? textAt(part, "state.output"), failed ? "failed" : "done")];
}

export function opencodeEntries(event: unknown): Entry[] | undefined {
  if (!textAt(event, "sessionID") && !valueAt(event, "part")) return undefined;
  switch (textAt(event, "type")) {
    case "text":
      return entryOf("message", textAt(event, "part.text"));
    case "tool_use":
      return toolUse(valueAt(event, "part"));
    case "error":
      return entryOf("problem", textAt(event, "error.data.message") ?? textAt(event, "error.name"));
    default:
      return [];
  }
}
