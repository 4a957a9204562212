import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseAddress } from "../../../src/run/workers/address.js";
import { repositoryName } from "../../../src/run/workers/transport.js";
import { eventually, gitIn, read, script, write } from "../../support/sandbox.js";
import { Cluster, freePort, hasServer, installPackage, statuses, WORK } from "./cluster.js";

test("a queue's URL is read in full, and shown without its user and password", () => {
  expect(parseAddress(" REDISS://me:a%40b@[::1]:7000/3 ", "other")).toEqual({
    host: "::1",
    port: 7000,
    db: 3,
    tls: true,
    username: "me",
    password: "a@b",
    shown: "rediss://[::1]:7000/3",
  });
  expect(parseAddress("redis://queue", "other")).toMatchObject({ port: 6379, db: 0, tls: false, password: "other" });
});

test.each([
  ["", /does not begin/],
  ["hunter2@queue:6379", /does not begin/],
  ["http://:hunter2@queue", /does not begin/],
  ["redis://", /no valid host/],
  ["redis://:hunter2@queue:99999", /no valid host/],
  ["redis://:hunter2/x@queue", /no valid host/],
  ["redis://me:12#hunter2@queue", /more than a database/],
  ["redis://queue?password=hunter2", /more than a database/],
  ["redis://:hunter2%@queue", /%25/],
  ["redis://hunter2@queue", /no password/],
])("the URL %j is refused without being quoted", (url, cause) => {
  expect(() => parseAddress(url, undefined)).toThrow(cause);
  expect(() => parseAddress(url, undefined)).not.toThrow(/hunter2/);
});

test.each([
  "https://example.invalid/acme/shop",
  "https://me:token@example.invalid:8443/scm/Acme/Shop.git/",
  "git@example.invalid:acme/shop.git",
  "alias:acme/shop",
  "ssh://git@example.invalid:22/~/acme/shop.git",
  "https://example.invalid/org/acme/_git/shop",
  "file:///nowhere/acme/shop.git",
  "../shop/.git",
])("the remote %s is acme/shop", (url) => {
  expect(repositoryName(url, "/nowhere/acme/clone")).toBe("acme/shop");
});

