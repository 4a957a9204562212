import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Queue } from "bullmq";
import { describe, expect, test } from "vitest";
import { eventually, installed, Sandbox, script, tempDir } from "../../support/sandbox.js";
import { bareBin, Cluster, freePort, hasServer, serverHasTls, statuses, WORK } from "./cluster.js";

describe.skipIf(!hasServer)("trust", () => {
  test("a password is never printed, journalled or inherited, and a resume takes it from the environment", async () => {
    const password = "p@ss/hunter2";
    const box = await Cluster.start("--requirepass", password);
    const env = { COPPICE_QUEUE_PASSWORD: password };
    box.configure('setup = "env > $T/env-setup"\nverify = "env > $T/env-verify"');
    const worker = await box.worker("a", ["-v", "--allow-shell", "--agent-command", `env > "$T/env-agent"; ${WORK}`], {
      env,
    });
    const hold = box.hold("one");
    const url = box.url.replace("//", `//:${encodeURIComponent(password)}@`);
    const run = box.run(["one", { id: "two", run: 'env > "$T/env-shell"; touch two' }], ["-v"], { url });
    await box.started(1);
    run.child.kill("SIGKILL");
    await run.done;
    const refused = await box.coppice("run", "--resume");
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/wants a password.*\n.*COPPICE_QUEUE_PASSWORD/),
    });
    rmSync(hold);
    const resumed = await box.spawn(["run", "--resume", "-v", "--json"], { env }).done;
    expect(statuses(resumed)).toEqual({ one: "landed", two: "landed" });
    await box.drain();

    expect(readdirSync(box.dir).filter((name) => name.startsWith("env-"))).toHaveLength(4);
    expect((await run.done).all + resumed.all + (await worker.done).all).not.toContain("hunter2");
    expect(spawnSync("grep", ["-rl", "hunter2", box.dir], { encoding: "utf8" })).toMatchObject({
      status: 1,
      stdout: "",
    });
  });

  test.skipIf(!hasServer || !installed("openssl") || !serverHasTls())("rediss:// checks the certificate", async () => {
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(tempDir(), name));
    const subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"];
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", "-keyout", key, "-out", cert];
    execFileSync("openssl", [...request, ...subject], { stdio: "ignore" });
    const port = String(await freePort());
    const box = await Cluster.start(
      "--tls-port",
      port,
      "--tls-key-file",
      key,
      "--tls-cert-file",
      cert,
      "--tls-auth-clients",
      "no",
    );
    const options = { url: `rediss://127.0.0.1:${port}`, env: { NODE_EXTRA_CA_CERTS: cert } };

    expect((await box.run(["one"], [], { url: options.url }).done).stderr).toMatch(/not trusted: self.signed/);
    expect((await box.run(["one"], [], { url: `redis://127.0.0.1:${port}` }).done).stderr).toMatch(/does not need TLS/);
    await box.worker("a", undefined, options);
    expect(statuses(await box.run(["one"], [], options).done)).toEqual({ one: "landed" });
    await box.expectNothingLeft();
  });

  test("a worker refuses shell tasks unless they are allowed, and uses its own agent", async () => {
    const box = await Cluster.start();
    await box.worker("a");
    const shell = { id: "shell", run: 'touch "$T/ran"' };
    const result = await box.run([shell, "one"], ["--agent-command", 'touch "$T/ran"']).done;
    expect(result.json().tasks).toMatchObject([
      { status: "failed", reason: expect.stringMatching(/refuses shell tasks.*--allow-shell/) },
      { status: "landed" },
    ]);
    expect(existsSync(join(box.dir, "ran"))).toBe(false);
  });

  test("each task finds a worker that can take it", async () => {
    const box = await Cluster.start();
    const failure = {
      type: "result",
      subtype: "success",
      is_error: true,
      result: "Invalid API key · Please run /login",
    };
    script(join(box.dir, "bin/claude"), `echo '${JSON.stringify(failure)}'; exit 1`);
    const locked = await box.worker("locked-out", ["--agent", "claude"]);
    const stopped = await box.run([
      "one",
      "two",
      "three",
      { id: "shell", run: "echo $WHO > shell.txt", depends_on: ["one"] },
    ]).done;
    expect(stopped.json().error).toMatchObject({
      code: "agent-credentials",
      message: expect.stringContaining("On the worker"),
    });

    await box.worker("agent", ["-j1", "--agent-command", WORK]);
    await box.worker("shell", ["--allow-shell"], { env: { PATH: bareBin(box) } });
    const { tasks } = (await box.coppice("run", "--resume", "--json")).json();
    expect(tasks).toMatchObject(Array(4).fill({ status: "landed", attempts: 1 }));
    expect(box.git("show", "main:one.txt", "main:three.txt", "main:shell.txt")).toBe("agent\nagent\nshell");
    expect(locked.output.stderr).toContain("no working credentials");
    await box.expectNothingLeft();
  });

  test("a worker serves only its own repository, whatever that is called", async () => {
    const box = await Cluster.start();
    const other = new Sandbox();
    const stranger = await box.worker("stranger", undefined, { cwd: other.root });
    const run = box.run(["one", { id: "two", run: "true" }]);
    await eventually(() => run.output.stderr.includes("git config"));
    expect(run.output.stderr).toContain(`coppice worker --queue ${box.url} --allow-shell`);
    expect((await box.coppice("status")).stdout).toContain("No worker is connected.");
    expect(stranger.output.stderr).not.toContain("started");

    other.git("config", "coppice.repository", /git config coppice.repository (\S+)/.exec(run.output.stderr)[1]);
    await box.worker("namesake", ["--allow-shell", "--agent-command", WORK], { cwd: other.root });
    expect((await run.done).json().error).toMatchObject({
      code: "queue-failed",
      message: expect.stringContaining("cannot fetch"),
    });
    expect(box.starts()).toEqual([]);
  });

  test("a malformed job fails with its flaw, one of another version is left alone, and the worker goes on", async () => {
    const box = await Cluster.start();
    const worker = await box.worker("a");
    const hold = box.hold("one");
    const run = box.run(["one"]);
    await box.started(1);
    const [, name, id] = (await box.keys()).find((key) => key.endsWith(":lock")).split(":");
    await box.ask(async (connection) => {
      const queue = new Queue(name, { connection, prefix: "coppice" });
      const { data } = await queue.getJob(id);
      const flawed = { version: 2, from: "main", run: "../heads", work: {} };
      for (const [field, value] of Object.entries(flawed)) {
        await queue.add("task", { ...data, id: `bad-${field}`, [field]: value }, { jobId: `bad-${field}` });
        await eventually(async () => (await queue.getJobState(`bad-${field}`)) === "failed");
        expect((await queue.getJob(`bad-${field}`)).failedReason).toContain(`is malformed (${field}: expected`);
      }
      await queue.add("task", { release: "99.0.0" }, { jobId: "newer" });
      await eventually(() => worker.output.stderr.includes("the run is coppice 99.0.0"));
      expect(await queue.getJobState("newer")).not.toBe("failed");
    });
    rmSync(hold);
    expect(statuses(await run.done)).toEqual({ one: "landed" });
    expect(box.starts()).toHaveLength(1);
  });
});
