import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { SetupSandbox } from "../setup/support.js";
import { eventually, gitIn, read, Sandbox, script, write } from "../support/sandbox.js";

const verifyDirs = (directory) => fs.readdirSync(directory).filter((name) => name.startsWith("coppice-verify-"));

describe("where verify runs", () => {
  test("a package that only the main checkout has does not let broken work land", async () => {
    const box = new SetupSandbox().npm({}, { "check.js": 'require("dep");\n' });
    box.configure('verify = "node check.js"');
    box.sh("npm ci --offline --no-audit");
    const path = (await box.coppice("start", "a")).stdout.trim();
    box.sh("npm uninstall --offline --no-audit dep && git commit -qam 'Drop a package'", path);
    const result = await box.coppice("finish", "a", "--merge");
    expect([result.code, result.stderr]).toEqual([1, expect.stringContaining("Verify failed")]);
    expect(verifyDirs(box.dir)).toEqual([]);
  });

  test("beside the checkout, so that a relative path to a neighbour works as in a clone", async () => {
    const box = new Sandbox();
    write(join(box.dir, "neighbour/file"), "");
    box.worked("a");
    expect((await box.coppice("finish", "a", "--merge", "--verify", "test -e ../neighbour/file")).code).toBe(0);
  });

  test("elsewhere, if there are packages above the checkout", async () => {
    const box = new Sandbox();
    write(join(box.dir, "node_modules/stray/index.js"), "");
    box.worked("a");
    const result = await box.coppice(
      "finish",
      "a",
      "--merge",
      "--verify",
      `pwd >"$T/place"; node -e 'require("stray")'`,
    );
    expect(result.code).toBe(1);
    const place = read(join(box.dir, "place")).trim();
    expect([dirname(place) === box.dir, fs.existsSync(place)]).toEqual([false, false]);
  });

  test("what a kill leaves there is taken by a plain sweep", async () => {
    const box = new Sandbox();
    box.worked("a");
    const verify = 'pwd >"$T/place"; kill -9 $PPID';
    expect((await box.coppice("finish", "a", "--merge", "--verify", verify)).signal).toBe("SIGKILL");
    expect(verifyDirs(box.dir)).toEqual([basename(read(join(box.dir, "place")).trim())]);
    await eventually(async () => (await box.coppice("sweep")) && verifyDirs(box.dir).length === 0);
    expect(box.worktreeCount()).toBe(2);
  });
});

describe("a commit that cannot be set up", () => {
  test("does not land if it broke the install", async () => {
    const box = new SetupSandbox().npm();
    const path = box.worktree("a");
    gitIn(path, "rm", "-q", "vendor/dep.tgz");
    box.commit("package.json", '{"name": "app", "dependencies": {"other": "file:vendor/other.tgz"}}', path);
    const result = await box.coppice("finish", "a", "--merge", "--verify", "true");
    expect([result.code, result.stderr]).toEqual([
      1,
      expect.stringContaining("Setup fails in a fresh checkout: npm ci"),
    ]);
    expect(box.worktreeCount()).toBe(2);
  });

  test("does not land if the project's own setup fails, and the log has setup's output", async () => {
    const box = new Sandbox();
    box.configure('setup = "echo no database; false"\nverify = "true"');
    box.worked("a");
    const result = await box.coppice("finish", "a", "--merge");
    expect(result.code).toBe(1);
    expect(read(/See its output: cat (\S+)/.exec(result.stderr)[1])).toContain("no database");
  });

  test("is left to the check if a detected install fails on the base too", async () => {
    const box = new Sandbox();
    box.commit("Gemfile", "");
    script(join(box.dir, "bin/bundle"), "exit 127");
    box.worked("a");
    expect((await box.coppice("finish", "a", "--merge", "--verify", "false")).code).toBe(1);
    expect((await box.coppice("finish", "a", "--merge", "--verify", "true")).code).toBe(0);
    expect(box.worktreeCount()).toBe(1);
  });
});
