// `finish` of a branch that has no worktree.
import { expect, test } from "vitest";
import { gitIn, Sandbox } from "../support/sandbox.js";

async function swept(name = "a") {
  const box = new Sandbox();
  box.worked(name);
  await box.coppice("remove", name);
  const finish = async (...flags) => (await box.coppice("finish", name, ...flags, "--json")).json();
  return { box, finish, tip: box.git("rev-parse", name) };
}

test("a merge is verified, deletes the branch, and can be repeated", async () => {
  const { box, finish, tip } = await swept();
  expect((await finish("--merge", "--verify", "test ! -e a.txt")).error.code).toBe("verify-failed");
  const merged = await finish("--merge", "--verify", "test -e a.txt");
  expect(merged).toMatchObject({ commit: box.git("rev-parse", "main"), branchOutcome: { action: "deleted" } });
  expect([box.branches(), box.worktreeCount(), box.holds(tip)]).toEqual([["main"], 1, true]);
  expect(await finish("--merge", "--push")).toMatchObject({ commit: null, pushed: true });
  expect(gitIn(box.origin, "show", "main:a.txt")).toBe("work on a");
});

test("a commit that the branch gets during verify is not deleted with it", async () => {
  const { box, finish } = await swept();
  const late = box.git("commit-tree", "-p", "a", "-m", "Late", "main^{tree}");
  const result = await finish("--merge", "--verify", `git update-ref refs/heads/a ${late}`);
  expect(result).toMatchObject({ commit: box.git("rev-parse", "main"), error: { code: "preserved" } });
  expect(box.git("rev-parse", "a")).toBe(late);
});

test("it can be completed, kept, published and discarded, and the discard undone", async () => {
  const { box, finish, tip } = await swept();
  expect((await box.coppice("__complete", "--", "finish", "")).stdout).toMatch(/^a\b/m);
  await finish("--keep");
  expect(box.git("config", "branch.a.coppicebase")).toBe("main");
  expect(await finish("--pr")).toMatchObject({ pushed: true });
  expect((await finish("--discard")).error.code).toBe("confirmation-needed");
  const discard = () => finish("--discard", "--confirm", "a", "--confirm-remote", "a");
  expect(await discard()).toMatchObject({ remoteDeleted: true, branchOutcome: { action: "deleted" } });
  expect([(await discard()).error, box.branches()]).toEqual([undefined, ["main"]]);
  await box.coppice("restore");
  expect([box.git("rev-parse", "a"), gitIn(box.origin, "rev-parse", "a"), box.worktreeCount()]).toEqual([tip, tip, 1]);
});

test("a long-lived branch lands, and is never deleted", async () => {
  const { box, finish, tip } = await swept("develop");
  box.git("push", "-q", "origin", "develop");
  expect((await finish("--discard", "--confirm", "develop", "--confirm-remote", "develop")).error.code).toBe(
    "preserved",
  );
  expect((await finish("--merge")).error).toBeUndefined();
  expect([box.git("rev-parse", "develop"), gitIn(box.origin, "rev-parse", "develop")]).toEqual([tip, tip]);
  expect(box.git("show", "main:develop.txt")).toBe("work on develop");
});
