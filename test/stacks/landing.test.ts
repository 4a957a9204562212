import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gitIn, write } from "../support/sandbox.js";
import { StackBox } from "../support/stacks.js";

describe("when a parent lands", () => {
  test("its branch goes, and each child lands on the base with only its own commits", async () => {
    const box = new StackBox();
    await box.stack();
    box.commit("more.txt", "more\n", await box.start("grandchild", "child"));
    expect((await box.ok("finish", "parent", "--merge")).stderr).toContain("child now lands on main");
    expect(box.branches()).not.toContain("parent");
    expect((await box.ok("exec", "child", "--", "printenv", "COPPICE_BASE")).stdout).toBe("main\n");
    expect((await box.ok("finish", "child", "--merge", "--json")).json().base).toBe("main");
    await box.ok("finish", "grandchild", "--merge");
    expect(box.git("log", "-2", "--format=%B", "main").split(/\n+/).filter(Boolean)).toEqual([
      "Write more.txt",
      "Write api.txt",
    ]);
    expect(box.git("show", "main:api.txt")).toBe("three");
    expect(box.branches()).toEqual(["main"]);
  });

  test.each(["left", "swept", "deleted by hand"])("by a squash on the remote, and is %s", async (fate) => {
    const box = new StackBox();
    const { parent } = await box.stack();
    box.squashOnRemote("parent");
    if (fate === "swept") {
      box.git("fetch", "-q");
      await box.ok("sweep");
      expect(box.branches()).toEqual(["child", "main"]);
    } else if (fate !== "left") {
      box.git("worktree", "remove", parent);
      box.git("branch", "-D", "parent");
    }
    await box.ok("finish", "child", "--merge");
    expect(box.git("show", "main:api.txt")).toBe("three");
  });

  test("after an amend, the child does not bring the old version back", async () => {
    const box = new StackBox();
    const parent = await box.start("parent");
    box.commit("mistake.txt", "oops\n", parent);
    box.commit("child.txt", "child\n", await box.start("child", "parent"));
    gitIn(parent, "mv", "mistake.txt", "right.txt");
    gitIn(parent, "commit", "-q", "--amend", "--no-edit");
    await box.ok("finish", "parent", "--merge");
    await box.ok("finish", "child", "--merge");
    expect(box.files("main")).toEqual([".gitignore", "child.txt", "lines.txt", "right.txt"]);
  });

  test("on its own parent, the child takes that one", async () => {
    const box = new StackBox();
    await box.stack();
    box.commit("api.txt", "four\n", await box.start("grandchild", "child"));
    const { stderr } = await box.ok("finish", "child", "--merge");
    expect(stderr).toContain("child is stacked on parent, so its work goes there. It reaches main when parent lands.");
    expect((await box.ok("finish", "grandchild", "--merge", "--json")).json().base).toBe("parent");
    await box.ok("finish", "parent", "--merge");
    expect(box.git("show", "main:api.txt")).toBe("four");
  });

  test("a child with only the settings of release 0.1 follows it too", async () => {
    const box = new StackBox();
    await box.stack();
    for (const key of ["coppicefork", "coppicestackbase"]) box.git("config", "--unset", `branch.child.${key}`);
    await box.ok("finish", "parent", "--merge");
    await box.ok("finish", "child", "--merge");
    expect(box.git("show", "main:api.txt")).toBe("three");
    expect(box.branches()).toEqual(["main"]);
  });
});

test.each([
  ["made by hand", (box) => box.worked("base")],
  ["without unlanded work", (box) => box.start("base")],
  [
    "protected",
    async (box) => {
      box.configure('protect = ["base"]');
      box.commit("base.txt", "base\n", await box.start("base"));
    },
  ],
])("a branch that is %s is a base, and stays when it lands", async (_, make) => {
  const box = new StackBox();
  await make(box);
  box.commit("a.txt", "a\n", await box.start("a", "base"));
  await box.ok("finish", "base", "--merge");
  expect((await box.ok("finish", "a", "--merge", "--json")).json().base).toBe("base");
  expect(box.files("main")).not.toContain("a.txt");
});

