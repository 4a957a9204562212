import { textAt, toolCall, valueAt } from "../events.js";
import { claudeEntries } from "./claude.js";
import { callEnding, type Entry } from "./entry.js";

const TELLING_OUTPUTS = ["stdout", "stderr", "reason", "message", "error"];

function toolEntries(event: unknown): Entry[] | undefined {
  const name = Object.keys(valueAt(event, "tool_call") ?? {}).find((key) => /ToolCall$|^function$/.test(key));
  if (name === undefined) return undefined;
  const [id, tool] = [textAt(event, "call_id"), valueAt(event, `tool_call.${name}`)];
  const text = toolCall(textAt(tool, "name") ?? name.replace(/ToolCall$/, ""), valueAt(tool, "args"));
  const call: Entry = { kind: "call", id, text };
  if (textAt(event, "subtype") !== "completed") return [call];
  // The result has one of these keys, which says how the call ended.
  const key = ["success", "rejected", "failure", "error"].find((one) => valueAt(tool, `result.${one}`));
  const output = TELLING_OUTPUTS.flatMap((field) => textAt(tool, `result.${key}.${field}`) ?? []).join("\n");
  return [call, callEnding(id, output, key === "rejected" ? "refused" : key === "success" ? "done" : "failed")];
}

export function cursorEntries(event: unknown): Entry[] | undefined {
  const type = textAt(event, "type");
  if (type === "thinking") return [];
  return type === "tool_call" ? toolEntries(event) : claudeEntries(event);
}
