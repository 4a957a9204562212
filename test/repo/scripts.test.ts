import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectScripts } from "../../src/repo/config/scripts.js";
import { tempDir, write } from "../support/sandbox.js";

const CURSOR = ".cursor/worktrees.json";

function scriptsOf(files, config = {}) {
  const home = join(tempDir(), "it's here");
  for (const [name, content] of Object.entries(files)) write(join(home, name), content);
  return projectScripts(home, config);
}

const outputOf = ({ command }) => spawnSync("sh", ["-c", command], { cwd: tempDir(), encoding: "utf8" }).stdout;

test("coppice's own scripts win, and an empty one means none", () => {
  const files = { "conductor.json": "{broken" };
  expect(scriptsOf(files, { setup: "make", teardown: "" })).toEqual({ setup: { command: "make", source: "config" } });
});

test("Cursor's commands run in order, in one shell, until one fails", () => {
  const commands = ["A=1 # set it", "echo $A; echo 2", "false", "true || true", "echo 3"];
  const text = JSON.stringify({ "setup-worktree": ["echo windows"], "setup-worktree-unix": commands }, null, 2);
  const { setup } = scriptsOf({ [CURSOR]: `\ufeff${text.replaceAll("\n", "\r\n")}` });
  expect([setup.source, outputOf(setup)]).toEqual([CURSOR, "1\n2\n"]);
});

test("Cursor's script is found beside its file", () => {
  const { setup } = scriptsOf({ [CURSOR]: '{"setup-worktree": "set up.sh"}', ".cursor/set up.sh": "echo ran\n" });
  expect(outputOf(setup)).toBe("ran\n");
});

test("Conductor's newer file wins, and its scripts may be written for bash", () => {
  const { setup, teardown } = scriptsOf({
    ".conductor/settings.toml":
      '\ufeff[scripts]\r\nsetup = """\r\necho A=1 >vars\r\nsource ./vars\r\necho $A\r\n"""\r\n',
    "conductor.json": '{"scripts": {"setup": "echo old", "archive": "echo down"}}',
  });
  expect([outputOf(setup), outputOf(teardown)]).toEqual(["1\n", "down\n"]);
});

test.each([
  [CURSOR, "{"],
  [CURSOR, "[]"],
  [CURSOR, '{"setup-worktree": [1]}'],
  ["conductor.json", '{"scripts": "make"}'],
  ["conductor.json", '{"scripts": {"archive": 1}}'],
  [".conductor/settings.toml", "[scripts"],
])("a broken %s is named: %s", (name, content) => {
  const error = { code: "bad-config", message: expect.stringContaining(name) };
  expect(() => scriptsOf({ [name]: content })).toThrow(expect.objectContaining(error));
});
