import * as fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { worktreeEnv } from "../../src/index.js";
import { Grove, wipe } from "../support/library.js";
import { gitIn, read, tempDir, write } from "../support/sandbox.js";

const ENV = '[env]\nPORT = "{port}"\nLAST = "{port+9}"\nNAME = "{name}"\nTOKEN = "secret"';
const RANGES = Array.from({ length: 1200 }, (_, n) => 20_000 + n * 10);

let reservations = "";
beforeEach(() => {
  vi.stubEnv("XDG_STATE_HOME", tempDir());
  reservations = join(process.env.XDG_STATE_HOME, "coppice/ports");
  return () => void vi.unstubAllEnvs();
});

function grove(more = "") {
  const g = new Grove();
  g.settings(`${more}\n${ENV}`);
  return g;
}

const envIn = async (cwd) => (await worktreeEnv({ cwd })).env;

/** Gives all but `left` ranges to worktrees of another repository, and returns that. */
function crowd(left) {
  const repository = tempDir();
  for (const port of RANGES.slice(left)) {
    const gitDir = join(repository, String(port));
    write(join(gitDir, "coppice.json"), JSON.stringify({ version: 1, port }));
    write(join(reservations, `${port}.json`), JSON.stringify({ version: 1, gitDir, repository }));
  }
  return repository;
}

test("setup, a task, verify, exec and teardown get [env], and verify's worktree has values of its own", async () => {
  const note = (who) => `echo ${who} $PORT $NAME >>$T/seen`;
  const g = grove(["setup", "verify", "teardown"].map((who) => `${who} = '${note(who)}'`).join("\n"));
  expect((await g.coppice("run", "--task", "Work", "--agent-command", `${note("task")}; touch work`)).code).toBe(0);
  const steps = {};
  for (const [who, ...values] of read(join(g.dir, "seen"))
    .trim()
    .split("\n")
    .map((line) => line.split(" ")))
    steps[values.join(" ")] = [...(steps[values.join(" ")] ?? []), who];
  expect(Object.values(steps)).toContainEqual(["setup", "task", "teardown"]);
  expect(Object.values(steps)).toContainEqual(["setup", "verify", "teardown"]);
  expect(fs.readdirSync(reservations)).toEqual([]);
  const env = await envIn(g.worktree("a"));
  const { stdout } = await g.spawn(["exec", "a", "--", "printenv", "PORT", "LAST"], { env: { PORT: "1" } }).done;
  expect(stdout).toBe(`${env.COPPICE_PORT}\n${Number(env.COPPICE_PORT) + 9}\n`);
});

test("names are plain and unique, and stay through a rename and a move, but not in a copy", async () => {
  const [g, other] = [grove(), grove()];
  const paths = [g.root, other.worktree("feat/one")];
  for (const branch of ["feat/one", "feat-one", "日本", `1-${"Long".repeat(20)}`]) paths.push(g.worktree(branch));
  const all = await Promise.all(paths.map(envIn));
  for (const { NAME } of all) expect(NAME).toMatch(/^[a-z][a-z0-9_]{0,39}$/);
  for (const key of ["NAME", "PORT"]) expect(new Set(all.map((env) => env[key])).size).toBe(paths.length);

  const { NAME, PORT } = all[2];
  g.git("branch", "-m", "feat/one", "renamed");
  g.git("worktree", "move", paths[2], join(g.worktreesDir, "moved"));
  const [moved, copy] = [join(g.dir, "elsewhere"), join(g.dir, "copy")];
  fs.renameSync(g.root, moved);
  const envOfRenamed = async (cwd) => (await worktreeEnv({ cwd, worktree: "renamed" })).env;
  expect(await envOfRenamed(moved)).toMatchObject({ NAME, PORT });
  fs.cpSync(moved, copy, { recursive: true });
  const copied = await envOfRenamed(copy);
  expect([copied.NAME === NAME, copied.PORT === PORT]).toEqual([false, false]);
  expect(await envOfRenamed(moved)).toMatchObject({ NAME, PORT });
});

test("repositories that race for the last ranges get one each", async () => {
  crowd(12);
  const starts = [grove(), grove(), grove()].flatMap((g) =>
    ["a", "b"].map((name) => g.worktree(name)).map((path) => () => g.coppice("env", path, "--json")),
  );
  const ports = (await Promise.all(starts.map((start) => start()))).map((result) => Number(result.json().env.PORT));
  expect(new Set(ports).size).toBe(6);
  expect(RANGES.slice(0, 12)).toEqual(expect.arrayContaining(ports));
});

test("running out is an error, until a worktree goes by any means or its repository does", async () => {
  const g = grove();
  const repository = crowd(0);
  await expect(g.start("a")).rejects.toMatchObject({ code: "no-ports", hint: expect.stringContaining("sweep") });

  const freed = RANGES.slice(100, 110);
  for (const port of freed) wipe(join(repository, String(port)));
  expect(freed).toContain(Number((await envIn((await g.start("a")).path)).PORT));
  for (const port of freed) write(join(repository, `${port}/coppice.json`), JSON.stringify({ version: 1, port }));
  await expect(g.start("b")).rejects.toMatchObject({ code: "no-ports" });
  wipe(repository);
  expect(RANGES).toContain(Number((await envIn((await g.start("b")).path)).PORT));
});

test("a range is passed over while something listens on any of its ports", async () => {
  const g = grove();
  const { PORT, LAST, NAME } = await envIn((await g.start("a")).path);
  await g.remove("a");
  const server = createServer();
  // If the port is in use already, that serves as well.
  await new Promise((done) => server.on("error", done).listen(Number(LAST), "127.0.0.1", done));
  onTestFinished(() => void server.close());
  const again = await envIn((await g.start("a")).path);
  expect(again.PORT).not.toBe(PORT);
  expect(again.NAME).toBe(NAME);
});

test("a state directory that cannot be used stops nothing, and a lost or damaged reservation is made again", async () => {
  const g = grove();
  const blocker = write(join(process.env.XDG_STATE_HOME, "coppice"), "a file");
  const { path } = await g.start("a");
  const { PORT } = await envIn(path);
  expect((await envIn((await g.start("b")).path)).PORT).not.toBe(PORT);
  await g.remove("b");
  wipe(blocker);
  const reservation = write(join(reservations, `${PORT}.json`), "");
  expect((await g.coppice("doctor")).all).toContain(reservation);
  expect(await envIn(path)).toMatchObject({ PORT });
  expect(JSON.parse(read(reservation)).gitDir).toBe(gitIn(path, "rev-parse", "--absolute-git-dir"));
});

test("a record of an earlier release keeps its port and gains a name", async () => {
  const g = grove();
  const path = g.worktree("a");
  write(join(g.root, ".git/worktrees/a/coppice.json"), '{"version":1,"ready":true,"port":20050}');
  expect(await envIn(path)).toMatchObject({ PORT: "20050", NAME: expect.stringMatching(/^a_/) });
});

test("a fork's code gets its port and name, but no fixed value", async () => {
  const g = grove();
  g.worktree("fork");
  g.git("config", "branch.fork.coppiceUntrusted", "true");
  const echo = ["exec", "fork", "--", "sh", "-c", 'echo "$NAME" "$TOKEN"'];
  expect((await g.spawn(echo, { env: { TOKEN: "secret" } }).done).stdout).toMatch(/^fork_\w+ \n$/);
  const { stdout, stderr } = await g.coppice("env", "fork");
  expect(stdout).not.toContain("secret");
  expect(stderr).toContain("does not get TOKEN");
});
