// Checks that a pass of .ci/other-versions or .ci/without-proc tests what it means to.
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Grove, occupy } from "../support/library.js";
import { gitIn, REFTABLE, Sandbox, write } from "../support/sandbox.js";

const node = process.env.COPPICE_TEST_NODE;

test.runIf(node)("the built command runs on the Node that COPPICE_TEST_NODE names", async () => {
  const box = new Sandbox();
  const env = { NODE_OPTIONS: `--require ${write(join(box.dir, "which.cjs"), "console.log(process.execPath)")}` };
  const direct = (await box.spawn(["--version"], { env }).done).stdout;
  const fromPath = execFileSync("coppice", ["--version"], { env: { ...box.env, ...env }, encoding: "utf8" });
  for (const output of [direct, fromPath]) expect(output.split("\n")[0]).toBe(realpathSync(node));
});

test.runIf(REFTABLE)("the tests' repositories store their refs as reftables", () => {
  const box = new Sandbox();
  for (const repository of [box.root, box.origin])
    expect(gitIn(repository, "rev-parse", "--show-ref-format")).toBe("reftable");
});

test.runIf(process.env.COPPICE_TEST_WITHOUT_PROC)("the command and the library ask lsof and ps", async () => {
  const g = new Grove();
  occupy(g.worktree("a"));
  await g.sweep();
  expect(g.events.map(({ command }) => command?.[0])).toEqual(expect.arrayContaining(["lsof", "ps"]));
  expect((await g.coppice("list", "-v")).stderr).toContain("lsof");
});
