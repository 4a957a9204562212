import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { Grove, there } from "../support/library.js";
import { eventually, read, script, write } from "../support/sandbox.js";

test("the commands print results on stdout, and exit by what happened", async () => {
  const g = new Grove();
  const path = join(g.worktreesDir, "a");
  const started = await g.spawn(["-C", g.root, "-v", "start", "a"], { cwd: g.dir }).done;
  expect(started).toMatchObject({ code: 0, stdout: `${path}\n` });
  expect(started.stderr).toMatch(/\$ git .* \[\d+ ms, exit 0\]/);
  write(join(path, "note.txt"), "note");
  expect(await g.coppice("remove", "a")).toMatchObject({ code: 1, stdout: expect.stringContaining("note.txt") });
  g.sh("mv note.txt note.db", path);
  const swept = await g.coppice("sweep", "--min-age", "0");
  expect(swept.stdout).toMatch(/\nDone\. 1 removed, 0 preserved, 1 skipped, 1 branch\(es\) deleted\.\n$/);
  expect((await g.coppice("log")).stdout).toContain("saved note.db");
  expect((await g.coppice("restore", "--json")).json()).toMatchObject({
    schema: 1,
    restored: [{ path, files: ["note.db"] }],
  });
  expect((await g.coppice("remove", "nothing")).code).toBe(0);
  expect((await g.coppice("restore", "nothing")).code).toBe(1);
  expect((await g.coppice("sweep", "--min-age", "soon")).code).toBe(2);
});

test("a shell can remove the worktree that it is in, and is then told that its directory is gone", async () => {
  const g = new Grove();
  const output = g.sh(
    'coppice remove . | cat; while [ -n "$(ls $T/repo/.git/coppice/trash)" ]; do sleep 0.1; done; coppice log 2>&1; echo "exit $?"',
    g.worktree("a"),
  );
  expect(output).toMatch(/^removed.*no longer exists.*exit 2\n$/s);
});

test("a failure is one JSON document, or two lines", async () => {
  const g = new Grove();
  const outside = await g.spawn(["sweep", "--json"], { cwd: g.dir }).done;
  expect([outside.code, outside.json()]).toMatchObject([2, { schema: 1, error: { code: "not-a-repository" } }]);
  script(join(g.dir, "bin/git"), "echo git version 2.37.1");
  expect(await g.coppice("start", "a")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: .*2\.38.*\n.+\n$/),
  });
});

test("a flag beats the project's config, which beats the user's", async () => {
  const g = new Grove();
  for (const name of ["users", "projects", "flags"]) g.git("branch", name);
  write(join(g.dir, "config/coppice/config.toml"), 'base = "users"\ndir = "../trees"\n');
  const start = async (...args) =>
    (await g.spawn(["start", "--json", ...args], { env: { XDG_CONFIG_HOME: join(g.dir, "config") } }).done).json();
  expect((await start("a")).base).toBe("users");
  g.settings('\ufeff# Saved on Windows\r\nbase = "projects"\r');
  expect(await start("b")).toMatchObject({ base: "projects", path: join(g.dir, "trees/b") });
  expect((await start("c", "--base", "flags")).base).toBe("flags");
});

test("a broken config is named by file, line and cause", async () => {
  const g = new Grove();
  const faults = [
    ['\nsetpu = "x"', /\.coppice\.toml:2: unknown key "setpu".*"setup"/],
    ['include = ".env"', /:1: "include" must be a list/],
    ["[run]\nmax_parallel = 0", /:2: "run.max_parallel" must be a whole number/],
    ['\n\nbase = "main', /:3: /],
  ];
  for (const [toml, message] of faults) {
    g.settings(toml);
    await expect(g.sweep()).rejects.toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
  }
});

test("the built library prints nothing, and reports through events", () => {
  const g = new Grove();
  g.settings('setup = "echo noise; echo more >&2; exit 1"');
  const program = `
    import { writeFileSync } from "node:fs";
    import { start, sweep } from ${JSON.stringify(resolve(import.meta.dirname, "../../dist/lib/index.js"))};
    const types = new Set();
    const onEvent = ({ type }) => types.add(type);
    await start({ branch: "a", onEvent });
    await start({ branch: "main", onEvent }).catch(({ code }) => types.add(code));
    await sweep({ minAge: 0, onEvent });
    writeFileSync(process.env.T + "/types", [...types].sort().join(" "));`;
  const ran = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: g.root,
    env: g.env,
    encoding: "utf8",
  });
  expect(ran).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(read(join(g.dir, "types"))).toBe("branch-in-use count progress subprocess warning");
});

test("an abort ends setup, and the next start completes it", async () => {
  const g = new Grove();
  g.settings(`setup = "[ -e ${g.dir}/began ] || { touch ${g.dir}/began; sleep 600; }; touch ready.db"`);
  await expect(g.sweep({ signal: AbortSignal.abort() })).rejects.toMatchObject({ exitCode: 130 });
  const abort = new AbortController();
  const starting = g.start("a", { signal: abort.signal });
  await eventually(() => there(join(g.dir, "began")));
  abort.abort();
  await expect(starting).rejects.toMatchObject({ code: "interrupted" });
  expect(there(join((await g.start("a")).path, "ready.db"))).toBe(true);
});
