import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, gitIn, installed, read, Sandbox, script, write } from "../../support/sandbox.js";
import { openTerminal } from "../../support/terminal.js";

test("in a pipe, git apply makes the same files from it, whatever the user's settings", async () => {
  const box = new Sandbox();
  const path = box.worked("a");
  for (const setting of ["diff.noprefix=true", "color.ui=always", "diff.external=false"])
    box.git("config", ...setting.split("="));
  write(join(path, "latin1.txt"), Buffer.from("caf\xe9\r\n", "latin1"));
  write(join(path, "binary"), Buffer.from([0, 255, 1]));
  write(join(path, "large"), "line\n".repeat(300_000));
  write(join(path, 'odd "é\n'), "#!/bin/sh", 0o755);
  fs.symlinkSync("a.txt", join(path, "link"));
  fs.renameSync(join(path, "lines.txt"), join(path, "moved.txt"));

  const patch = execFileSync(process.execPath, [BIN, "diff"], { cwd: path, env: box.env, maxBuffer: 2 ** 24 });

  execFileSync("git", ["apply", "--index", "--whitespace=nowarn"], { cwd: box.root, input: patch });
  gitIn(path, "add", "-A");
  expect(box.git("write-tree")).toBe(gitIn(path, "write-tree"));
});

test("a script's look counts only with --mark-seen", async () => {
  const box = new Sandbox();
  const path = box.worked("a");
  await box.coppice("diff", "a");
  expect((await box.coppice("diff", "a", "--since-seen", "--mark-seen")).stderr).toContain("You have not looked yet");
  write(join(path, "new.txt"), "one\ntwo\n");

  const { stdout } = await box.coppice("diff", "a", "--since-seen", "--stat");

  expect(stdout).toMatch(/^FILE.*\nnew\.txt +added +\+2 +uncommitted\n\n1 file, \+2 -0\n$/);
  expect((await box.coppice("diff", "a", "--json")).json()).toMatchObject({ since: "base", added: 3 });
});

test.runIf(installed("tmux"))("on a terminal, git's pager gets colours but no codes from a file", async () => {
  const box = new Sandbox();
  write(join(box.worked("a"), "evil\x1b[2J.txt"), "\t\x1b]0;title\x07\u009b\u202e\rhidden\n");
  box.git("config", "pager.diff", "own-pager");
  script(join(box.dir, "bin/own-pager"), 'cat >"$T/paged"');
  const terminal = await openTerminal(box);

  await terminal.run("env -u GIT_PAGER -u NO_COLOR coppice diff a");

  const paged = read(join(box.dir, "paged"));
  expect(paged).toContain("\x1b[32m+work on a\x1b[39m");
  const uncoloured = paged.replaceAll("\x1b[", "«").replace(/«\d+m/g, "");
  expect(uncoloured).toContain("+\t<U+001B>]0;title<U+0007><U+009B><U+202E><U+000D>hidden\n");
  expect(uncoloured).not.toMatch(/«|[^\P{Cc}\n\t]/u);
  expect((await terminal.run("coppice diff a --since-seen")).screen).toContain("No changes since you looked");
});
