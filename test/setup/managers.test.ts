import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installed, read, write } from "../support/sandbox.js";
import { contents, tamper } from "./support.js";
import { MANAGERS, workspace } from "./workspace.js";

describe.each(Object.entries(MANAGERS))("%s", (_, manager) => {
  test.runIf(installed(manager.program))("reused dependencies work in their new place", async () => {
    const box = workspace(manager);
    const first = await box.start("the-first");
    const fresh = contents(first.path);
    const beside = await box.start("deeper/beside");
    write(first.at("node_modules/.vite/deps/chunk.js"), "cached");
    await box.remove(first);
    const spare = await box.start("a spare");
    const sources = [first.warm, beside.warm, spare.warm];
    expect(sources, first.log + beside.log + spare.log).toEqual([null, manager.links ? null : "clone", "spare"]);
    for (const { path } of [beside, spare]) {
      expect(contents(path)).toEqual(fresh);
      expect(box.sh(`node -p "require('a')"`, path).trim()).toBe(join(path, "packages/b"));
      expect(box.sh("node_modules/.bin/dep", path)).toContain(path);
    }
  });
});

describe.each(["pnpm", "bun"])("%s's links", (name) => {
  const linking = test.runIf(installed(name) && process.platform === "linux");
  const FILE = "node_modules/dep/index.js";

  linking("are kept, and a spare outlasts the making of more", async () => {
    const box = workspace(MANAGERS[name]);
    const [first, second] = [await box.start(), await box.start()];
    expect(fs.statSync(first.at(FILE)).ino).toBe(fs.statSync(second.at(FILE)).ino);
    await box.remove(first);
    await box.start(undefined, { warm: false });
    const next = await box.start();
    expect(next.warm, next.log).toBe("spare");
    expect(fs.statSync(next.at(FILE)).ino).toBe(fs.statSync(second.at(FILE)).ino);
  });

  linking.each(
    Object.entries({
      "modification time": (file) => fs.writeFileSync(file, "X", { flag: "r+" }),
      size: (file) => {
        const { atime, mtime } = fs.statSync(file);
        fs.appendFileSync(file, "more");
        fs.utimesSync(file, atime, mtime);
      },
      inode: (file) => {
        fs.cpSync(file, `${file}.new`, { preserveTimestamps: true });
        tamper(`${file}.new`);
        fs.renameSync(`${file}.new`, file);
      },
    }),
  )("do not hide another %s in a spare", async (_, change) => {
    const box = workspace(MANAGERS[name]);
    await box.remove(await box.start());
    const used = await box.start();
    expect(used.warm).toBe("spare");
    change(used.at(FILE));
    await box.remove(used);
    expect((await box.start()).warm).toBe(null);
  });

  linking("serve a setup of the project's own too", async () => {
    const box = workspace(MANAGERS[name]);
    box.add({ ".coppice.toml": `setup = "${name} install"\n` });
    await box.remove(await box.start());
    const next = await box.start();
    expect(next.warm, next.log).toBe("spare");
    expect(fs.statSync(next.at(FILE)).nlink).toBeGreaterThan(1);
  });
});

test.runIf(installed("pnpm"))("with pnpm, a file: dependency follows its own worktree", async () => {
  const box = workspace(MANAGERS.pnpm);
  await box.remove(await box.start());
  const wt = await box.start();
  expect(wt.warm).toBe("spare");
  expect(fs.statSync(wt.at("node_modules/local/index.js")).ino).toBe(fs.statSync(wt.at("local/index.js")).ino);
  await box.remove(wt);

  box.add({ "local/index.js": "module.exports = 'second';\n" });
  const next = await box.start();
  expect(next.warm).toBe(null);
  expect(read(next.at("node_modules/local/index.js"))).toContain("second");
});
