import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/base/units.js";
import { judgeBranch, judgeRemoval } from "../../src/safety/gate.js";
import { evictionsFor } from "../../src/safety/store/room.js";
import { planRestore } from "../../src/safety/undo/plan.js";
import { planPath, planStart } from "../../src/worktree/plan.js";

const NOW = 100 * DAY;
const unknown = { unknown: "it could not be read" };
const landed = { landed: true, how: "content", proof: "f".repeat(40) };
const nothing = {
  changed: [],
  staged: [],
  untracked: [],
  repositories: [],
  rebuildable: [],
  copies: [],
  unique: [],
  smallOutput: [],
};
const clean = {
  path: "/r/w/a",
  branch: "a",
  place: "managed",
  presence: "present",
  lockHolder: "none",
  leased: false,
  users: [],
  nested: [],
  record: {},
  lastActivity: 0,
  contents: nothing,
  unreferenced: false,
  landing: { landed: false },
};
const policy = { scope: "managed", now: NOW, minAge: 15 * MINUTE, branches: "landed", work: "preserve" };
const reason = (facts, changes = {}) => judgeRemoval({ ...clean, ...facts }, { ...policy, ...changes }).reason;

describe("the gate", () => {
  const others = [
    ["main-checkout", { place: "main" }],
    ["current", { current: true }],
    ["outside", { place: "outside" }],
    ["locked", { lockHolder: "person" }],
    ["locked", { lockHolder: "process" }],
    ["in-use", { leased: true }],
    ["in-use", { users: [{ pid: 1, name: "vim" }] }],
    ["unreadable", { presence: "unlinked" }],
    ["unreadable", { presence: "replaced" }],
    ["unreachable", { presence: "foreign" }],
    ["holds-repository", { nested: ["/r/w/a/b"] }],
  ];
  const work = [
    ["paused", { paused: "rebase" }],
    ["detached", { unreferenced: true }],
    ["uncommitted", { contents: { ...nothing, changed: ["x"] } }],
    ["uncommitted", { contents: { ...nothing, untracked: ["x"] } }],
    ["holds-repository", { contents: { ...nothing, repositories: ["x"] } }],
  ];

  test.each(others)("says %s to %j, even when the work is to go", (expected, facts) => {
    for (const work of ["preserve", "save", "drop"]) expect(reason(facts, { work })).toBe(expected);
  });

  test.each(work)("says %s to %j, unless the work is to be saved", (expected, facts) => {
    expect([reason(facts), reason(facts, { work: "save" })]).toEqual([expected, "clean"]);
  });

  test.each("lockHolder leased users presence nested paused unreferenced contents record lastActivity".split(" "))(
    "keeps a worktree whose %s is unknown",
    (fact) => expect(reason({ [fact]: unknown })).toBe("unreadable"),
  );

  test("lets through what only looks like a reason", () => {
    for (const lockHolder of ["stale", "half-made", "caller"]) expect(reason({ lockHolder })).toBe("clean");
    expect(reason({ contents: { ...nothing, rebuildable: ["dist"], unique: [".env"] } })).toBe("clean");
    expect(reason({ presence: "gone", contents: unknown })).toBe("gone");
  });

  test("waits for a disk, for idleness and for landing", () => {
    expect(reason({ presence: "unreachable" })).toBe("unreachable");
    expect(reason({ lastActivity: NOW - 14 * MINUTE })).toBe("recent");
    expect(reason({ lastActivity: NOW - 16 * MINUTE })).toBe("clean");
    expect(reason({ record: { kept: true } })).toBe("kept");
    expect(reason({ landing: unknown }, { conservative: true })).toBe("not-landed");
    const done = { record: { kept: true }, lastActivity: NOW, landing: landed, ownWorkLanded: true };
    expect(reason(done, { conservative: true })).toBe("clean");
  });

  test("deletes a branch only on proof, and never a long-lived one", () => {
    const action = (facts, branches = "landed") => judgeBranch(facts, { ...policy, branches }).action;
    expect(action({ landing: landed })).toBe("delete");
    expect(action({ landing: unknown })).toBe("keep");
    expect(action({ landing: { landed: false } })).toBe("keep");
    expect(action({ landing: landed }, "keep")).toBe("keep");
    expect(action({ landing: landed, longLived: true }, "any")).toBe("keep");
  });
});

test("room is made only when needed, from the oldest entries over 30 days", () => {
  const items = [40, 31, 29].map((days) => ({ id: days, at: NOW - days * DAY, bytes: 30, extraBytes: 0 }));
  const evicted = (bytes) => evictionsFor({ limit: 100, items }, bytes, NOW)?.map(({ id }) => id);
  expect([10, 11, 70, 71].map(evicted)).toEqual([[], [40], [40, 31], undefined]);
});

test("a start plans its recoveries from what it finds", () => {
  const steps = (holder, holderHasFiles = true) =>
    planStart({ branch: "a", holder: { ...clean, ...holder }, holderHasFiles }).recoveries.map(({ step }) => step);
  expect(steps({})).toEqual([]);
  expect(steps({ movedFrom: "/old", lockHolder: "stale" })).toEqual(["relink", "unlock"]);
  expect([steps({ presence: "unlinked" }), steps({ presence: "unlinked" }, false)]).toEqual([["relink"], ["prune"]]);
  expect(steps({ presence: "gone", lockHolder: "person" })).toEqual(["release"]);
  expect(() => steps({ presence: "foreign" })).toThrow("another operating system");
  expect(planPath({ path: "/p", obstacle: "movable" })).toEqual([{ step: "set-aside", path: "/p" }]);
  expect(planPath({ path: "/p", obstacle: "none", occupant: clean })).toBeUndefined();
});

test("a restore goes beside a branch that has newer work", () => {
  const plan = (entry, facts) => planRestore({ head: "old", ...entry }, { clean: true, idle: true, ...facts });
  const reset = { kind: "reset", resetTo: "base" };
  expect(plan({}, { tip: undefined })).toBe("branch");
  expect([plan({}, { tip: "new", containsHead: true }), plan({}, { tip: "new" })]).toEqual(["branch", "beside"]);
  expect(plan({ inProgress: true }, { tip: "new", containsHead: true })).toBe("beside");
  expect(plan({ inProgress: true }, { tip: "old", idle: false })).toBe("beside");
  expect(plan(reset, { tip: "base" })).toBe("rewind");
  for (const facts of [{ clean: false }, { idle: false }, { unavailable: true }, { tip: "new" }])
    expect(plan(reset, { tip: "base", ...facts })).toBe("beside");
});
