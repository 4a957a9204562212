import { join } from "node:path";
import { expect, test } from "vitest";
import { gitIn, read, Sandbox, write } from "../support/sandbox.js";

const start = async (box, ...args) => (await box.coppice("start", ...args, "--json")).json().path;

function commitLine(checkout, number, text) {
  const lines = read(join(checkout, "lines.txt")).split("\n");
  write(join(checkout, "lines.txt"), lines.with(number - 1, text).join("\n"));
  gitIn(checkout, "commit", "-qam", `Line ${number}: ${text}`);
}

async function listed(box) {
  const result = await box.coppice("list", "--json");
  expect(result.stderr).toBe("");
  const { worktrees, branches } = result.json();
  return Object.fromEntries([...worktrees, ...branches].map((row) => [row.branch, row]));
}

const changedLines = async (box, name) => (await box.coppice("diff", name)).stdout.match(/^[+-](?![+-]).*/gm) ?? [];

test("shows coppice's own unlanded branches that have no worktree, and diff reads them", async () => {
  const box = new Sandbox();
  box.git("tag", "v1");
  for (const args of [["swept"], ["from-tag", "v1"], ["squashed"]])
    box.commit(args[0], "work\n", await start(box, ...args));
  await start(box, "empty");
  box.worked("by-hand");
  await box.coppice("sweep", "--min-age", "0", "--keep-branches");
  box.squash("squashed");
  const tasks = write(join(box.dir, "tasks.yaml"), "tasks:\n  - {id: one, title: One, run: echo 1 >one}\n");
  await box.coppice("run", tasks, "--skip-merge");

  const { branches } = (await box.coppice("list", "--json")).json();
  expect(branches.map(({ branch }) => branch)).toEqual([expect.stringMatching(/^coppice\/.*one/), "from-tag", "swept"]);
  expect(branches[2]).toMatchObject({ base: "main", ahead: 1, behind: 1, diff: { added: 1 }, pullRequest: null });
  expect((await box.coppice("list")).stdout).toMatch(/swept +no worktree +↑1 ↓1[\s\S]*Next: coppice finish swept/);
  expect(await changedLines(box, "swept")).toEqual(["+work"]);
  const seen = await box.coppice("diff", "swept", "--since-seen", "--mark-seen", "--json");
  expect(seen.json()).toMatchObject({ path: null, branch: "swept", added: 1 });
  expect(seen.stderr).toMatch(/swept has none[\s\S]*--mark-seen has no effect/);
});

test("leaves out a live run's branches, and sends a stopped run's back to it", async () => {
  const box = new Sandbox();
  const look = `coppice -C ${box.root} list --json >$T/during; echo mine >${box.root}/one; echo 2 >two`;
  const tasks = `tasks:\n  - {id: one, title: One, run: echo 1 >one}\n  - {id: two, title: Two, depends_on: [one], run: "${look}"}\n`;
  await box.coppice("run", write(join(box.dir, "tasks.yaml"), tasks));
  expect(JSON.parse(read(join(box.dir, "during"))).branches).toEqual([]);
  expect((await box.coppice("list", "--json")).json().branches).toMatchObject([
    { branch: expect.stringMatching(/^coppice\/run-/), ahead: 2, hint: expect.stringMatching(/^coppice run --resume/) },
  ]);
});

test("draws a stack as a tree, and names a parent that is gone or a cycle", async () => {
  const box = new Sandbox();
  for (const args of [["low"], ["mid", "low"], ["a-top", "mid"], ["side", "low"]])
    box.commit(args[0], "work\n", await start(box, ...args));
  await box.coppice("remove", "low");
  const names = async () => (await box.coppice("list")).stdout.match(/^[ ▸] [│├└ ]*[a-z][\w-]+/gm);
  expect(await names()).toEqual(["▸ main", "  low", "  ├ mid", "  │ └ a-top", "  └ side"]);
  expect(await listed(box)).toMatchObject({ low: { parent: null }, "a-top": { parent: "mid", base: "mid", ahead: 1 } });

  box.git("branch", "-D", "low");
  box.git("config", "branch.mid.coppicebase", "a-top");
  expect(await names()).toEqual(["▸ main", "  a-top", "  mid", "  side"]);
  expect((await box.coppice("list")).stdout).toMatch(
    /parents of mid form a cycle[\s\S]*side is stacked on low, which is gone/,
  );
  expect(await changedLines(box, "side")).toEqual(["+work"]);
});

test("counts only a child's own work, after its parent was amended and after it was squashed", async () => {
  const box = new Sandbox();
  const parent = await start(box, "parent");
  commitLine(parent, 2, "first try");
  commitLine(await start(box, "child", "parent"), 10, "child");
  commitLine(await start(box, "grandchild", "child"), 10, "grandchild");
  gitIn(parent, "push", "-q", "origin", "parent");
  gitIn(parent, "reset", "-q", "--hard", "HEAD~");
  commitLine(parent, 2, "second try");
  const own = { ahead: 1, diff: { files: 1, added: 1, deleted: 1 }, conflictsWith: [] };
  expect(await listed(box)).toMatchObject({ parent: own, child: { ...own, behind: 1 }, grandchild: own });
  expect(await changedLines(box, "child")).toEqual(["-10", "+child"]);

  box.squash("parent");
  commitLine(await start(box, "later"), 2, "later");
  const objects = box.git("count-objects");
  expect(await listed(box)).toMatchObject({
    child: { ...own, parent: null, base: "main" },
    grandchild: own,
    later: own,
  });
  expect(await changedLines(box, "child")).toEqual(["-10", "+child"]);
  expect(box.git("count-objects")).toBe(objects);

  commitLine(box.root, 10, "main");
  expect(await listed(box)).toMatchObject({ child: { conflictsWith: ["main"] }, grandchild: { conflictsWith: [] } });
});

test("sets a child against other branches only for what it changed itself", async () => {
  const box = new Sandbox();
  commitLine(await start(box, "parent"), 2, "parent");
  commitLine(await start(box, "child", "parent"), 10, "child");
  commitLine(await start(box, "against-parent"), 2, "other");
  commitLine(await start(box, "against-child"), 10, "other");
  expect(await listed(box)).toMatchObject({
    parent: { conflictsWith: ["against-parent"] },
    child: { conflictsWith: ["against-child"] },
    "against-parent": { conflictsWith: ["parent"] },
  });
});

test("a branch that goes on after its own squash does not conflict with itself", async () => {
  const box = new Sandbox();
  const path = await start(box, "long");
  commitLine(path, 2, "one");
  box.squash("long");
  commitLine(path, 15, "also");
  box.git("cherry-pick", "long");
  write(join(path, "lines.txt"), read(join(path, "lines.txt")).replace("one", "two"));
  const objects = box.git("count-objects");
  expect((await listed(box)).long).toMatchObject({ ahead: 0, diff: null, conflictsWith: [] });
  expect(await changedLines(box, "long")).toEqual(["-one", "+two"]);
  expect(box.git("count-objects")).toBe(objects);
  gitIn(path, "commit", "-qam", "Go on");
  expect((await listed(box)).long).toMatchObject({ ahead: 1, diff: { added: 1 }, conflictsWith: [] });
  expect((await box.coppice("diff", "long", "--stat")).all).toMatch(/What has landed on main is left out/);
});
