import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { warm } from "../../src/lifecycle/warm.js";
import { eventually, read } from "../support/sandbox.js";
import { quick, Workshop } from "../setup/support.js";

const COUNT = 'echo >>"$T/installs"';
const installs = (shop) => read(join(shop.dir, "installs")).length;
const warmIn = (shop, count) => warm({ cwd: shop.root, count, onEvent: (event) => shop.events.push(event) });

test("warm installs once, tops up when repeated, and leaves no worktree", async () => {
  const shop = quick(COUNT);
  expect((await warmIn(shop, 2)).made).toBe(2);
  expect((await warmIn(shop, 2)).made).toBe(0);
  expect(await warmIn(shop, 3)).toMatchObject({ made: 1, spares: { length: 3 } });
  expect(shop.worktreeCount()).toBe(1);

  const started = await Promise.all(["a", "b", "c"].map((name) => shop.coppice("start", name, "--json")));
  expect(started.map((result) => result.json().setup.warm)).toEqual(["spare", "spare", "spare"]);
  await shop.coppice("remove", "a");
  expect([(await shop.spares()).length, installs(shop)]).toEqual([1, 1]);
});

test("warm says why it makes fewer than asked", async () => {
  const empty = new Workshop();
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
  const shop = quick('if mkdir "$T/began"; then touch node_modules/half; sleep 60; fi');
  const killed = shop.spawn(["start", "a"]);
  await eventually(() => fs.existsSync(join(shop.dir, "began")));
  const waiting = shop.spawn(["start", "b", "--json"]);
  await eventually(() => waiting.output.stderr.includes("Waiting"));
  killed.child.kill("SIGKILL");
  expect((await waiting.done).json().setup).toMatchObject({ status: "ok", warm: null });

  const { path, setup } = (await shop.coppice("start", "a", "--json")).json();
  expect(setup).toMatchObject({ status: "ok", warm: "clone" });
  expect(fs.readdirSync(join(path, "node_modules")).sort()).toEqual([".tmp", "dep"]);
});
