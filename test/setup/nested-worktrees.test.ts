import { join } from "node:path";
import { expect, test } from "vitest";
import { read, write } from "../support/sandbox.js";
import { SetupSandbox } from "./support.js";

function project(packageJson, files = {}) {
  const box = new SetupSandbox();
  box.add({ "package.json": packageJson, ...files });
  return box;
}

const start = async (box, name) => await box.coppice("start", name, "--no-setup");

test.each([
  ["vitest", { devDependencies: { vitest: "4" } }],
  ["jest", { scripts: { test: "jest --ci" } }],
  ["Biome", { devDependencies: { "@biomejs/biome": "2" } }],
  ["ESLint", { scripts: { lint: "eslint --cache ." } }],
  ["node --test", { scripts: { test: "node --test" } }],
])("start says once that %s picks up the worktrees", async (name, packageJson) => {
  const box = project(packageJson);
  const { stderr } = await start(box, "a");
  expect(stderr).toContain(`${name} will not ignore the worktrees`);
  expect(stderr).toContain('dir = "../repo.worktrees"');
  expect((await start(box, "b")).stderr).not.toContain("will not ignore");
});

test.each([
  ["its tools search one directory", { scripts: { test: "node --test test/", lint: "eslint src" } }, {}],
  ["they are excluded", { devDependencies: { vitest: "4" } }, { "vitest.config.ts": 'exclude: [".claude/**"]' }],
  ["worktrees go elsewhere", { devDependencies: { vitest: "4" } }, { ".coppice.toml": 'dir = "../w"' }],
])("nothing is said if %s", async (_, packageJson, files) => {
  const { code, stderr } = await start(project(packageJson, files), "a");
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("will not ignore")]);
});

test("init puts such a project's worktrees beside the checkout", async () => {
  const box = project({ devDependencies: { vitest: "4" } });
  await box.coppice("init");
  expect(read(join(box.root, ".coppice.toml"))).toMatch(/^dir = "..\/repo.worktrees"$/m);
  expect((await start(box, "a")).stdout).toBe(`${box.dir}/repo.worktrees/a\n`);
});

test("a go.work that only the main checkout has is told of, and init avoids it", async () => {
  const box = project({});
  write(join(box.root, "go.work"), "use .\n");
  expect((await start(box, "a")).stderr).toContain("Set GOWORK=off there");
  expect((await box.coppice("init", "--json")).json().detected.dir).toBe("../repo.worktrees");
});

test("Biome's line is given whole, for a config that has no list to add to", async () => {
  const { stderr } = await start(project({ devDependencies: { "@biomejs/biome": "2" } }), "a");
  expect(stderr).toContain('"includes": ["**", "!!.claude/worktrees"]');
});

test("a tracked go.work needs no warning", async () => {
  const { code, stderr } = await start(project({}, { "go.work": "use .\n" }), "a");
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("go.work")]);
});
