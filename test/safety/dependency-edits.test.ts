import { execSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gitIn, read, Sandbox, script, write } from "../support/sandbox.js";

const FILE = "node_modules/dep/index.js";

/** An npm that installs one package at the version in the lockfile. With `link`, it links the code from a store. */
function project({ link = false } = {}): Sandbox {
  const box = new Sandbox();
  const store = write(join(box.dir, "store/index.js"), "installed\n");
  const install = `rm -rf node_modules; mkdir -p node_modules/dep
    cp package-lock.json node_modules/dep/package.json; ${link ? "ln" : "cp"} "${store}" ${FILE}
    touch node_modules/.package-lock.json`;
  script(join(box.dir, "bin/npm"), install);
  write(join(box.root, "package.json"), "{}");
  lockVersion(box, "1.0.0");
  return box;
}

function lockVersion(box: Sandbox, version: string): void {
  write(join(box.root, "package-lock.json"), JSON.stringify({ version }));
  box.git("add", "package.json", "package-lock.json");
  box.git("commit", "-qm", `Lock ${version}`);
  box.git("push", "-q");
}

async function succeed(box: Sandbox, ...args: string[]) {
  const result = await box.coppice(...args, "--json");
  expect(result.code, result.stderr + result.stdout).toBe(0);
  return result.json();
}

async function startAndEdit(box: Sandbox): Promise<string> {
  const { path } = await succeed(box, "start", "a");
  fs.writeFileSync(join(path, FILE), "my fix\n");
  return path;
}

test.each([
  [["remove", "a"]],
  [["sweep", "--min-age", "0"]],
  [["finish", "a", "--merge"]],
  [["finish", "a", "--discard", "--confirm", "a"]],
])("%j saves an edited dependency, which is restored and outlasts the next install", async (command) => {
  const box = project();
  const path = await startAndEdit(box);
  if (command[0] === "finish") gitIn(path, "add", write(join(path, "work.txt"), "work\n"));
  if (command[0] === "finish") gitIn(path, "commit", "-qm", "Work");
  await succeed(box, ...command);
  expect(fs.existsSync(path)).toBe(false);
  expect(read(join((await succeed(box, "start", "other")).path, FILE))).toBe("installed\n");

  await succeed(box, "restore", "a");
  expect(read(join(path, FILE))).toBe("my fix\n");
  await succeed(box, "start", "a");
  expect(fs.readdirSync(join(path, "node_modules/dep"))).toEqual(["index.js", "package.json"]);
  expect(read(join(path, FILE))).toBe("my fix\n");

  await succeed(box, "remove", "a");
  await succeed(box, "restore", "a");
  expect(read(join(path, FILE))).toBe("my fix\n");
});

test("a saved edit is no longer linked to the manager's store", async () => {
  const box = project({ link: true });
  const path = await startAndEdit(box);
  await succeed(box, "remove", "a");
  fs.writeFileSync(join(box.dir, "store/index.js"), "repaired\n");
  await succeed(box, "restore");
  expect(read(join(path, FILE))).toBe("my fix\n");
});

test("caches, more links to a store and an install by hand are no edits", async () => {
  const box = project({ link: true });
  const paths = [(await succeed(box, "start", "a")).path, (await succeed(box, "start", "b")).path];
  for (const cache of [".vite/deps/x.js", "dep/node_modules/.cache/y"])
    write(join(paths[0], "node_modules", cache), "");
  execSync("npm ci", { cwd: paths[1], env: box.env });
  const { worktrees } = await succeed(box, "sweep", "--min-age", "0");
  expect(worktrees.slice(1)).toMatchObject(paths.map(() => ({ action: "removed", saved: [] })));
});

test("an edit after an install by hand is saved", async () => {
  const box = project();
  const { path } = await succeed(box, "start", "a");
  execSync("npm ci && sleep 0.05", { cwd: path, env: box.env });
  fs.writeFileSync(join(path, FILE), "my fix\n");
  const { worktrees } = await succeed(box, "sweep", "--min-age", "0");
  expect(worktrees.slice(1)).toMatchObject([{ saved: [FILE] }]);
});

test("a trim saves the edits of what it takes", async () => {
  const box = project();
  const path = await startAndEdit(box);
  write(join(path, "draft.txt"), "keeps the worktree\n");
  await succeed(box, "sweep", "--trim", "--min-age", "0");
  expect(fs.existsSync(join(path, "node_modules"))).toBe(false);
  await succeed(box, "restore");
  expect(read(join(path, FILE))).toBe("my fix\n");
});

test("a reset leaves the edit of a package that stays the same", async () => {
  const box = project();
  const path = await startAndEdit(box);
  write(join(path, "draft.txt"), "draft\n");
  await succeed(box, "start", "a", "--reset");
  expect(read(join(path, FILE))).toBe("my fix\n");
  await succeed(box, "restore");
  expect([read(join(path, FILE)), read(join(path, "draft.txt"))]).toEqual(["my fix\n", "draft\n"]);
});

test("a reset to another version saves the edit, and one restore undoes both", async () => {
  const box = project();
  const path = await startAndEdit(box);
  lockVersion(box, "2.0.0");
  await succeed(box, "start", "a", "--reset");
  expect(read(join(path, FILE))).toBe("installed\n");
  await succeed(box, "restore");
  expect(read(join(path, FILE))).toBe("my fix\n");
  await succeed(box, "start", "a");
  expect(read(join(path, "node_modules/dep/package.json"))).toContain("1.0.0");
  expect(read(join(path, FILE))).toBe("my fix\n");
});

test("a restore does not overwrite a newer edit", async () => {
  const box = project();
  await startAndEdit(box);
  await succeed(box, "remove", "a");
  const { path } = await succeed(box, "start", "a");
  fs.writeFileSync(join(path, FILE), "newer fix\n");
  const { restored } = (await box.coppice("restore", "--json")).json();
  expect([read(join(path, FILE)), read(restored[0].left[0])]).toEqual(["newer fix\n", "my fix\n"]);
});
