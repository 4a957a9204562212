import { expect, test } from "vitest";
import { branchMatcher, pathMatcher } from "../../src/base/glob.js";

test.each([
  ["v[0-9]*", ["v2", "v10.1", "v2/fix"], ["va", "xv2"]],
  ["v[!0-9]", ["va"], ["v2"]],
  ["{staging,qa}", ["staging", "qa"], ["qa2"]],
  ["team/*", ["team/a", "team/a/b"], ["teams/a"]],
  ["*-stable", ["1-stable", "a/1-stable"], ["stable"]],
  ["a*z", ["az", "a/b/z"], ["a/b"]],
  ["*/keep", ["keep", "a/b/keep"], ["upkeep"]],
  ["c++/(old)*", ["c++/(old)-1"], ["c/old-1"]],
  ["!main", ["!main"], ["main", "other"]],
])("the branch pattern %s", (glob, matching, others) => {
  expect([...matching, ...others].filter(branchMatcher([glob]))).toEqual(matching);
});

test.each([
  ["tmp/*", ["tmp/a", "tmp/.a"], ["tmp/a/b"]],
  ["**/cache", ["cache", ".a/b/cache"], ["caches"]],
  ["app/(shop)", ["app/(shop)"], ["app/shop"]],
  ["a|b", ["a|b"], ["a", "b"]],
  ["!keep", ["!keep"], ["keep", "data.db"]],
  ["", [], ["a"]],
])("the path pattern %s", (glob, matching, others) => {
  expect([...matching, ...others].filter(pathMatcher([glob]))).toEqual(matching);
});
