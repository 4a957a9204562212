import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { trimSpares } from "../../src/setup/spares/store.js";
import { gitIn, read, script, write } from "../support/sandbox.js";
import { contents, quick, SetupSandbox, tamper } from "./support.js";

const installs = (box) => box.programs().filter((command) => /^sh -c npm /.test(command)).length;

const spoilers = Object.entries({
  "an edit that keeps length and times": (at) => tamper(at("node_modules/dep/index.js")),
  "a new file": (at) => write(at("node_modules/dep/lib/b.js"), ""),
  "a deleted file": (at) => fs.rmSync(at("node_modules/dep/lib/a.js")),
  "a deleted package": (at) => fs.rmSync(at("node_modules/dep"), { recursive: true }),
  "a new mode": (at) => fs.chmodSync(at("node_modules/dep/index.js"), 0o700),
  "a hard link from elsewhere": (at) => fs.linkSync(at("node_modules/dep/index.js"), at("../linked.js")),
  "a package swapped for a link": (at) => {
    fs.renameSync(at("node_modules/dep"), at("../dep"));
    fs.symlinkSync(at("../dep"), at("node_modules/dep"));
  },
  "a tree swapped for a link": (at) => {
    fs.renameSync(at("node_modules"), at("../store"));
    fs.symlinkSync(at("../store"), at("node_modules"));
  },
});

test.each(spoilers)("%s reaches no other worktree", async (_, spoil) => {
  const box = quick();
  const used = await box.start();
  const fresh = contents(used.path);
  spoil(used.at);
  const beside = await box.start();
  expect(beside.warm).toBe(null);
  fs.rmSync(beside.at("node_modules"), { recursive: true });
  await box.remove(used);
  const next = await box.start();
  expect(next.warm).toBe(null);
  expect(contents(next.path)).toEqual(fresh);
});

test("caches are dropped, and one spare goes from worktree to worktree", async () => {
  const box = quick('echo "$PWD/x" >node_modules/dep/where; ln -s "$PWD/package.json" node_modules/dep/link');
  let wt = await box.start();
  const fresh = contents(wt.path);
  for (const name of ["w1-longer", "w", "w.2", "ünï"]) {
    for (const cache of [".cache/a", ".tmp/b", "added/index.js"]) write(wt.at(`node_modules/${cache}`), "left");
    await box.remove(wt);
    expect(await box.spares()).toEqual([expect.objectContaining({ label: "npm" })]);
    wt = await box.start(name);
    expect(wt.warm).toBe("spare");
    expect(contents(wt.path)).toEqual(fresh);
  }
  expect(installs(box)).toBe(1);
});

test.each(
  Object.entries({
    "a lost tree": (spare) => fs.rmSync(join(spare, "0"), { recursive: true }),
    "a lost file": (spare) => fs.rmSync(join(spare, "0/dep/lib/a.js")),
    "an edit": (spare) => tamper(join(spare, "0/dep/index.js")),
    "a manifest that is cut short": (spare) => write(join(spare, "seal.json"), '{"version":1,"tr'),
    "a manifest of another shape": (spare) => write(join(spare, "seal.json"), '{"version":1,"trees":7}'),
    "a newer manifest": (spare) => write(join(spare, "seal.json"), '{"version":99}'),
    "an empty label": (spare) => write(join(spare, "spare.json"), ""),
    "a newer label": (spare) => write(join(spare, "spare.json"), '{"version":99}'),
    "no label": (spare) => fs.rmSync(join(spare, "spare.json")),
  }),
)("a spare with %s ends in an install", async (_, damage) => {
  const box = quick();
  const first = await box.start();
  const fresh = contents(first.path);
  await box.remove(first);
  damage(await box.spareDir());
  const next = await box.start();
  expect(next.warm).toBe(null);
  expect(contents(next.path)).toEqual(fresh);
});

