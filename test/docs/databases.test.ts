// Runs the recipes of docs/databases.md as they stand there.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Grove } from "../support/library.js";
import { eventually, installed, read, script, tempDir } from "../support/sandbox.js";

const PAGE = read(resolve(import.meta.dirname, "../../docs/databases.md"));

const block = (heading, language) =>
  new RegExp(`^## ${heading}\n.*?^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(PAGE)[1];

/** Debian keeps the server's programs off PATH. */
const DEBIAN = "/usr/lib/postgresql";
const serverProgram = (name) =>
  fs.existsSync(DEBIAN) ? join(DEBIAN, fs.readdirSync(DEBIAN).sort().at(-1), "bin", name) : name;

/** Starts a server on loopback, and returns the variables that lead to it. It refuses to run as root. */
async function startPostgres() {
  const data = tempDir();
  const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  if (user.uid) fs.chownSync(data, user.uid, user.gid);
  const options = { ...user, cwd: data, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  execFileSync(serverProgram("initdb"), ["--no-sync", "--auth=trust", "--username=test", "."], options);
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const port = String(probe.address().port);
  await once(probe.close(), "close");
  const args = ["-D", data, "-F", "-h", "127.0.0.1", "-p", port, "-k", ""];
  const server = spawn(serverProgram("postgres"), args, { ...options, stdio: "ignore" });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill("SIGQUIT");
    await exited;
  });
  await eventually(() => spawnSync("pg_isready", ["-h", "127.0.0.1", "-p", port, "-U", "test"]).status === 0);
  return { PGHOST: "127.0.0.1", PGPORT: port, PGUSER: "test" };
}

async function succeeds(g, ...args) {
  const { code, stdout, all } = await g.coppice(...args);
  expect(code, all).toBe(0);
  expect(all).not.toContain("failed");
  return stdout.trim();
}

/** `sql` is a command that takes a statement, for a database whose `notes` began with one row. */
async function expectSeparateDatabases(g, recipe, sql) {
  const query = (name, statement) => succeeds(g, "exec", name, "--", "sh", "-c", `${sql} "$0"`, statement);
  const count = (name) => query(name, "select count(*) from notes");
  g.settings(recipe);
  await Promise.all(["one", "two"].map((name) => succeeds(g, "start", name, "--no-fetch")));
  await query("one", "insert into notes values ('mine')");
  // A new variable makes setup run again, which must keep the data.
  g.settings(`verify = '''test "$(${sql} "select count(*) from notes")" = 1'''\n${recipe}MORE = 1`);
  await succeeds(g, "start", "one", "--no-fetch");
  expect([await count("one"), await count("two")]).toEqual(["2", "1"]);
  g.commit("work.txt", "work", await succeeds(g, "switch", "one"));
  await succeeds(g, "finish", "one", "--merge");
  await succeeds(g, "start", "bare", "--no-fetch", "--no-setup");
  expect(await succeeds(g, "remove", "two", "bare")).not.toContain("saved");
  expect(g.worktreeCount()).toBe(1);
}

const SEED = "create table notes (text text); insert into notes values ('seed')";

test.skipIf(!installed("psql", "createdb", "pg_isready", serverProgram("initdb")))(
  "PostgreSQL: worktrees and verify each get a copy of the template, and none is left",
  async () => {
    const g = new Grove();
    Object.assign(g.env, await startPostgres());
    g.sh(`createdb app_template && psql -Xqc "${SEED}" app_template`);
    await expectSeparateDatabases(g, block("PostgreSQL", "toml"), 'psql -XAt "$DATABASE_URL" -c');
    const left = g.sh(`psql -XAt postgres -c "select datname from pg_database where datname like 'app%'"`);
    expect(left).toBe("app_template\n");
  },
);

test.skipIf(!installed("sqlite3"))("SQLite: worktrees and verify each get a copy of dev.db", async () => {
  const g = new Grove();
  g.sh(`sqlite3 dev.db "${SEED}"`);
  await expectSeparateDatabases(g, block("SQLite", "toml"), 'sqlite3 "$DB_FILE"');
  expect(g.sh('sqlite3 dev.db "select * from notes"')).toBe("seed\n");
});

test.skipIf(!installed("docker-compose"))("Compose: each worktree has its own project, volume and port", async () => {
  const g = new Grove();
  g.commit("compose.yaml", block("Docker Compose", "yaml"));
  g.configure(block("Docker Compose", "toml"));
  // No engine is needed: in place of each command, the real Compose says what that command would act on.
  script(join(g.dir, "bin/docker"), 'docker-compose config --format json >"$T/$COPPICE_BRANCH-$2.json"');
  const names = [];
  for (const branch of ["a", "b"]) {
    await succeeds(g, "start", branch, "--no-fetch");
    const { env } = JSON.parse(await succeeds(g, "env", branch, "--json"));
    await succeeds(g, "remove", branch);
    for (const command of ["up", "down"])
      expect(JSON.parse(read(join(g.dir, `${branch}-${command}.json`)))).toMatchObject({
        name: env.COMPOSE_PROJECT_NAME,
        volumes: { data: { name: `${env.COMPOSE_PROJECT_NAME}_data` } },
        services: { db: { ports: [{ published: String(Number(env.COPPICE_PORT) + 1) }] } },
      });
    names.push(env.COMPOSE_PROJECT_NAME);
  }
  expect(names[0]).not.toBe(names[1]);
});
