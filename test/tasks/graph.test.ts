import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycle, TaskGraph, waves } from "../../src/tasks/graph.js";
import { task } from "./support.js";

const ids = (tasks) => tasks.map(({ id }) => id).join(" ");
const plan = (...tasks) => waves(tasks).map(ids);

test("groups go in numeric order, group 0 first and one at a time", () => {
  const groups = { a: 10, b: 2, c: 0, d: 2, e: 0 };
  expect(plan(...Object.entries(groups).map(([id, group]) => task(id, { group })))).toEqual(["c", "e", "b d", "a"]);
});

test("a completed group does not let a later one overtake an earlier one", () => {
  const tasks = [task("c", { group: 3 }), task("b", { group: 2, completed: true }), task("a", { group: 1 })];
  expect(plan(...tasks)).toEqual(["a", "c"]);
});

test("a failure in group 0 blocks the higher groups but not the rest of group 0", () => {
  const graph = new TaskGraph([task("a", { group: 0 }), task("b", { group: 0 }), task("c", { group: 1 })]);
  graph.take("a");
  expect(graph.ready()).toEqual([]);
  expect(graph.settle("a", false)).toEqual([{ task: task("c", { group: 1 }), blockedBy: "a" }]);
  expect(ids(graph.ready())).toBe("b");
});

test("a task can be settled before its turn, and only once", () => {
  const graph = new TaskGraph([task("a"), task("b", { dependsOn: ["a"] }), task("c", { dependsOn: ["b"] }), task("d")]);
  graph.settle("b", true);
  expect(graph.settle("b", false)).toEqual([]);
  expect(graph.settle("a", false)).toEqual([]);
  expect([ids(graph.ready()), ids(graph.ready(1))]).toEqual(["c d", "c"]);
});

test("10,000 tasks in a chain, a ring or two groups", () => {
  const many = (rest) => Array.from({ length: 10_000 }, (_, n) => task(`t${n}`, rest(n)));
  const chain = many((n) => ({ dependsOn: n ? [`t${n - 1}`] : [] }));
  expect(waves(chain)).toHaveLength(10_000);
  expect(new TaskGraph(chain).settle("t0", false)).toHaveLength(9999);
  expect(findCycle(chain)).toBeUndefined();
  expect(findCycle(many((n) => ({ dependsOn: [`t${(n + 1) % 10_000}`] })))).toHaveLength(10_000);
  expect(waves(many((n) => ({ group: 1 + (n % 2) }))).map((wave) => wave.length)).toEqual([5000, 5000]);
});

test("on random graphs it agrees with the rules written out pair by pair", () => {
  const drawn = fc.record({
    group: fc.option(fc.nat(3), { nil: undefined }),
    needs: fc.array(fc.nat(30), { maxLength: 1 }),
    completed: fc.nat(5).map((n) => n === 5),
    ok: fc.nat(4).map((n) => n < 4),
  });
  let runs = 0;
  const property = fc.property(fc.array(drawn, { maxLength: 9 }), fc.infiniteStream(fc.nat(99)), (list, dice) => {
    const tasks = list.map((t, n) => task(`t${n}`, { ...t, dependsOn: n ? t.needs.map((d) => `t${d % n}`) : [] }));
    const needs = (t) => tasks.filter((other) => t.dependsOn.includes(other.id) || other.group < t.group);
    let rest = tasks;
    for (const _ of tasks) rest = rest.filter((t) => needs(t).some((need) => rest.includes(need)));
    const cycle = findCycle(tasks);
    expect(cycle !== undefined).toBe(rest.length > 0);
    if (cycle) return cycle.every((t, n) => needs(t).includes(cycle[(n + 1) % cycle.length]));

    runs++;
    const graph = new TaskGraph(tasks);
    const fate = new Map(tasks.filter((t) => t.completed).map((t) => [t, "landed"]));
    const running = [];
    const mayStart = (t) => !fate.has(t) && needs(t).every((need) => fate.get(need) === "landed");
    for (;;) {
      const ready = graph.ready();
      expect(ready.every(mayStart)).toBe(true);
      const together = [...running, ...ready];
      if (together.some((t) => t.group === 0)) expect(together).toHaveLength(1);
      else if (!tasks.some((t) => t.group === 0 && mayStart(t))) expect(ready).toEqual(tasks.filter(mayStart));
      if (together.length === 0) return fate.size === tasks.length;
      const next = together[dice.next().value % together.length];
      if (ready.includes(next)) {
        graph.take(next.id);
        running.push(next);
        fate.set(next, "running");
        continue;
      }
      running.splice(running.indexOf(next), 1);
      fate.set(next, next.ok ? "landed" : "lost");
      const blocked = graph.settle(next.id, next.ok).map((entry) => entry.task);
      expect(blocked.some((t) => fate.has(t))).toBe(false);
      for (const t of blocked) fate.set(t, "lost");
      expect(blocked.every((t) => needs(t).some((need) => fate.get(need) === "lost"))).toBe(true);
    }
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
  expect(runs).toBeGreaterThan(200);
});
