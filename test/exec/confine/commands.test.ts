// Which commands confine what, and how they fail where nothing can be confined.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Cluster, hasServer, statuses as statusesOf } from "../../run/workers/cluster.js";
import { RunSandbox, statuses } from "../../support/runs.js";
import { BIN, eventually, gitIn, installed, read, Sandbox, script, write } from "../../support/sandbox.js";
import { SessionBox } from "../../support/sessions.js";
import { canConfine, withConfinedJob } from "./box.js";

/** A line that leaves a file in $T if it is not confined, and succeeds either way. */
const stray = (name) => `touch "$T/stray-${name}" 2>/dev/null || :`;
const strays = (box) => readdirSync(box.dir).filter((name) => name.startsWith("stray-"));
const SCRIPTS = ["setup", "verify", "teardown"].map((key) => `${key} = '${stray(key)}'`).join("\n");

describe.skipIf(!canConfine)("--confine", () => {
  test("holds for a run's setup, tasks, agents, verify and teardown, and their work lands", async () => {
    const box = new RunSandbox();
    box.configure(SCRIPTS);
    box.worked("other");
    script(join(box.root, ".git/hooks/post-checkout"), stray("hook"));
    box.tasks({
      edits: `${stray("task")}; git branch >edits.txt`,
      commits: "touch b && git add b && git commit -qm b",
      asks: {},
    });
    const result = await box.run("--confine", "--agent-command", `${stray("agent")}; cat >asks.txt`);
    expect(statuses(result), result.all).toEqual({ edits: "landed", commits: "landed", asks: "landed" });
    expect([strays(box), box.git("ls-files", "b", "asks.txt")]).toEqual([[], "asks.txt\nb"]);
    expect(read(join(box.root, "edits.txt"))).toBe("* coppice/edits\n  main\n");
  });

  test("holds when a run is resumed, and for the verify of a branch that it left", async () => {
    const box = new RunSandbox();
    box.configure(SCRIPTS);
    box.tasks({ a: "touch a", b: `${stray("task")}; touch b` });
    await box.run("--confine", "--skip-merge", "--max-tasks", "1");
    expect((await box.coppice("run", "--resume", "--max-tasks", "2")).code).toBe(0);
    expect((await box.coppice("finish", "coppice/b", "--merge")).code).toBe(0);
    expect([strays(box), box.git("ls-files", "b")]).toEqual([[], "b"]);
  });

  test("holds for a worktree's life, its children and its next checkout, until a new one is started without", async () => {
    const box = new Sandbox();
    box.configure(SCRIPTS);
    const { inside, path } = await withConfinedJob(box);
    await inside("touch a && git add a && git commit -qm a");
    expect((await box.coppice("start", "job", "--no-confine")).stderr).toContain("--no-confine has no effect");
    box.git("-C", path, "switch", "-qc", "second");
    write(join(path, "carried.txt"), "text");
    expect((await box.coppice("-C", path, "start", "carried", "--carry")).code).toBe(0);
    const children = ["start child job", `start by-id ${box.git("rev-parse", "job")}`, "remove child by-id"];
    for (const args of [...children, "remove second", "start second", "remove second", "start job", "remove job"])
      expect((await box.coppice(...args.split(" "))).code, args).toBe(0);
    expect(strays(box)).toEqual([]);
    await box.coppice("start", "job", "--no-confine");
    await box.coppice("finish", "job", "--merge");
    expect(strays(box)).toEqual(["stray-setup", "stray-teardown", "stray-verify"]);
  });

  test("is the user's choice for each exec, and never holds in the main checkout", async () => {
    const { box } = await withConfinedJob(new Sandbox());
    box.worktree("plain");
    const exec = (name, ...args) => box.coppice("exec", ...args, "--", "sh", "-c", stray(name));
    await exec("started", "job");
    await exec("lifted", "job", "--no-confine");
    await exec("asked", "plain", "--confine");
    await exec("unasked", "plain");
    expect((await exec("all", "--all", "--confine")).stderr).toContain("Ran in 2 worktrees");
    expect(await exec("main", "main", "--confine")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("main checkout"),
    });
    box.configure("[confine]\nenabled = true");
    await exec("configured", "plain");
    expect(strays(box)).toEqual(["stray-lifted", "stray-unasked"]);
  });

  test("installs packages with a cache of its own, and leaves no spare", async () => {
    const box = new Sandbox();
    write(join(box.dir, "dep/package.json"), '{ "name": "dep", "version": "1.0.0" }');
    const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent", "--offline"], { cwd });
    npm(join(box.dir, "dep"), "pack", "--pack-destination", box.root);
    write(join(box.root, "package.json"), '{ "dependencies": { "dep": "file:dep-1.0.0.tgz" } }');
    npm(box.root, "install", "--package-lock-only");
    box.git("add", "-A");
    box.configure("");
    Object.assign(box.env, { npm_config_offline: "true" });
    script(join(box.dir, "bin/npm"), `${stray("npm")}\nPATH=\${PATH#*"$T"/bin:} exec npm "$@"`);
    const { home, path } = await withConfinedJob(box);
    expect(strays(box)).toEqual([]);
    expect([existsSync(join(path, "node_modules/dep")), existsSync(join(home, ".npm"))]).toEqual([true, false]);
    await box.coppice("remove", "job");
    expect((await box.coppice("start", "next", "--json")).json().setup).toMatchObject({ status: "ok", warm: null });
  });

  test.skipIf(!installed("pnpm"))(
    "lets pnpm add to an install from outside, and the reverse, without the user's store",
    async () => {
      const box = new Sandbox();
      for (const name of ["a", "b", "c"]) {
        write(join(box.dir, "package/package.json"), `{ "name": "${name}", "version": "1.0.0" }`);
        execFileSync("tar", ["-czf", join(box.root, `${name}.tgz`), "-C", box.dir, "package"]);
      }
      write(join(box.root, "package.json"), "{}");
      box.git("add", "-A");
      box.configure('setup = "pnpm add --offline ./a.tgz"');
      const stored = (home) => readdirSync(join(home, ".local/share/pnpm/store/v10/files"), { recursive: true });
      let before = [];
      const { home, inside } = await withConfinedJob(box, async (home) => {
        await box.coppice("start", "job");
        before = stored(home);
      });
      const added = await inside("pnpm add --offline ./b.tgz");
      expect([added.code, stored(home)], added.all).toEqual([0, before]);
      expect((await box.coppice("exec", "job", "--no-confine", "pnpm", "add", "--offline", "./c.tgz")).code).toBe(0);
    },
  );

  test.skipIf(!installed("tmux"))(
    "holds for a session, whose commits are there when it says that it is done",
    async () => {
      const box = new SessionBox();
      box.configure(
        `[services]\nweb = '${stray("service")}; node -e "http.createServer().listen(0, process.argv[1])" 127.0.0.1'`,
      );
      const path = await box.talk("job", "--confine");
      await box.json(
        "send",
        "job",
        `run ${stray("agent")}; tmux -L coppice kill-server; touch a; git add a; git commit -qm Mine`,
      );
      await box.json("wait", "job");
      expect([box.git("log", "-1", "--format=%s", "job"), await box.agent("job")]).toMatchObject([
        "Mine",
        { state: "idle", message: "ran" },
      ]);
      box.teammate("main", "theirs.txt", "text");
      await box.json("sync", "job");
      await box.json(
        "send",
        "job",
        "run until git log --format=%s | grep -q theirs; do sleep 0.1; done; git status --porcelain >status.db",
      );
      await box.json("wait", "job");
      expect(read(join(path, "status.db"))).toBe("");
      await box.json("send", "job", "ask Which one?");
      expect(await box.becomes("job", "waiting")).toMatchObject({ message: "Which one?" });
      await box.json("up", "job");
      await eventually(async () => (await box.json("list")).worktrees.at(-1).services[0].ports.length === 1);
      await box.json("stop", "job");
      await box.json("finish", "job", "--merge");
      expect([strays(box), box.worktreeCount()]).toEqual([[], 1]);
    },
  );

  test.skipIf(!installed("tmux"))("says that it does not reach an agent which is open already", async () => {
    const box = new SessionBox();
    await box.talk("job");
    expect((await box.coppice("start", "job", "--confine")).stderr).toMatch(/is not confined.*coppice stop job/s);
  });

  test.skipIf(!hasServer)("goes with a run's jobs to a worker that was not told", async () => {
    const box = await Cluster.start();
    await box.worker("a", ["--agent-command", `${stray("agent")}; touch one`]);
    expect([statusesOf(await box.run(["one"], ["--confine"]).done), strays(box)]).toEqual([{ one: "landed" }, []]);
  });

  test("exits 1 before anything runs where the kernel forbids user namespaces, with the cause and the remedy", async () => {
    const box = new RunSandbox();
    box.configure(SCRIPTS);
    box.worktree("plain");
    box.tasks({ a: stray("task") });
    const before = box.snapshot();
    // The limit is lowered only within a new namespace, in which the command then runs.
    const forbid = [
      "--user",
      "--map-root-user",
      "sh",
      "-c",
      'echo 0 >/proc/sys/user/max_user_namespaces; "$@" 2>&1; echo "exit $?"',
      "sh",
    ];
    for (const args of [
      ["start", "job"],
      ["run", box.file],
      ["exec", "plain", "--confine", "true"],
      ["worker", "--queue", "redis://queue.invalid"],
    ]) {
      const command = [process.execPath, BIN, ...args, ...(args.includes("--confine") ? [] : ["--confine"])];
      const output = execFileSync("unshare", [...forbid, ...command], {
        cwd: box.root,
        env: box.env,
        encoding: "utf8",
      });
      expect(output).toMatch(/forbids user namespaces.*sysctl user\.max_user_namespaces.*exit 1\n$/s);
    }
    expect([strays(box), box.snapshot()]).toEqual([[], before]);
  });

  test("keeps a worktree whose teardown can no longer be confined", async () => {
    const box = new Sandbox();
    box.configure(SCRIPTS);
    const { path } = await withConfinedJob(box);
    script(join(box.dir, "bin/bwrap"), "echo 'bwrap: no way' >&2; exit 1");
    expect(await box.coppice("remove", "job")).toMatchObject({ code: 1, all: expect.stringContaining("no way") });
    expect([strays(box), gitIn(path, "branch", "--show-current")]).toEqual([[], "job"]);
  });
});

test.each([
  ['write = ["~/a", "relative"]', /"confine.write" must be a list of paths/],
  ['write = ["$ROOT/.claude"]', /could change the repository or other worktrees/],
  ["hidden = []", /unknown key "confine.hidden".*confine.hide/],
  ['write = ["/"]', /"confine.write" has \/, through which/],
])("[confine] with %s is refused", async (line, message) => {
  const box = new Sandbox();
  box.configure(`[confine]\n${line.replace("$ROOT", box.root)}`);
  expect(await box.coppice("start", "job", "--confine")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
