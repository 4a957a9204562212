import { listAt, numberAt, textAt, toolCall, valueAt } from "../events.js";
import { callEnding, type Entry, entryOf } from "./entry.js";

/** Qwen reports an API error as the model's words. */
const isApiError = (text: string | undefined): boolean => text?.startsWith("[API Error: ") === true;

function assistantBlock(block: unknown, failed: boolean): Entry[] {
  if (textAt(block, "type") === "tool_use")
    return [{ kind: "call", id: textAt(block, "id"), text: toolCall(textAt(block, "name"), valueAt(block, "input")) }];
  const text = textAt(block, "text");
  return entryOf(failed || isApiError(text) ? "problem" : "message", text);
}

function userBlock(block: unknown): Entry[] {
  if (textAt(block, "type") !== "tool_result") return [];
  const parts = listAt(block, "content").map((part) => textAt(part, "text") ?? `(${textAt(part, "type")})`);
  const text = textAt(block, "content") ?? parts.join("\n");
  const id = textAt(block, "tool_use_id");
  if (valueAt(block, "is_error") !== true) return [callEnding(id, text, "done")];
  return [callEnding(id, text, text.startsWith("Qwen Code requires permission") ? "refused" : "failed")];
}

function system(event: unknown): Entry[] {
  const subtype = textAt(event, "subtype");
  if (subtype === "api_retry")
    return entryOf("problem", ["retrying:", numberAt(event, "error_status"), textAt(event, "error")].join(" "));
  if (subtype !== "permission_denied") return [];
  const [id, call, text = ""] = ["tool_use_id", "tool_name", "message"].map((path) => textAt(event, path));
  return [{ kind: "refusal", id, call, text }];
}

function result(event: unknown): Entry[] {
  const refusals = listAt(event, "permission_denials").map((denial): Entry => {
    const call = toolCall(textAt(denial, "tool_name"), valueAt(denial, "tool_input"));
    return { kind: "refusal", id: textAt(denial, "tool_use_id"), call, text: "" };
  });
  const text = textAt(event, "result");
  if (valueAt(event, "is_error") !== true && !isApiError(text)) return [...refusals, ...entryOf("answer", text)];
  const cause = text ?? textAt(event, "errors.0") ?? textAt(event, "error.message") ?? textAt(event, "subtype");
  return [...refusals, ...entryOf("problem", cause)];
}

/** Claude's format, which Qwen and Cursor have adopted. */
export function claudeEntries(event: unknown): Entry[] | undefined {
  const blocks = listAt(event, "message.content");
  switch (textAt(event, "type")) {
    case "system":
      return system(event);
    case "assistant":
      return blocks.flatMap((block) => assistantBlock(block, textAt(event, "error") !== undefined));
    case "user":
      return blocks.flatMap(userBlock);
    case "result":
      return valueAt(event, "is_error") === undefined && !textAt(event, "subtype") ? undefined : result(event);
    case "rate_limit_event":
    case "stream_event":
    case "tool_progress":
      return [];
    default:
      return undefined;
  }
}