test.each(
  Object.entries({
    lockfile: (box) => box.add({ "package-lock.json": '{"name":"app"}' }),
    "workspace manifest": (box) => box.add({ "packages/a/package.json": {} }),
    patch: (box) => box.add({ "patches/dep+1.0.0.patch": "" }),
    ".npmrc": (box) => box.add({ ".npmrc": "legacy-peer-deps=true\n" }),
    NODE_ENV: () => vi.stubEnv("NODE_ENV", "production"),
    Node: (box) => script(join(box.dir, "bin/node"), "echo v99.0.0"),
    "package manager": (box) => fs.appendFileSync(join(box.dir, "bin/npm"), "# newer\n"),
  }),
)("another %s gets no spare", async (_, change) => {
  const box = quick();
  await box.remove(await box.start());
  change(box);
  expect((await box.start()).warm).toBe(null);
  expect(await box.spares()).toHaveLength(1);
});

test.each(
  Object.entries({
    "names its path in a binary": `printf '\\0%s' "$PWD" >node_modules/dep/addon.node`,
    "links out of the worktree": "ln -s ../../shared node_modules/shared",
    "links to a shared directory": 'ln -s "$T" node_modules/shared',
    "writes beside its trees": "touch made.db",
  }),
)("an install that %s leaves no spare", async (_, body) => {
  const box = quick(body);
  const wt = await box.start();
  expect(wt.log).toContain("will not be reused");
  await box.remove(wt);
  expect(await box.spares()).toEqual([]);
});

test("starts that race share one install, and then one spare", async () => {
  const box = quick("sleep 0.5");
  const three = await Promise.all([1, 2, 3].map(() => box.start()));
  expect(three.map((wt) => wt.warm).sort()).toEqual(["clone", "clone", null]);
  expect(installs(box)).toBe(1);
  const fresh = contents(three[0].path);
  await box.remove(three[0]);
  const two = await Promise.all([1, 2].map(() => box.start()));
  expect(two.map((wt) => wt.warm).sort()).toEqual(["clone", "spare"]);
  for (const { path } of [...three.slice(1), ...two]) expect(contents(path)).toEqual(fresh);
});

test("twelve tasks on three slots install once", async () => {
  const box = quick("sleep 0.5");
  const slot = async () => {
    for (let n = 0; n < 4; n++) await box.remove(await box.start());
  };
  await Promise.all([slot(), slot(), slot()]);
  expect(installs(box)).toBe(1);
});

test("when the install they wait for fails, the others run their own", async () => {
  const box = quick('sleep 0.3; ! mkdir "$T/failed"');
  const two = await Promise.all([1, 2].map(() => box.setUp(box.create())));
  expect(two.map((wt) => wt.report.status).sort()).toEqual(["failed", "ok"]);
});

test("the main checkout's dependencies are cloned only while they equal a fresh install", async () => {
  const box = quick('echo "$PWD" >node_modules/dep/where');
  const startAlone = async () => {
    const wt = await box.start();
    expect(read(wt.at("node_modules/dep/where"))).toBe(`${wt.path}\n`);
    expect(read(wt.at("node_modules/dep/index.js"))).toBe("1\n");
    box.git("worktree", "remove", wt.path);
    return wt.warm;
  };
  box.sh("npm ci");
  tamper(join(box.root, "node_modules/dep/index.js"));
  expect([await startAlone(), await startAlone()]).toEqual([null, null]);
  box.sh("npm ci");
  expect([await startAlone(), await startAlone()]).toEqual([null, "clone"]);
  tamper(join(box.root, "node_modules/dep/index.js"));
  expect(await startAlone()).toBe(null);
});

test("turned off, nothing is taken and nothing kept", async () => {
  const box = quick();
  await box.remove(await box.start());
  const cold = await box.start(undefined, { warm: false });
  expect(cold.warm).toBe(null);
  await box.remove(cold);
  expect(await box.spares()).toHaveLength(1);
});

