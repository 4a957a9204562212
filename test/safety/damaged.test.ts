// A stored file that cannot be read is unknown, never absent.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DAY } from "../../src/base/units.js";
import { doctor } from "../../src/index.js";
import { Grove, statusOf, there } from "../support/library.js";
import { gitIn, read, write } from "../support/sandbox.js";

const DAMAGE = { empty: "", "cut short": '{"version":1,"id":"x', "of the wrong shape": '{"version":1,"kept":"yes"}' };

async function damageFound(g, more = {}) {
  const { problems } = await doctor({ ...g.options, ...more });
  return problems.filter(({ code }) => code === "damaged-file");
}

const naming = (file, state) => [{ message: expect.stringContaining(file), state }];

test.each(Object.keys(DAMAGE))("a saved entry that is %s still takes room, and is not evicted", async (how) => {
  const g = new Grove();
  g.settings('saved_limit = "1500B"');
  write(join(g.worktree("a"), "data.db"), "a".repeat(1000));
  const { id } = (await g.remove("a")).worktrees[0];
  const file = write(join(g.state, "saved", id, "entry.json"), DAMAGE[how]);
  write(join(g.worktree("b"), "data.db"), "b".repeat(1000));
  g.worktree("clean");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * DAY, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  expect(await g.fates()).toEqual({ b: "no-room", clean: "removed" });
  expect((await g.log()).store.bytes).toBe(1000);
  expect(await damageFound(g)).toMatchObject(naming(file, "fixable"));
  expect(await damageFound(g, { fix: true })).toMatchObject(naming(file, "fixed"));
  expect(await damageFound(g)).toEqual([]);
  expect((await g.restore("a")).restored).toMatchObject([{ files: ["data.db"] }]);
});

test("saved files whose entry, journal line and its copy are all lost stay, and doctor says where", async () => {
  const g = new Grove();
  write(join(g.worktree("a"), ".env"), "mine");
  const { id } = (await g.remove("a")).worktrees[0];
  write(join(g.state, "saved", id, "entry.json"), "");
  write(join(g.state, "journal.jsonl"), `{"version":1,"id":"${id}","pins":7}\n`);
  fs.rmSync(join(g.state, "copies/journal.jsonl"));
  await g.drop({ olderThan: 0 });
  const { stdout } = await g.coppice("doctor", "--fix");
  expect(stdout).toContain("1 torn line");
  expect(stdout).not.toContain("All is well");
  const [{ state, remedy }] = await damageFound(g);
  expect([state, read(join(g.state, "saved", id, "files/.env"))]).toEqual(["manual", "mine"]);
  expect(g.sh(remedy.split(": ").at(-1))).toContain(".env");
});

test.each(Object.keys(DAMAGE))("a checkout held by an intent that is %s is kept, and put back", async (how) => {
  const g = new Grove();
  const path = g.worked("a");
  g.squash("a");
  g.worktree("other");
  g.sh("echo staged > new; git add new; mkdir scratch; echo one > scratch/one; echo two > scratch/two", path);
  // As a removal leaves it when it is killed while it saves the files.
  g.sh(
    `mkdir -p saved/k1/files/scratch; mv ${path} saved/k1/checkout; mv saved/k1/checkout/scratch/one saved/k1/files/scratch`,
    join(write(join(g.state, "pending/k1.json"), DAMAGE[how]), "../.."),
  );

  expect(await g.fates()).toEqual({ a: "unreadable", other: "removed" });
  await expect(g.start("a")).rejects.toThrow("k1.json is damaged");
  expect((await g.start("b")).action).toBe("created");
  expect((await g.log()).store.bytes).toBeGreaterThan(read(join(g.root, "lines.txt")).length);
  expect(await damageFound(g)).toMatchObject(naming("k1.json", "fixable"));
  expect((await doctor({ ...g.options, fix: true })).healthy).toBe(true);
  expect([statusOf(path), g.sh("cat scratch/*", path)]).toEqual(["A  new", "one\ntwo\n"]);
  expect((await doctor(g.options)).problems).toEqual([]);
});

test("a damaged intent is renamed away only if no saved file depends on it", async () => {
  const g = new Grove();
  const [bare, withFiles] = ["k1", "k2"].map((id) => write(join(g.state, "pending", `${id}.json`), "{"));
  const draft = write(join(g.state, "saved/k2/files/draft.txt"), "draft");
  await g.sweep();
  expect(await damageFound(g, { fix: true })).toMatchObject([...naming(bare, "fixed"), ...naming(withFiles, "manual")]);
  expect([there(bare), read(`${bare}.damaged`), read(withFiles), read(draft)]).toEqual([false, "{", "{", "draft"]);
  expect((await g.log()).store.bytes).toBe(5);
});

test.each(Object.keys(DAMAGE))("a worktree whose record is %s is kept, and doctor writes it again", async (how) => {
  const g = new Grove();
  g.worked("a");
  const file = write(join(g.root, ".git/worktrees/a/coppice.json"), DAMAGE[how]);
  const { reason, hint } = (await g.sweep()).worktrees[1];
  expect(reason).toBe("unreadable");
  expect(await damageFound(g)).toMatchObject(naming(file, "fixable"));
  expect((await g.coppice("doctor")).stdout).not.toContain("All is well");
  g.sh(hint);
  expect([await damageFound(g), await g.fates()]).toEqual([[], { a: "kept" }]);
});

test.each([
  ["--merge", "a branch"],
  ["--merge", "no branch"],
  ["--discard --confirm a", "a branch"],
  ["--discard --confirm a", "no branch"],
])("finish %s is not stuck on a damaged record, on %s", async (flags, on) => {
  const g = new Grove();
  const path = g.worked("a");
  if (on === "no branch") gitIn(path, "switch", "-q", "--detach");
  write(join(g.root, ".git/worktrees/a/coppice.json"), "");
  g.sh(`coppice finish a ${flags}`);
  expect([fs.existsSync(path), there(join(g.root, "a.txt"))]).toEqual([false, flags === "--merge"]);
});

test("doctor names the damaged files of every feature, and deletes only those that an install replaces", async () => {
  const g = new Grove();
  await g.start("a");
  write(join(g.dir, "tasks.yaml"), "[{ id: t, title: T, run: touch t }]");
  const { id } = (await g.coppice("run", join(g.dir, "tasks.yaml"), "--json")).json();
  const installs = write(join(g.root, ".git/worktrees/a/coppice-deps.json"), "");
  const others = [`runs/${id}/plan.json`, `runs/${id}/workers.json`].map((file) => write(join(g.state, file), ""));
  const found = await damageFound(g, { fix: true });
  expect(found).toMatchObject([...naming(installs, "fixed"), ...others.flatMap((file) => naming(file, "manual"))]);
  expect([installs, ...others].map(there)).toEqual([false, true, true]);
});
