import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { connected } from "../../support/mcp.js";
import { eventually, installed, read, script, write } from "../../support/sandbox.js";
import { isAlive } from "../../support/sessions.js";
import { PATIENT, page, ServiceBox } from "./support.js";

const VITE = resolve(import.meta.dirname, "../../../node_modules/vite/bin/vite.js");

describe.runIf(installed("tmux"))("services", () => {
  test("a real vite runs in two worktrees, each on its own port", async () => {
    const box = new ServiceBox(`web = 'node "$VITE" --host 127.0.0.1 --port $PORT'`, '[env]\nPORT = "{port}"');
    box.env.VITE = VITE;
    const started = await Promise.all(
      ["a", "b"].map(async (branch) => {
        write(join(box.worktree(branch), "index.html"), `<h1>Page of ${branch}</h1>`);
        // Vite tries its port before it listens there, so a look can find a port that does not answer yet.
        await eventually(async () => page((await box.up(branch))[0]).catch(() => false));
        return (await box.listed(branch))[0];
      }),
    );
    const pages = await Promise.all(started.map(page));
    expect(pages).toEqual([expect.stringContaining("Page of a"), expect.stringContaining("Page of b")]);
    expect(pages[0]).toContain("/@vite/client");
    expect((await box.coppice("list")).stdout).toContain(`b: web http://localhost:${started[1].ports[0]}\n`);
    await box.json("finish", "a", "--discard", "--confirm", "a");
    expect(started[0].pids.filter(isAlive)).toEqual([]);
    expect(await page(started[1])).toContain("Page of b");
    await box.json("down", "b");
    expect(started[1].pids.filter(isAlive)).toEqual([]);
    await box.expectNothingLeft();
  });

  test("raced ups start one server, which starts anew when its command or its variables change", async () => {
    const box = new ServiceBox('web = "serve"', '[env]\nGREETING = "hello"');
    box.worktree("a");
    const raced = (await Promise.all([box.up("a"), box.up("a"), box.up("a")])).flat();
    expect(raced.map(({ action }) => action).sort()).toEqual(["kept", "kept", "started"]);
    expect(await Promise.all(raced.map(page))).toEqual(["a hello", "a hello", "a hello"]);
    expect(await box.pids("servers")).toHaveLength(1);

    box.env.FROM_SHELL = "$(now);";
    box.services('web = "serve"', '[env]\nGREETING = "hi"');
    const changed = await box.coppice("up", "a", ...PATIENT);
    expect(changed.stderr).toContain("Restarting web: its variables have changed");
    const [web] = await box.listed("a");
    expect([changed.stdout, await page(web)]).toEqual([`web http://localhost:${web.ports[0]}\n`, "a hi $(now);"]);
    box.services('web = "true; serve"', '[env]\nGREETING = "hi"');
    expect((await box.coppice("up", "a", ...PATIENT)).stderr).toContain("its command or its confinement has changed");
    expect(await box.up("a", "--restart")).toMatchObject([{ action: "restarted" }]);
    expect((await box.pids("servers")).map(isAlive)).toEqual([false, false, false, true]);
  });

  test("one that exits fails up with its output, and the others go on", async () => {
    const box = new ServiceBox(`web = "serve"\nbad = 'seq 5000; printf "no \\033[31mdatabase"; exit 3'`);
    box.worktree("a");
    const { code, stdout, stderr } = await box.coppice("up", "a", ...PATIENT);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/^web http:\/\/localhost:\d+\n$/)]);
    expect(stderr).toContain("  5000\n  no database\nerror: bad exited with code 3.");
    expect(await box.listed("a")).toMatchObject([
      { name: "bad", state: "exited", ports: [], exitCode: 3 },
      { name: "web", state: "running" },
    ]);
    expect((await box.coppice("list")).stdout).toMatch(
      /! a: .* exited with code 3.*\n {2}4999\n {2}5000\n {2}no database/,
    );
    expect((await box.coppice("logs", "a", "-s", "bad")).stdout).toMatch(/^1\n2\n.*no database\n/s);
  });

  test("down ends all that they started, lets them shut down, and takes single names", async () => {
    const box = new ServiceBox('web = "serve"\nworker = "work"');
    script(
      join(box.dir, "bin/work"),
      `trap 'sleep 1.5; echo clean >"$T/ending"; exit' TERM
      node -e 'console.log(require("child_process").spawn("/bin/sleep", ["600"], { detached: true, env: {} }).pid + "")' >"$T/escaped" &
      echo working; while :; do sleep 1; done`,
    );
    box.worktree("a");
    // With no --wait, this returns although the worker never listens.
    expect((await box.json("up", "a", "-s", "worker")).services).toMatchObject([{ state: "running", ports: [] }]);
    const [escaped] = await box.pids("escaped");
    const following = box.spawn(["logs", "a", "--service", "worker", "--follow"]);
    await eventually(() => following.output.stdout.includes("working"));
    box.services('web = "serve"');
    expect((await box.coppice("up", "a", ...PATIENT)).stderr).toContain("worker still runs, but is no longer in");
    expect(await box.json("down", "a", "-s", "web")).toMatchObject({ stopped: ["web"] });
    expect(await box.listed("a")).toMatchObject([{ name: "worker", state: "running" }]);

    const raced = await Promise.all([box.json("down", "a"), box.json("down", "a")]);
    expect(raced.flatMap(({ stopped }) => stopped)).toEqual(["worker"]);
    expect([isAlive(escaped), box.noted("ending"), (await following.done).code]).toEqual([false, "clean\n", 0]);
    await box.expectNothingLeft();
  });

  test("a killed host, tmux or up, and a damaged record, leave nothing that up cannot mend", async () => {
    const box = new ServiceBox();
    box.worktree("a");
    const killed = box.spawn(["up", "a"]);
    await eventually(() => killed.output.stderr.includes("Starting web"));
    killed.child.kill("SIGKILL");
    await killed.done;
    const record = join(box.root, ".git/worktrees/a/coppice-services/web.json");
    for (const victim of [() => JSON.parse(read(record)).started.host.pid, () => box.tmux("display", "-p", "#{pid}")]) {
      const [web] = await box.up("a");
      await eventually(async () => (await box.coppice("logs", "a", "-s", "web")).stdout.includes("serving"));
      execFileSync("kill", ["-KILL", String(victim())]);
      await eventually(() => !web.pids.some(isAlive));
      expect(await box.listed("a")).toMatchObject([
        { state: "exited", ports: [], output: expect.stringContaining("serving") },
      ]);
    }

    const [{ ports }] = await box.up("a");
    write(record, "");
    expect(await box.listed("a")).toMatchObject([{ name: "web", state: "running", ports }]);
    expect((await box.coppice("doctor")).all).toMatch(/web\.json is damaged.*coppice down a --service web/s);
    expect(await box.up("a")).toMatchObject([{ action: "restarted" }]);
    expect((await box.pids("servers")).filter(isAlive)).toHaveLength(1);
  });

  test("a full log is cut down to its end", async () => {
    const box = new ServiceBox('web = "seq 1100000; serve"');
    await box.up();
    const directory = join(box.root, ".git/coppice-services");
    await eventually(() => fs.existsSync(join(directory, "web.old")));
    const { stdout } = await box.coppice("logs", "-s", "web");
    expect(stdout.length).toBeLessThan(2 * 2 ** 20);
    expect(stdout).toMatch(/\n10\d{5}\n/);
  });

  test("an agent's stop leaves the services that it brought up, and down leaves the agent", async () => {
    const box = new ServiceBox();
    await box.talk("a");
    await box.json("send", "a", "run coppice up --wait 1m");
    await box.json("wait", "a");
    await box.json("stop", "a");
    expect(await page((await box.listed("a"))[0])).toBe("a");
    await box.talk("a");
    await box.json("down", "a");
    expect([await box.listed("a"), (await box.agent("a")).state]).toEqual([[], "idle"]);
  });

  test("an agent has them as tools, also in the main checkout", async () => {
    const box = new ServiceBox('web = "serve"', '[env]\nGREETING = "hello"');
    const { call } = await connected(box);
    expect((await call("env")).env.GREETING).toBe("hello");
    const { services } = await call("up", { wait: "1m" });
    expect(await page(services[0])).toBe("main hello");
    expect((await call("list")).worktrees[0].services).toEqual(services);
    await eventually(async () => (await call("logs", { service: "web" })).text === "serving");
    expect(await call("down")).toMatchObject({ stopped: ["web"] });
  });

  test("down and stop work although the config does not parse", async () => {
    const box = new ServiceBox();
    box.worktree("a");
    await box.up("a");
    box.services("web = ");
    const down = await box.coppice("down", "a", "-s", "web", "--json");
    expect(down.stderr).toMatch(/\.coppice\.toml:3: .* Going on without the config/);
    expect(down.json()).toMatchObject({ stopped: ["web"] });
    expect(await box.json("down", "a", "-s", "web")).toMatchObject({ stopped: [] });
    await box.json("down", "a");
    expect((await box.json("stop", "a")).worktrees).toMatchObject([{ stopped: false }]);
    await box.expectNothingLeft();
  });

  test("bad input gets its cause and its fix", async () => {
    const box = new ServiceBox('web = "serve"', 'setup = "exit 1"');
    await box.coppice("start", "a");
    const fails = async (code, text, args, env = {}) =>
      expect(await box.spawn(args, { env }).done).toMatchObject({ code, stderr: expect.stringMatching(text) });
    await fails(2, /"wbe".*\n.*coppice up a --service web --restart/, ["up", "a", "-s", "wbe", "--restart"]);
    await fails(1, /not running.*\n.*coppice up a --service web/, ["logs", "a", "-s", "web"]);
    const git = process.env.PATH.split(":").map((directory) => join(directory, "git"));
    fs.symlinkSync(git.find(fs.existsSync), join(box.dir, "bin/git"));
    await fails(1, /tmux, which is not installed/, ["up", "a"], { PATH: join(box.dir, "bin") });
    await fails(0, /setup failed.*\n.*coppice start a/, ["up", "a", ...PATIENT]);
    await fails(2, /needs a terminal.*\n.*coppice logs a --service web/, ["attach", "a", "-s", "web"]);
    box.git("config", "branch.a.coppiceuntrusted", "true");
    await fails(0, /may come from a fork/, ["up", "a", ...PATIENT]);
    for (const name of ["a", "web"]) await fails(1, /No run.*\n.*coppice logs a --service web\n/, ["logs", name]);
    expect((await box.coppice("__complete", "--", "up", "a", "-s", "")).stdout.trim()).toBe("web");
    box.services("");
    await fails(2, /names no services.*\n.*\[services\]/, ["up", "a"]);
    expect(await box.json("down", "a")).toMatchObject({ stopped: ["web"] });
  });
});
