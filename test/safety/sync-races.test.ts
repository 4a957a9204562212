import { join } from "node:path";
import { expect, test } from "vitest";
import { statusOf, there } from "../support/library.js";
import { read } from "../support/sandbox.js";
import { Stack } from "./stack.js";

const ROUNDS = Number(process.env.COPPICE_TEST_RACE_ROUNDS ?? 1);
const rounds = Array.from({ length: ROUNDS }, (_, n) => n);

const failures = (results) => results.filter(({ code }) => code !== 0).map(({ all }) => all);
const ownCommits = (g, branch) => g.git("log", "--format=%s", `origin/main..${branch}`);

/** Starts the rival when the sync has made some of its git calls: none in the first round, and more in each later one. */
async function race(g, round, rival) {
  let calls = 0;
  let other: Promise<unknown> | undefined;
  const onEvent = ({ type }) => {
    if (type === "subprocess" && calls++ === round * 4) other = Promise.all(rival.map((args) => g.coppice(...args)));
  };
  const { branches } = await g.sync({ onEvent });
  for (const { action, detail } of branches) if (action === "failed") expect(detail).toMatch(/changed meanwhile/);
  return other ?? Promise.all(rival.map((args) => g.coppice(...args)));
}

test("racing syncs move each branch once, and one restore undoes that", async () => {
  const g = new Stack();
  await g.growThree();
  const before = g.described();
  const syncs = await Promise.all([1, 2, 3].map(() => g.coppice("sync", "--all", "--json")));
  expect([failures(syncs), syncs.filter(({ json }) => json().undo).length]).toEqual([[], 1]);
  expect([ownCommits(g, "c"), g.leftovers()]).toEqual(["Write c.txt\nWrite b.txt", ""]);
  await g.restore();
  expect(g.described()).toEqual(before);
});

test.each(rounds)(
  "a sync that races the landing of a parent loses no work, and lands none twice (%i)",
  async (round) => {
    const g = new Stack();
    await g.grow("a");
    const child = await g.grow("b", "a");
    g.moveBase();
    await race(g, round, [["finish", "a", "--merge", "--push"]]);
    expect(failures([await g.coppice("finish", "a", "--merge", "--push"), await g.coppice("sync", "--all")])).toEqual(
      [],
    );
    expect(g.git("log", "--format=%s", "main", "--", "a.txt")).toBe("Write a.txt");
    expect([g.branches(), ownCommits(g, "b"), statusOf(child), g.leftovers()]).toEqual([
      ["b", "main"],
      "Write b.txt",
      "",
      "",
    ]);
  },
);

test.each(rounds)("a sync that races a sweep keeps the children's own commits (%i)", async (round) => {
  const g = new Stack();
  await g.growThree();
  const sweep = ["sweep", "--min-age", "0", "--merged-branches"];
  expect(failures(await race(g, round, [sweep]))).toEqual([]);
  expect(failures([await g.coppice("sync", "b", "c"), await g.coppice(...sweep)])).toEqual([]);
  expect([g.branches(), ownCommits(g, "c"), g.leftovers()]).toEqual([
    ["b", "c", "main"],
    "Write c.txt\nWrite b.txt",
    "",
  ]);
  expect(g.sh("find . -name .env -exec cat {} +")).toBe("mine\nmine\n");
});

test.each(rounds)("starts that race a sync get whole checkouts (%i)", async (round) => {
  const g = new Stack();
  await g.growThree();
  expect(
    failures(
      await race(g, round, [
        ["start", "b"],
        ["start", "c"],
        ["start", "d", "c"],
      ]),
    ),
  ).toEqual([]);
  for (const name of ["b", "c", "d"]) expect(statusOf(join(g.worktreesDir, name)), name).toBe("");
  expect(failures([await g.coppice("sync", "--all")])).toEqual([]);
  const path = join(g.worktreesDir, "d");
  expect([ownCommits(g, "d"), read(join(path, "changed.txt")), there(join(path, "deleted.txt"))]).toEqual([
    "Write c.txt\nWrite b.txt",
    "new\n",
    false,
  ]);
});
