import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { greet } from "../src/greet.js";

for (const file of readdirSync("words")) {
  test(`greets with ${file}`, () => assert.match(greet("Ada", file.replace(".txt", "")), /^\S+, Ada!$/));
}
