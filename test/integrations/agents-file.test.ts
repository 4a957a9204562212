import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentRule, writeAgentRule } from "../../src/index.js";
import { read, Sandbox, write } from "../support/sandbox.js";

const block = `<!-- coppice:begin -->\n${agentRule}<!-- coppice:end -->`;

test("makes AGENTS.md in the main checkout, once", async () => {
  const box = new Sandbox();
  const path = join(box.root, "AGENTS.md");
  expect(await writeAgentRule({ cwd: box.worktree("a") })).toEqual({ path, action: "created" });
  expect(await writeAgentRule({ cwd: box.root })).toEqual({ path, action: "unchanged" });
  expect(read(path)).toBe(`${block}\n`);
});

test("keeps the file's bytes and line endings, and writes through a link", async () => {
  const box = new Sandbox();
  const before = Buffer.from("\xef\xbb\xbf# Notes\r\n\r\nCaf\xe9", "latin1");
  const target = write(join(box.root, "CLAUDE.md"), before);
  symlinkSync("CLAUDE.md", join(box.root, "AGENTS.md"));
  expect((await writeAgentRule({ cwd: box.root })).action).toBe("added");
  expect((await writeAgentRule({ cwd: box.root })).action).toBe("unchanged");
  expect(readFileSync(target)).toEqual(Buffer.concat([before, Buffer.from(`\n\n${block}\n`.replaceAll("\n", "\r\n"))]));
  expect(lstatSync(join(box.root, "AGENTS.md")).isSymbolicLink()).toBe(true);
});

test("replaces an older rule in place", async () => {
  const box = new Sandbox();
  const path = write(join(box.root, "AGENTS.md"), "Above\n<!-- coppice:begin -->\nOld\n<!-- coppice:end -->\nBelow\n");
  expect((await writeAgentRule({ cwd: box.root })).action).toBe("updated");
  expect(read(path)).toBe(`Above\n${block}\nBelow\n`);
});

test("refuses to guess where an unclosed block ends", async () => {
  const box = new Sandbox();
  const path = write(join(box.root, "AGENTS.md"), "<!-- coppice:begin -->\nMine\n");
  await expect(writeAgentRule({ cwd: box.root })).rejects.toThrow(/exactly one/);
  expect(read(path)).toBe("<!-- coppice:begin -->\nMine\n");
});
