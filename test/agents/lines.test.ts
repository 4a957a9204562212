import fc from "fast-check";
import { expect, test } from "vitest";
import { lineReader } from "../../src/agents/lines.js";

test("the same lines are read wherever the chunks are cut", () => {
  const output = fc.string({ unit: fc.constantFrom("{", "a", "é", "🌳", "\u2028", "\n"), maxLength: 40 });
  const property = fc.property(output, fc.integer({ min: 1, max: 9 }), (text, size) => {
    const [bytes, lines] = [Buffer.from(`${text}\n`), []];
    const read = lineReader("{", (line) => lines.push(line));
    for (let at = 0; at < bytes.length; at += size) read(bytes.subarray(at, at + size));
    expect(lines).toEqual(text.split("\n").filter((line) => line.includes("{")));
  });
  fc.assert(property, { seed: 1 });
});

test("the end of an overlong line is not taken for a line", () => {
  const lines = [];
  const read = lineReader("{", (line) => lines.push(line));
  for (let n = 0; n < 20; n++) read(Buffer.alloc(65_536, "x"));
  read(Buffer.from("{forged}\n{real}\n"));
  expect(lines).toEqual(["{real}"]);
});
