import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { worktreeEnv } from "../../src/index.js";
import { Grove, modeOf, statusOf } from "../support/library.js";
import { read, write } from "../support/sandbox.js";
import { quick } from "./support.js";

const ENV = '[env]\nPORT = "{port}"\nDB = "app_{name}"';
const text = ({ PORT, DB }) => `# mine\r\nexport PORT="${PORT}"\r\nDB=${DB} # local\r\nKEY=secret\r\n`;
const ORIGINAL = text({ PORT: 3000, DB: "app" });

const envIn = async (cwd) => (await worktreeEnv({ cwd })).env;
const savedBy = async (g, name) => (await g.remove(name)).worktrees[0].saved;

function grove(settings = "") {
  const g = new Grove();
  g.settings(`${settings}\n${ENV}`);
  write(join(g.root, ".env"), ORIGINAL, 0o600);
  return g;
}

/** Makes the worktree's next life get other ports, as if another repository had taken these. */
function takePorts(g, { PORT }) {
  const reservation = join(process.env.HOME, `.local/state/coppice/ports/${PORT}.json`);
  write(reservation, JSON.stringify({ version: 1, gitDir: g.dir, repository: g.dir }));
  write(join(g.dir, "coppice.json"), JSON.stringify({ version: 1, port: Number(PORT) }));
}

test("a copy has its values before setup, counts as unedited, and gets new ones on restore", async () => {
  const g = grove('setup = "cp .env ../seen"');
  const { path } = await g.start("a");
  const env = await envIn(path);
  expect(read(join(path, "../seen"))).toBe(text(env));
  expect([read(join(g.root, ".env")), modeOf(join(path, ".env"))]).toEqual([ORIGINAL, 0o600]);
  expect(await savedBy(g, "a")).toEqual([]);
  takePorts(g, env);
  await g.restore();
  const restored = await envIn(path);
  expect(restored.PORT).not.toBe(env.PORT);
  expect(read(join(path, ".env"))).toBe(text(restored));
  expect(await savedBy(g, "a")).toEqual([]);
});

test.each([
  ["another line", (env) => `${text(env)}MORE=1\n`],
  ["a value of [env]", (env) => text({ ...env, DB: "by_hand" })],
])("an edit to %s survives a start, is saved, and comes back beside the new port", async (_, edited) => {
  const g = grove();
  const { path } = await g.start("a");
  const env = await envIn(path);
  write(join(path, ".env"), edited(env));
  await g.start("a");
  expect(await savedBy(g, "a")).toEqual([".env"]);
  takePorts(g, env);
  await g.restore();
  expect(read(join(path, ".env"))).toBe(edited(await envIn(path)));
});

test("a changed [env] reaches the copy and setup at the next start, and the copy never counts as edited", async () => {
  const setup = 'setup = "echo $KEY >>../runs"';
  const g = grove(setup);
  const { path } = await g.start("a");
  await g.start("b");
  g.settings(`${setup}\n[env]\nPORT = "{port+1}"\nKEY = "a b"`);
  await g.start("a");
  await g.start("a");
  const { PORT } = await envIn(path);
  expect(read(join(path, ".env"))).toBe(text({ PORT, DB: "app" }).replace("secret", "'a b'"));
  expect(read(join(path, "../runs"))).toBe("\n\na b\n");
  g.settings("");
  await g.start("a");
  expect(read(join(path, ".env"))).toBe(ORIGINAL);
  expect([await savedBy(g, "a"), await savedBy(g, "b")]).toEqual([[], []]);
});

test("nothing is written through a link, or into a tracked file", async () => {
  const g = grove('include = [".env", "*/.env"]');
  g.commit("shared.txt", ORIGINAL);
  const outside = write(join(g.dir, "outside"), ORIGINAL);
  for (const [directory, target] of Object.entries({ api: "../shared.txt", web: outside, job: "../.env" })) {
    g.commit(`${directory}/index.txt`, "");
    fs.symlinkSync(target, join(g.root, directory, ".env"));
  }
  g.git("push", "-q");
  const { path } = await g.start("a");
  const env = await envIn(path);
  for (const directory of ["api", "web", "job"]) expect(read(join(path, directory, ".env"))).toBe(text(env));
  expect([statusOf(path), read(outside), read(join(g.root, ".env"))]).toEqual(["", ORIGINAL, ORIGINAL]);
  expect(await savedBy(g, "a")).toEqual([]);

  const tracking = g.worktree("tracking");
  write(join(tracking, ".env"), ORIGINAL);
  g.sh("git add -f .env && git commit -qm Track", tracking);
  g.git("worktree", "remove", tracking);
  expect(statusOf((await g.start("tracking")).path)).toBe("");
});

test("a script's own copy gets the values, and its link to the original stays, with a warning", async () => {
  const g = grove(`setup = 'cp "$COPPICE_ROOT/.env" .env'`);
  const copied = await g.start("a");
  expect(read(join(copied.path, ".env"))).toBe(text(await envIn(copied.path)));
  g.settings(`setup = 'ln -sf "$COPPICE_ROOT/.env" .env'\n${ENV}`);
  const linked = await g.start("b");
  expect(fs.readlinkSync(join(linked.path, ".env"))).toBe(join(g.root, ".env"));
  expect(read(join(g.root, ".env"))).toBe(ORIGINAL);
  expect(g.said("warning")).toContain(".env is reached through a link");
});

test("a spare serves a worktree with another port, but not another [env]", async () => {
  const box = quick();
  const warmUnder = async (env) => {
    write(join(box.root, ".coppice.toml"), `[env]\n${env}\n`);
    const worktree = await box.start();
    await box.remove(worktree);
    return worktree.warm;
  };
  const [port, own] = ['PORT = "{port}"', 'npm_config_target = "{name}"'];
  const results = [];
  for (const env of [port, port, `${port}\nFLAVOUR = "b"`, own, own]) results.push(await warmUnder(env));
  expect(results).toEqual([null, "spare", null, null, null]);
});
