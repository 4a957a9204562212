import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gitIn, installed, read, script, write } from "../support/sandbox.js";
import { contents, tamper, Workshop } from "../setup/support.js";

const pnpm = { lock: "pnpm install --ignore-scripts --no-frozen-lockfile", sibling: "workspace:*" };
const managers = {
  npm: { program: "npm", lock: "npm install --ignore-scripts --no-audit --offline", sibling: "*" },
  pnpm: { program: "pnpm", ...pnpm, files: { "pnpm-workspace.yaml": "packages:\n  - packages/*\n" } },
  "yarn classic": { program: "yarn", lock: "yarn install --ignore-scripts --offline", sibling: "*" },
  "yarn berry": {
    program: "yarn-berry",
    lock: "yarn install --no-immutable --mode=skip-build",
    sibling: "workspace:*",
    files: { ".yarnrc.yml": "nodeLinker: node-modules\nenableNetwork: false\n", "yarn.lock": "" },
  },
  bun: { program: "bun", lock: "bun install --ignore-scripts", sibling: "workspace:*" },
};

function monorepo({ program, lock, sibling, files }) {
  const shop = new Workshop();
  if (program === "yarn-berry") script(join(shop.dir, "bin/yarn"), 'exec yarn-berry "$@"');
  const record = `node -e "fs.appendFileSync('made.txt', process.env.npm_package_name + process.cwd())"`;
  shop.add({
    ".gitignore": "node_modules/\nmade.txt\n.yarn/\n",
    "package.json": {
      name: "app",
      private: true,
      workspaces: ["packages/*"],
      scripts: { postinstall: record },
      dependencies: { dep: shop.pack("dep"), local: "file:./local", a: sibling },
    },
    "local/package.json": { name: "local", version: "1.0.0" },
    "local/index.js": "module.exports = 'first';\n",
    "packages/a/package.json": { name: "a", version: "1.0.0", dependencies: { b: sibling } },
    "packages/a/index.js": "module.exports = require('b');\n",
    "packages/b/package.json": { name: "b", version: "1.0.0", scripts: { postinstall: record } },
    "packages/b/index.js": "module.exports = __dirname;\n",
    "fixtures/c/package.json": { name: "c", scripts: { postinstall: "exit 1" } },
    ...files,
  });
  shop.lock(lock);
  return shop;
}

describe.each(Object.entries(managers))("%s", (_, manager) => {
  const { program } = manager;
  test.runIf(installed(program))(
    "a spare and a clone equal a fresh install, and share nothing with another",
    async () => {
      const shop = monorepo(manager);
      const first = await shop.start("the-first");
      const fresh = contents(first.path);
      expect(first.warm).toBe(null);
      expect(fresh).toHaveProperty(["./packages/b/made.txt"]);

      const clone = await shop.start("deeper/clone");
      write(first.at("node_modules/.vite/deps/chunk.js"), "cached");
      await shop.remove(first);
      const spare = await shop.start("a spare");
      expect([clone.warm, spare.warm], clone.log + spare.log).toEqual(["clone", "spare"]);
      for (const { path } of [clone, spare]) {
        expect(contents(path)).toEqual(fresh);
        expect(gitIn(path, "status", "--porcelain")).toBe("");
        expect(shop.sh(`node -p "require('a')"`, path).trim()).toBe(join(path, "packages/b"));
        expect(shop.sh(`${program} ${program === "npm" || program === "pnpm" ? "exec" : "run"} dep`, path)).toContain(
          path,
        );
      }

      tamper(spare.at("node_modules/dep/index.js"));
      expect(contents(clone.path)).toEqual(fresh);
      await shop.remove(spare);
      tamper(clone.at("node_modules/dep/index.js"));
      const next = await shop.start();
      expect(next.warm).toBe(null);
      expect(contents(next.path)).toEqual(fresh);
    },
  );
});

test.runIf(installed("pnpm"))("with pnpm, a file: dependency follows its own worktree", async () => {
  const shop = monorepo(managers.pnpm);
  await shop.remove(await shop.start());
  const wt = await shop.start();
  expect(wt.warm).toBe("spare");
  expect(fs.statSync(wt.at("node_modules/local/index.js")).ino).toBe(fs.statSync(wt.at("local/index.js")).ino);
  await shop.remove(wt);

  shop.add({ "local/index.js": "module.exports = 'second';\n" });
  const next = await shop.start();
  expect(next.warm).toBe(null);
  expect(read(next.at("node_modules/local/index.js"))).toContain("second");
});

test.runIf(installed("bun"))("an explicit bun install shares no file with the cache", async () => {
  const shop = monorepo(managers.bun);
  shop.add({ ".coppice.toml": 'setup = "bun install"\n' });
  const wt = await shop.start();
  expect(fs.statSync(wt.at("node_modules/dep/index.js")).nlink).toBe(1);
  await shop.remove(wt);
  expect((await shop.start()).warm).toBe("spare");
});
