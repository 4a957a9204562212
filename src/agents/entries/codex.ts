import { listAt, textAt, toolCall, valueAt } from "../events.js";
import { callEnding, type Entry, entryOf } from "./entry.js";

/** The sandbox lets a command start, and then fails its writes. It gives no other sign of that. */
const SANDBOX_DENIAL = /Read-only file system|Operation not permitted/;

function callOf(item: unknown): string | undefined {
  switch (textAt(item, "type")) {
    case "command_execution":
      return (textAt(item, "command") ?? "").replace(/^\S*sh -l?c (['"]?)(.*)\1$/s, "shell $2");
    case "file_change":
      return listAt(item, "changes")
        .map((change) => toolCall(textAt(change, "kind"), change))
        .join(", ");
    case "mcp_tool_call":
      return toolCall(textAt(item, "tool"), valueAt(item, "arguments"));
    case "web_search":
      return toolCall("search", item);
    default:
      return undefined;
  }
}

function itemEntries(item: unknown, isComplete: boolean): Entry[] {
  const [id, type, status] = ["id", "type", "status"].map((path) => textAt(item, path));
  if (type === "error") return entryOf("problem", textAt(item, "message"));
  if (type === "agent_message") return isComplete ? entryOf("message", textAt(item, "text")) : [];
  const text = callOf(item);
  if (text === undefined) return [];
  const call: Entry = { kind: "call", id, text };
  if (!isComplete) return [call];
  const output = textAt(item, "aggregated_output") ?? textAt(item, "error.message") ?? "";
  const isRefused = status === "declined" || (status === "failed" && SANDBOX_DENIAL.test(output));
  return [call, callEnding(id, output, isRefused ? "refused" : status === "failed" ? "failed" : "done")];
}

export function codexEntries(event: unknown): Entry[] | undefined {
  const type = textAt(event, "type") ?? "";
  if (type === "item.started" || type === "item.completed")
    return itemEntries(valueAt(event, "item"), type === "item.completed");
  if (type === "turn.failed") return entryOf("problem", textAt(event, "error.message"));
  if (type === "error" && textAt(event, "message")) return entryOf("problem", textAt(event, "message"));
  return /^(thread|turn|item)\./.test(type) ? [] : undefined;
}
