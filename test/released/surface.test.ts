// Whatever the release offered is still there. scripts/record-release/surface.mjs makes the list, then and today.
import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../scripts/record-release/stage.mjs";
import { commands, jsonFields, mcpTools, types, values } from "../../scripts/record-release/surface.mjs";
import { recording } from "./rebuild.js";

const released = recording("surface");

test.each([
  ["command, argument or flag", "commands", (stage) => commands(stage, released.commands)],
  ["export of the library", "values", values],
  ["exported type, or field or member of one", "types", types],
  ["MCP tool, or field of one", "mcpTools", mcpTools],
  ["JSON field", "jsonFields", jsonFields],
])("no released %s is gone", async (_what, part, describe) => {
  const stage = new Stage(resolve(import.meta.dirname, "../.."));
  onTestFinished(() => stage.close());
  // A line that was recorded without a type, as for a field that was null, may have any type today.
  const today = new Set((await describe(stage)).flatMap((line) => [line, line.replace(/: \w+$/, "")]));
  expect(released[part].length).toBeGreaterThan(40);
  expect(released[part].filter((line) => !today.has(line))).toEqual([]);
});
