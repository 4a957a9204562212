import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { Redis } from "ioredis";
import { expect, onTestFinished } from "vitest";
import { eventually, gitIn, installed, read, Sandbox, write } from "../../support/sandbox.js";

const SERVER =
  spawnSync("redis-server", ["-v"]).error || !spawnSync("valkey-server", ["-v"]).error
    ? "valkey-server"
    : "redis-server";
export const hasServer = installed(SERVER);

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Whether this build of the server has TLS. */
export const serverHasTls = () =>
  !/Bad directive/.test(
    spawnSync(SERVER, ["--port", "0", "--tls-port", "0", "--save", ""], { encoding: "utf8" }).stderr,
  );

/** Notes each start in $T/starts, waits while $T/hold-<task> exists, and writes <task>.txt. */
export const WORK = `echo "$COPPICE_TASK_ID $WHO $$" >> "$T/starts"; echo "output of $COPPICE_TASK_ID"
echo "$WHO" > "$COPPICE_TASK_ID.txt"
while [ -e "$T/hold-$COPPICE_TASK_ID" ] || [ -e "$T/hold-$WHO" ]; do sleep 0.2; done`;

/** The package as it is installed: its bundles, and its one dependency. */
export function installPackage(directory) {
  const source = resolve(import.meta.dirname, "../../..");
  for (const part of ["bin", "dist", "package.json"])
    cpSync(join(source, part), join(directory, part), { recursive: true });
  mkdirSync(join(directory, "node_modules"));
  symlinkSync(join(source, "node_modules/fs-native-extensions"), join(directory, "node_modules/fs-native-extensions"));
  return directory;
}

/** A PATH with what coppice and the tasks need, and so with no agent. */
export function bareBin(box) {
  const bin = join(box.dir, "bare-bin");
  mkdirSync(bin);
  for (const name of ["git", "sh", "rm", "chmod", "cp", "ps", "nice", "lsof"]) {
    const path = spawnSync("sh", ["-c", 'command -v "$1"', "sh", name], { encoding: "utf8" }).stdout.trim();
    if (path) symlinkSync(path, join(bin, name));
  }
  return bin;
}

export function isAlive(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

/** A repository, its remote, a real server on a loopback port, and real workers in clones of their own. */
export class Cluster extends Sandbox {
  clones = new Set([this.root]);
  workers = [];

  static async start(...serverFlags) {
    const cluster = new Cluster();
    cluster.port = await freePort();
    cluster.url = `redis://127.0.0.1:${cluster.port}`;
    cluster.serverFlags = serverFlags;
    await cluster.startServer();
    return cluster;
  }

  async startServer() {
    const data = join(this.dir, "server");
    mkdirSync(data, { recursive: true });
    const flags = ["--bind", "127.0.0.1", "--port", String(this.port), "--dir", data, "--save", ""];
    const server = spawn(SERVER, [...flags, ...this.serverFlags]);
    onTestFinished(() => void server.kill("SIGKILL"));
    let output = "";
    server.stdout.on("data", (chunk) => {
      output += chunk;
    });
    await eventually(() => /Ready to accept/i.test(output));
    this.server = server;
  }

  async killServer() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  async ask(question, options = {}) {
    const redis = new Redis({ host: "127.0.0.1", port: this.port, ...options });
    try {
      return await question(redis);
    } finally {
      redis.disconnect();
    }
  }

  keys = () => this.ask((redis) => redis.keys("*"));

  clone(name, url = this.origin) {
    const path = join(this.dir, name);
    if (!existsSync(path)) gitIn(this.dir, "clone", "-q", "--template=", url, path);
    this.clones.add(path);
    return path;
  }

  /** Its tasks see its name as $WHO. It resolves once the worker is serving. */
  async worker(name, flags = ["--agent-command", WORK], { cwd = this.clone(name), env = {}, url = this.url } = {}) {
    const worker = { ...this.spawn(["worker", "--queue", url, ...flags], { cwd, env: { WHO: name, ...env } }), cwd };
    await eventually(() => / serves |error/.test(worker.output.stderr));
    expect(worker.output.stderr).toContain(" serves ");
    this.workers.push(worker);
    return worker;
  }

  /** Tasks are ids, for the agent, or objects. */
  run(tasks, flags = [], { url = this.url, ...options } = {}) {
    const list = tasks.map((task) =>
      typeof task === "string" ? { id: task, title: task } : { title: task.id, ...task },
    );
    const file = write(join(this.dir, "tasks.json"), JSON.stringify({ tasks: list }));
    return this.spawn(["run", file, "--queue", url, "--json", ...flags], options);
  }

  /** Runs the command at the end of a hint, as a shell would. */
  paste(hint, { cwd = this.root, env = {} } = {}) {
    const command = hint.slice(hint.indexOf(": coppice ") + 2);
    const child = spawn("sh", ["-c", `exec ${command}`], { cwd, env: { ...this.env, ...env }, stdio: "ignore" });
    onTestFinished(() => void child.kill("SIGKILL"));
    return { child, done: once(child, "close").then(([code]) => ({ code })) };
  }

  hold = (name) => write(join(this.dir, `hold-${name}`), "");

  /** Each is [task, worker, pid]. */
  starts() {
    const file = join(this.dir, "starts");
    return existsSync(file)
      ? read(file)
          .trimEnd()
          .split("\n")
          .map((line) => line.split(" "))
      : [];
  }

  started = (count) => eventually(() => this.starts().length >= count);

  /** The subjects of the commits that have landed. */
  landed = () => this.git("log", "--format=%s", "origin/main..main").split("\n").filter(Boolean).sort();

  async drain() {
    const live = this.workers.filter(({ child }) => child.exitCode === null && !child.signalCode);
    for (const { child } of live) child.kill("SIGTERM");
    for (const { done } of live) expect(await done).toMatchObject({ code: 0 });
  }

  /** Drains the workers, then wants no trace of the run but the pins of its deleted branches. */
  async expectNothingLeft() {
    await this.drain();
    expect(gitIn(this.origin, "for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
    for (const clone of this.clones) {
      const refs = gitIn(clone, "for-each-ref", "--format=%(refname)").split("\n");
      const spared = (ref) => ref.startsWith("refs/remotes/origin/") || ref.startsWith("refs/coppice/pins/");
      expect(refs.filter((ref) => !spared(ref))).toEqual(["refs/heads/main"]);
      expect(gitIn(clone, "worktree", "list").split("\n")).toHaveLength(1);
      for (const directory of [".claude/worktrees", ".git/coppice/tries"].map((path) => join(clone, path)))
        expect(existsSync(directory) ? readdirSync(directory) : []).toEqual([]);
    }
    // The list of workers expires by itself if one was killed a moment ago.
    await expect.poll(this.keys, { timeout: 10_000, interval: 250 }).toEqual([]);
  }
}

export const statuses = (result) => Object.fromEntries(result.json().tasks.map(({ id, status }) => [id, status]));