describe.skipIf(!hasServer)("bad input", () => {
  test("a queue that cannot be used is refused with the cause, and no run begins", async () => {
    const box = await Cluster.start("--requirepass", "right");
    const serve = async (onSocket) => {
      const server = createServer((socket) => onSocket(socket.on("error", () => {}))).listen(0, "127.0.0.1");
      onTestFinished(() => void server.close());
      await once(server, "listening");
      return `redis://:hunter2@127.0.0.1:${server.address().port}`;
    };
    const cases = [
      [`redis://:hunter2@127.0.0.1:${await freePort()}`, /ECONNREFUSED/],
      [box.url, /wants a password/],
      [box.url.replace("//", "//:hunter2@"), /refused the password/],
      [`${box.url.replace("//", "//:right@")}/99`, /DB index/],
      [await serve(() => {}), /does not answer/],
      [await serve((socket) => socket.end("HTTP/1.1 400 Bad Request\r\n\r\n")), /cannot be used/],
    ];
    for (const [url, cause] of cases) {
      const commands = [box.run(["one"], [], { url }), box.spawn(["worker", "--queue", url, "--json"])];
      for (const { done } of commands) {
        const result = await done;
        expect(result.json().error).toMatchObject({ code: "queue-failed", message: expect.stringMatching(cause) });
        expect(result.stderr).toMatch(/^(Read .+\n)?error: .+\n {2}.+\n$/);
        expect(result.all).not.toContain("hunter2");
      }
    }
    expect((await box.coppice("status", "--json")).json().state).toBe("none");
    box.git("remote", "remove", "origin");
    expect((await box.run(["one"]).done).json().error.code).toBe("no-remote");
  });

  test("a remote that refuses the coordinator stops the run; one that refuses a worker leaves the work on a branch", async () => {
    const box = await Cluster.start();
    const worker = await box.worker("a");
    const hook = join(box.origin, "hooks/pre-receive");
    script(hook, "echo closed for today; exit 1");
    const { error } = (await box.run(["one", "two"]).done).json();
    expect(error).toMatchObject({
      code: "queue-failed",
      message: expect.stringMatching(/push to origin failed.*declined/),
    });
    expect(box.starts()).toEqual([]);

    script(hook, 'while read old new ref; do ! git cat-file -e "$new:two.txt" 2>/dev/null || exit 1; done');
    const result = await box.coppice("run", "--resume", "--json");
    expect(statuses(result)).toEqual({ one: "landed", two: "failed" });
    const [, branch] = /declined.* on the branch (\S+)/.exec(result.json().tasks[1].reason);
    expect(gitIn(worker.cwd, "show", `${branch}:two.txt`)).toBe("a");
  });

  test("a worker that cannot make worktrees, or cannot push, stands aside for the others", async () => {
    const box = await Cluster.start();
    write(join(box.clone("cramped"), ".claude"), "a file in the way");
    gitIn(box.clone("read-only"), "config", "remote.origin.pushurl", join(box.dir, "nowhere.git"));
    const flags = ["-j1", "--agent-command", WORK];
    const [cramped, readOnly] = await Promise.all(["cramped", "read-only"].map((name) => box.worker(name, flags)));
    const run = box.run(["a", "b", "c", "d", "e"]);
    await eventually(() => run.output.stderr.match(/^failed/gm)?.length === 2);
    await box.worker("sound");
    expect(Object.values(statuses(await run.done)).sort()).toEqual(["failed", "failed", "landed", "landed", "landed"]);
    expect(cramped.output.stderr).toMatch(/warning: .*\.claude/);
    expect(gitIn(readOnly.cwd, "branch", "--list", "coppice/*").split("\n")).toHaveLength(2);
  });

  test("a result that cannot be fetched stops the run, and a resume lands it without running it again", async () => {
    const box = await Cluster.start();
    await box.worker("a");
    box.git("config", "remote.origin.uploadpack", "false");
    const { error } = (await box.run(["one"], ["--no-fetch"]).done).json();
    expect(error).toMatchObject({ code: "queue-failed", message: expect.stringContaining("could not be fetched") });
    box.git("config", "--unset", "remote.origin.uploadpack");
    const { id } = (await box.coppice("status", "--json")).json();
    expect(error.hint).toBe(`Check the remote, then: coppice run --resume ${id}`);
    expect(await box.paste(error.hint).done).toMatchObject({ code: 0 });
    expect(statuses(await box.coppice("status", "--json"))).toEqual({ one: "landed" });
    expect(box.starts()).toHaveLength(1);
    await box.expectNothingLeft();
  });

  test("a worker of another version takes nothing, and is named", async () => {
    const box = await Cluster.start();
    const copy = installPackage(join(box.dir, "package"));
    const { version } = JSON.parse(read(join(copy, "package.json")));
    for (const file of readdirSync(join(copy, "dist/cli")).map((name) => join(copy, "dist/cli", name)))
      write(
        file,
        file.endsWith(".v8") ? "not this Node's bytecode" : read(file).replaceAll(`"${version}"`, '"99.0.0"'),
      );
    const old = spawn(
      process.execPath,
      [join(copy, "bin/coppice.cjs"), "worker", "--queue", box.url, "--agent-command", WORK],
      { cwd: box.clone("other"), env: box.env, stdio: "ignore" },
    );
    onTestFinished(() => void old.kill("SIGKILL"));
    const { error } = (await box.run(["one"]).done).json();
    expect(error.message).toContain(`is coppice 99.0.0, and the run is coppice ${version}`);
    expect(box.starts()).toEqual([]);
    await box.worker("a");
    expect(statuses(await box.coppice("run", "--resume", "--json"))).toEqual({ one: "landed" });
  });
});
