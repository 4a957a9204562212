import { textAt, toolCall, valueAt } from "../events.js";
import { callEnding, type Entry, entryOf } from "./entry.js";

export function droidEntries(event: unknown): Entry[] | undefined {
  const id = textAt(event, "id");
  switch (textAt(event, "type")) {
    case "system":
    case "reasoning":
      return [];
    case "message":
      if (!textAt(event, "role")) return undefined;
      return textAt(event, "role") === "assistant" ? entryOf("message", textAt(event, "text")) : [];
    case "tool_call":
      return [{ kind: "call", id, text: toolCall(textAt(event, "toolName"), valueAt(event, "parameters")) }];
    case "tool_result": {
      const text = textAt(event, "value") ?? textAt(event, "error.message");
      return [callEnding(id, text, valueAt(event, "isError") === true ? "failed" : "done")];
    }
    case "completion":
      return entryOf("answer", textAt(event, "finalText"));
    case "error":
      return textAt(event, "message") ? entryOf("problem", textAt(event, "message")) : undefined;
    default:
      return undefined;
  }
}
