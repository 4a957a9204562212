import { textAt, toolCall, valueAt } from "../events.js";
import { callEnding, type Entry, entryOf } from "./entry.js";

function toolResult(event: unknown, id: string): Entry {
  const text = textAt(event, "output") ?? textAt(event, "error.message") ?? "";
  if (textAt(event, "status") !== "error") return callEnding(id, text, "done");
  const isRefused = textAt(event, "error.type") === "policy_violation" || text.startsWith("Path not in workspace");
  return callEnding(id, text, isRefused ? "refused" : "failed");
}

export function geminiEntries(event: unknown): Entry[] | undefined {
  const [id, name] = [textAt(event, "tool_id"), textAt(event, "tool_name")];
  switch (textAt(event, "type")) {
    case "init":
      return [];
    case "message": {
      const text = textAt(event, "content");
      if (text === undefined) return undefined;
      const continues = valueAt(event, "delta") === true;
      return textAt(event, "role") === "assistant" ? [{ kind: "message", text, continues }] : [];
    }
    case "tool_use":
      return name ? [{ kind: "call", id, text: toolCall(name, valueAt(event, "parameters")) }] : undefined;
    case "tool_result":
      return id ? [toolResult(event, id)] : undefined;
    case "error":
      return textAt(event, "severity") ? entryOf("problem", textAt(event, "message")) : undefined;
    case "result":
      return textAt(event, "status") ? entryOf("problem", textAt(event, "error.message")) : undefined;
    default:
      return undefined;
  }
}
