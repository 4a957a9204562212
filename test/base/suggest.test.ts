import { expect, test } from "vitest";
import { nearest } from "../../src/base/suggest.js";

test.each([
  ["mian", ["main", "master"], "main"],
  ["MAIN", ["main"], "main"],
  ["etag", ["main", "feat/etag", "feat/etag-cache"], "feat/etag"],
  ["etag", ["main"], undefined],
  ["rm", ["warm", "run"], undefined],
  ["a", ["b"], undefined],
  ["x".repeat(100_000), ["main"], undefined],
])("suggestion %#", (typed, names, expected) => {
  expect(nearest(typed, names)).toBe(expected);
});
