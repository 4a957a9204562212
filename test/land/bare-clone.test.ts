// `git clone --bare` gives no fetch refspec, no reflogs and no checkout.
import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { RunSandbox } from "../support/runs.js";
import { gitIn } from "../support/sandbox.js";

function bareClone() {
  const box = new RunSandbox();
  gitIn(box.dir, "clone", "-q", "--bare", box.origin, "bare.git");
  const run = (tasks, ...flags) => box.tasks(tasks).coppice("-C", box.at("bare.git"), "run", box.file, ...flags);
  const paste = (command) => execSync(command, { env: box.env, stdio: "pipe" });
  return { box, run, paste };
}

test("a push is remembered, so the same commit is not pushed again once the remote has dropped it", async () => {
  const { box, run, paste } = bareClone();
  const before = box.git("rev-parse", "main");
  expect((await run({ secret: "touch secret" }, "--push")).code).toBe(0);
  gitIn(box.origin, "update-ref", "refs/heads/main", before);
  const { code, stderr } = await run({ b: "touch b" }, "--push");
  expect([code, gitIn(box.origin, "rev-parse", "main")]).toEqual([1, before]);
  paste(/push without them: (.*)/.exec(stderr)[1]);
  expect(gitIn(box.origin, "log", "--format=%s", `${before}..main`)).toBe("b");
});

test.each([
  ["to catch up", /To catch up: (.*)/],
  ["after a rejected push", /newer commits: (.*)/],
])("the hint %s works with no worktree on the base", async (_, hint) => {
  const { box, run, paste } = bareClone();
  await run({ a: "touch a" });
  const theirs = box.teammate("main", "theirs.txt", "theirs\n");
  paste(hint.exec((await run({ b: "touch b" }, "--push")).stderr)[1]);
  expect(gitIn(box.at("bare.git"), "log", "--format=%s", `${theirs}..main`)).toBe("b\na");
  expect(gitIn(box.at("bare.git"), "rev-parse", "main~2")).toBe(theirs);
});
