// Other platforms, as far as Linux can play them: coppice is told that it runs there.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { copyInto, copyTree } from "../../src/base/copy.js";
import { start, sweepEverywhere } from "../../src/index.js";
import { Grove, there } from "../support/library.js";
import { eventually, read, script, tempDir, write } from "../support/sandbox.js";

function pretend(platform: string): void {
  const real = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: real }));
}

const preloading = (g, code) => ({ env: { NODE_OPTIONS: `--require ${write(join(g.dir, "preload.cjs"), code)}` } });

test.each([
  ['Object.defineProperty(process, "platform", { value: "freebsd" })', "(freebsd, "],
  ['Object.defineProperty(process, "arch", { value: "riscv64" })', ", riscv64)"],
  [
    'process.dlopen = () => { throw Object.assign(new Error("no symbol"), { code: "ERR_DLOPEN_FAILED" }) }',
    "no symbol",
  ],
])("the command says that the platform is not supported, and makes nothing: %s", async (code, named) => {
  const g = new Grove();
  const before = g.snapshot();
  const { error } = (await g.spawn(["start", "a", "--json"], preloading(g, code)).done).json();
  expect(error).toMatchObject({ code: "missing-program", message: expect.stringContaining("is not supported") });
  expect([error.message, g.snapshot()]).toEqual([expect.stringContaining(named), before]);
});

test("the library says so too, and sends Windows to WSL", async () => {
  const { root } = new Grove();
  pretend("win32");
  const refusal = { name: "CoppiceError", hint: expect.stringContaining("wsl --install") };
  await expect(start({ cwd: root, branch: "a" })).rejects.toMatchObject(refusal);
  await expect(sweepEverywhere({ cwd: root })).rejects.toMatchObject(refusal);
});

test("a Node that is too old is named", async () => {
  const g = new Grove();
  const old = 'Object.defineProperty(process.versions, "node", { value: "20.11.1" })';
  expect(await g.spawn(["list"], preloading(g, old)).done).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Node 20.12 or later, and found 20.11.1"),
  });
});

test("on macOS, trees are copied in full where they cannot be cloned", async () => {
  const cwd = tempDir();
  write(join(cwd, "from/deep/key"), "secret", 0o600);
  fs.symlinkSync("deep/key", join(cwd, "from/link"));
  fs.mkdirSync(join(cwd, "into"));
  pretend("darwin");
  await copyTree(join(cwd, "from"), join(cwd, "to"), {});
  await copyInto(["from"], join(cwd, "into"), { cwd, context: {} });
  for (const copy of ["to", "into/from"].map((name) => resolve(cwd, name))) {
    expect([fs.readlinkSync(join(copy, "link")), read(join(copy, "link"))]).toEqual(["deep/key", "secret"]);
    expect(fs.statSync(join(copy, "deep/key")).mode & 0o777).toBe(0o600);
  }
});

test("the trash empties under a find that will not delete its starting point, as on older macOS", async () => {
  const g = new Grove();
  const real = spawnSync("sh", ["-c", "command -v find"], { encoding: "utf8" }).stdout.trim();
  const keepStart = `case "$*" in *-delete) start=$1; shift; ${real} "$start" -mindepth 1 "$@"; exit 0;; esac`;
  script(join(g.dir, "bin/find"), `${keepStart}\nexec ${real} "$@"`);
  const path = g.worktree("a");
  expect([(await g.coppice("remove", "a")).code, there(path)]).toEqual([0, false]);
  await eventually(() => fs.readdirSync(join(g.state, "trash")).length === 0);
});
