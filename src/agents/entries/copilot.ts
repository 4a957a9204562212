import { numberAt, textAt, toolCall, valueAt } from "../events.js";
import { callEnding, type Entry, entryOf } from "./entry.js";

function toolResult(data: unknown): Entry {
  const text = textAt(data, "error.message") ?? textAt(data, "result.content")?.replace(/\n?<shellId: [^>]*>$/, "");
  const failed = valueAt(data, "success") === false || numberAt(data, "shellExecution.exitCode");
  const how = textAt(data, "error.code") === "denied" ? "refused" : failed ? "failed" : "done";
  return callEnding(textAt(data, "toolCallId"), text, how);
}

export function copilotEntries(event: unknown): Entry[] | undefined {
  const [type = "", data] = [textAt(event, "type"), valueAt(event, "data")];
  switch (type) {
    case "assistant.message":
      return entryOf("message", textAt(data, "content"));
    case "tool.execution_start": {
      const text = toolCall(textAt(data, "toolName"), valueAt(data, "arguments"));
      return [{ kind: "call", id: textAt(data, "toolCallId"), text }];
    }
    case "tool.execution_complete":
      return [toolResult(data)];
    case "model.call_failure":
    case "session.error":
      return entryOf("problem", textAt(data, "errorMessage") ?? textAt(data, "message"));
    case "result":
      return textAt(event, "sessionId") ? [] : undefined;
    default:
      return type.includes(".") && data !== undefined ? [] : undefined;
  }
}
