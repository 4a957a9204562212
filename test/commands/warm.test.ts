import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { warm } from "../../src/commands/warm.js";
import { quick, SetupSandbox } from "../setup/support.js";
import { eventually, read } from "../support/sandbox.js";

const COUNT = 'echo >>"$T/installs"';
const installs = (box) => read(join(box.dir, "installs")).length;
const warmIn = (box, count) => warm({ cwd: box.root, count, onEvent: (event) => box.events.push(event) });

test("warm installs once, tops up when repeated, and leaves no worktree", async () => {
  const box = quick(COUNT);
  expect((await warmIn(box, 2)).made).toBe(2);
  expect((await warmIn(box, 2)).made).toBe(0);
  expect(await warmIn(box, 3)).toMatchObject({ made: 1, spares: { length: 3 } });
  expect(box.worktreeCount()).toBe(1);

  const started = await Promise.all(["a", "b", "c"].map((name) => box.coppice("start", name, "--json")));
  expect(started.map((result) => result.json().setup.warm)).toEqual(["spare", "spare", "spare"]);
  await box.coppice("remove", "a");
  expect([(await box.spares()).length, installs(box)]).toEqual([1, 1]);
});

test("warm says why it makes fewer than asked", async () => {
  const empty = new SetupSandbox();
  expect((await warmIn(empty, 2)).made).toBe(0);
  expect(empty.warnings()[0].message).toContain("no dependencies");

  const capped = quick();
  capped.add({ ".coppice.toml": '[warm]\nmax_size = "1"\n' });
  expect((await warmIn(capped, 2)).made).toBe(0);
  expect(capped.warnings()[0].hint).toContain("max_size");
  await expect(warmIn(capped, 1000)).rejects.toMatchObject({ code: "usage" });

  const broken = quick("exit 1");
  await expect(warmIn(broken, 1)).rejects.toMatchObject({ code: "setup-failed" });
  expect(broken.worktreeCount()).toBe(1);
});

test("a start killed while it installs holds up no other, and is completed", async () => {
  const box = quick('if mkdir "$T/began"; then touch node_modules/half; sleep 60; fi');
  const killed = box.spawn(["start", "a"]);
  await eventually(() => fs.existsSync(join(box.dir, "began")));
  const waiting = box.spawn(["start", "b", "--json"]);
  await eventually(() => waiting.output.stderr.includes("Waiting"));
  killed.child.kill("SIGKILL");
  expect((await waiting.done).json().setup).toMatchObject({ status: "ok", warm: null });

  const { path, setup } = (await box.coppice("start", "a", "--json")).json();
  expect(setup).toMatchObject({ status: "ok", warm: "clone" });
  expect(fs.readdirSync(join(path, "node_modules")).sort()).toEqual([".tmp", "dep"]);
});

test("the hint for too many spares keeps the base, and works when pasted", async () => {
  const box = quick();
  box.add({ ".coppice.toml": '[warm]\nmax_size = "1"\n' });
  box.git("branch", "it's-next");
  const { hint } = (await box.coppice("warm", "33", "--base", "it's-next", "--json")).json().error;
  expect(hint).toMatch(/^coppice warm 32 --base .*next/);
  const pasted = spawnSync("sh", ["-c", hint], { cwd: box.root, env: box.env, encoding: "utf8" });
  expect(pasted).toMatchObject({ status: 0, stderr: expect.stringContaining("Not all the spares fit") });

  const [, edit] = /max_size under \[warm\]: (.*)/.exec(pasted.stderr);
  expect(box.sh(`EDITOR=cat; ${edit}`, box.dir)).toContain('max_size = "1"');
});