test("a renamed parent is still the parent", async () => {
  const box = new StackBox();
  await box.stack();
  box.git("branch", "-m", "parent", "better-name");
  await box.ok("finish", "better-name", "--merge");
  await box.ok("finish", "child", "--merge");
  expect(box.git("show", "main:api.txt")).toBe("three");
});

test("discarding a parent names its child, which lands nowhere until it is moved or the parent is back", async () => {
  const box = new StackBox();
  box.commit("parent.txt", "parent\n", await box.start("parent"));
  box.commit("child.txt", "child\n", await box.start("child", "parent"));
  const discarded = await box.ok("finish", "parent", "--discard", "--confirm", "parent");
  expect(discarded.stderr).toMatch(/child is stacked on parent.*\n.*coppice sync child --onto main/);
  const before = box.snapshot();
  for (const command of [
    ["finish", "child", "--merge"],
    ["sync", "child"],
  ]) {
    const { code, all } = await box.coppice(...command);
    expect([code, box.snapshot()]).toEqual([1, before]);
    expect(all).toContain("parent, which is gone");
  }
  await box.ok("sync", "child", "--onto", "main");
  await box.ok("finish", "child", "--merge");
  expect(box.files("main")).toEqual([".gitignore", "child.txt", "lines.txt"]);
});

test("a cycle cannot be made, and one made by hand is named and changes nothing", async () => {
  const box = new StackBox();
  await box.stack();
  const before = box.snapshot();
  expect((await box.coppice("sync", "parent", "--onto", "child")).all).toContain("which is stacked on it");
  expect((await box.coppice("start", "parent", "child", "--reset")).all).toContain("cannot be stacked on it");
  box.git("config", "branch.parent.coppicebase", "child");
  for (const command of [
    ["finish", "child", "--merge"],
    ["sync", "--all"],
  ]) {
    const { code, all } = await box.coppice(...command);
    expect([code, box.snapshot()]).toEqual([1, before]);
    expect(all).toContain("form a cycle: child on parent on child");
  }
  await box.ok("sync", "parent", "--onto", "main");
  expect([box.count("main..parent"), box.count("parent..child")]).toEqual([2, 1]);
  await box.ok("sync", "--all");
});

describe("work that goes on after its own squash", () => {
  async function squashed() {
    const box = new StackBox();
    const path = await box.start("a");
    write(join(path, "extra.txt"), "extra\n");
    gitIn(path, "add", "extra.txt");
    box.commit("api.txt", "one\n", path);
    box.squash("a");
    return { box, path };
  }

  test("does not conflict with itself", async () => {
    const { box, path } = await squashed();
    box.commit("api.txt", "two\n", path);
    await box.ok("finish", "a", "--merge");
    expect(box.git("show", "main:api.txt")).toBe("two");
  });

  test("is kept and landed even if it only takes back a part", async () => {
    const { box, path } = await squashed();
    gitIn(path, "rm", "-q", "extra.txt");
    gitIn(path, "commit", "-qm", "Drop the extra");
    await box.ok("sweep", "--min-age", "0");
    await box.ok("start", "a");
    await box.ok("finish", "a", "--merge");
    expect(box.files("main")).not.toContain("extra.txt");
  });
});

test.each([
  ["HEAD~1", ["finish", "child", "--merge"]],
  ["main", ["finish", "child", "--merge"]],
  ["main", ["sync", "child"]],
])("what a parent lost by a reset to %s is named by %j", async (to, command) => {
  const box = new StackBox();
  const parent = await box.start("parent");
  box.commit("first.txt", "first\n", parent);
  const lost = box.commit("lost.txt", "lost\n", parent);
  box.commit("child.txt", "child\n", await box.start("child", "parent"));
  gitIn(parent, "reset", "-q", "--hard", to);
  const { stderr } = await box.ok(...command);
  expect(box.git("log", /See them: git log (\S+)/.exec(stderr)[1])).toContain(lost);
});