test("the caps hold without a sweep", async () => {
  const box = quick();
  const three = [await box.start(), await box.start(), await box.start()];
  await box.remove(three[0]);
  const [{ bytes, id }] = await box.spares();
  box.add({ ".coppice.toml": `[warm]\nmax_size = "${bytes * 2}"\n` });
  for (const wt of three.slice(1)) await box.remove(wt);
  expect((await box.spares()).map((spare) => spare.id === id)).toEqual([false, false]);

  box.add({ ".coppice.toml": '[warm]\nmax_age = "1ms"\n' });
  expect((await box.start()).warm).toBe(null);
  expect(await trimSpares(await box.project())).toHaveLength(2);
  expect(await box.spares()).toEqual([]);
});

test("setup again does nothing while the install holds, and installs when it does not", async () => {
  const box = quick();
  const wt = await box.start(undefined, { warm: false });
  const again = async () => {
    box.programs();
    expect((await box.setUp(wt, { warm: false })).report.status).toBe("ok");
    return installs(box);
  };
  box.add({ "source.js": "" });
  gitIn(wt.path, "checkout", "-q", "--detach", "main");
  expect(await again()).toBe(0);
  tamper(wt.at("node_modules/dep/index.js"));
  expect(await again()).toBe(1);
  box.add({ "package-lock.json": '{"name":"app"}' });
  gitIn(wt.path, "checkout", "-q", "--detach", "main");
  expect([await again(), await again()]).toEqual([1, 0]);
});

test("an explicit setup runs on top of the warm tree, and what it changes is not handed on", async () => {
  const box = quick();
  await box.remove(await box.start());
  box.add({ ".coppice.toml": 'setup = "echo 2 >> node_modules/dep/index.js"\n' });
  const wt = await box.start();
  expect([wt.warm, read(wt.at("node_modules/dep/index.js"))]).toEqual(["spare", "1\n2\n"]);
  await box.remove(wt);
  box.add({ ".coppice.toml": "" });
  expect(read((await box.start()).at("node_modules/dep/index.js"))).toBe("1\n");
});

test.each([
  ["npm ci", 1],
  ["npm install --no-audit && touch made.db", 1],
  ["npm ci --omit=dev", 0],
  ["npm ci && true || true", 0],
])("setup = %j leaves %i spares", async (setup, count) => {
  const box = quick();
  box.add({ ".coppice.toml": `setup = "${setup}"\n` });
  const wt = await box.start();
  expect(fs.existsSync(wt.at("made.db"))).toBe(setup.includes("made.db"));
  await box.remove(wt);
  expect(await box.spares()).toHaveLength(count);
});

test.each([
  ["writes beside the packages", "mkdir node_modules/made; pwd > node_modules/made/index.js", "spare"],
  ["writes into a package", "pwd > node_modules/dep/generated", null],
  ["skips what is already there", "test -e node_modules/dep/made || pwd > node_modules/dep/made", null],
  ["adds a command", "test -e node_modules/.bin/made || pwd > node_modules/.bin/made", null],
  ["adds to a dependency each time", "echo 2 >> node_modules/dep/index.js", null],
  ["works only on a new tree", "mkdir node_modules/dep/once", null],
])("a postinstall that %s still gives a fresh install", async (_, postinstall, warm) => {
  const box = new SetupSandbox().npm({ scripts: { postinstall } });
  const first = await box.start();
  const fresh = contents(first.path);
  await box.remove(first);
  const next = await box.start("longer-name");
  expect(next.warm).toBe(warm);
  expect(contents(next.path)).toEqual(fresh);
});

test("scripts that the settings turn off are never run", async () => {
  const box = new SetupSandbox().npm({ scripts: { prepare: 'touch "$T/ran"' } }, { ".npmrc": "ignore-scripts=true\n" });
  fs.rmSync(join(box.dir, "ran"), { force: true });
  await box.remove(await box.start());
  await box.start();
  expect(fs.existsSync(join(box.dir, "ran"))).toBe(false);
});
