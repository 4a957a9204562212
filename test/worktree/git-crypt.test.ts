import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gitIn, installed, read, Sandbox, write } from "../support/sandbox.js";

/** A repository with a file under the default key, and one under a named key. */
function encrypted() {
  const box = new Sandbox();
  for (const [name, flags] of Object.entries({ default: [], ops: ["-k", "ops"] })) {
    box.git("crypt", "init", ...flags);
    box.git("crypt", "export-key", ...flags, join(box.dir, `${name}.key`));
  }
  box.commit(".gitattributes", "secret.txt filter=git-crypt diff=git-crypt\nops.txt filter=git-crypt-ops\n");
  box.commit("secret.txt", "plain\n");
  box.commit("ops.txt", "ops\n");
  box.git("push", "-q");
  return box;
}

const start = async (box) => (await box.coppice("start", "a")).stdout.trim();

async function succeeds(box, ...args) {
  const result = await box.coppice(...args);
  expect(result.code, result.all).toBe(0);
}

describe.runIf(installed("git-crypt"))("git-crypt", () => {
  test("an edit to a secret is removed, restored, verified and landed encrypted", async () => {
    const box = encrypted();
    box.configure('verify = "grep -q edited secret.txt && grep -q ops ops.txt"');
    const path = await start(box);
    expect(read(join(path, "secret.txt"))).toBe("plain\n");
    write(join(path, "secret.txt"), "edited\n");
    await succeeds(box, "finish", "a", "--discard", "--confirm", "a");
    await succeeds(box, "restore", "a");
    gitIn(path, "commit", "-qam", "Edit the secret");
    await succeeds(box, "finish", "a", "--merge");
    expect(read(join(box.root, "secret.txt"))).toBe("edited\n");
    expect(box.git("cat-file", "blob", "main:secret.txt")).toMatch(/^\0GITCRYPT/);
    expect(box.worktreeCount()).toBe(1);
  });

  test.each([
    ["unlocked", "^plain"],
    ["locked", "GITCRYPT"],
  ])("a run works in a repository that is %s", async (state, content) => {
    const box = encrypted();
    const check = `grep -aq ${content} secret.txt`;
    box.configure(`verify = "${check}"`);
    if (state === "locked") box.git("crypt", "lock", "--all");
    const tasks = write(join(box.dir, "tasks.md"), "- [ ] Write it\n");
    await succeeds(box, "run", tasks, "--agent-command", `${check} && echo 1 > new.txt`);
    expect(box.git("show", "main:new.txt")).toBe("1");
  });

  test("a worktree from a locked repository is encrypted, comes back so, and is decrypted after an unlock", async () => {
    const box = encrypted();
    box.git("crypt", "lock", "--all");
    const { stdout, stderr } = await box.coppice("start", "a");
    const secret = join(stdout.trim(), "secret.txt");
    expect(stderr).toContain("git-crypt unlock");
    await succeeds(box, "remove", "a");
    await succeeds(box, "restore", "a");
    expect(read(secret)).toMatch(/^\0GITCRYPT/);
    box.git("crypt", "unlock", join(box.dir, "default.key"), join(box.dir, "ops.key"));
    const path = await start(box);
    expect([read(secret), gitIn(path, "status", "--porcelain")]).toEqual(["plain\n", ""]);
  });

  test("locking in a worktree leaves the repository's key, and without a key the error says to unlock", async () => {
    const box = encrypted();
    const key = join(box.root, ".git/git-crypt/keys/default");
    gitIn(await start(box), "crypt", "lock");
    expect(fs.existsSync(key)).toBe(true);
    fs.rmSync(join(key, "../ops"));
    expect(await box.coppice("start", "b")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/git-crypt unlock/),
    });
    expect(box.branches()).toEqual(["a", "main"]);
  });
});
