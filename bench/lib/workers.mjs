// A queue with workers on this machine. They share its cores, so the repository is small and the tasks use none.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { coppice, git } from "./run.mjs";

const BIN = fileURLToPath(new URL("../../bin/coppice.cjs", import.meta.url));
const SERVER = ["valkey-server", "redis-server"].find((name) => !spawnSync(name, ["-v"]).error);

export const noServer = SERVER ? undefined : { skip: "it needs valkey-server or redis-server" };

/** Resolves, once the program has said `ready`, to a function that stops it. */
function daemon(cwd, [file, ...args], ready) {
  const child = spawn(file, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const kill = () => child.kill();
  process.on("exit", kill);
  const exited = once(child, "exit").finally(() => process.off("exit", kill));
  return new Promise((resolve, reject) => {
    let output = "";
    const hear = (chunk) => {
      output = (output + chunk).slice(-2000);
      if (ready.test(output)) resolve(() => kill() && exited);
    };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", hear);
    exited.then(() => reject(new Error(`${file} ended: ${output}`)), reject);
  });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A new repository with `count` tasks of `command`, its remote, and a server. */
export class Farm {
  #stops = [];
  #clones = 0;

  static async create(home, count, command) {
    const farm = Object.assign(new Farm(), { home, count, repo: join(home, "repo"), tasks: join(home, "tasks.json") });
    mkdirSync(home);
    await git(home, "init", "-q", "-b", "main", "repo");
    await git(farm.repo, "commit", "-q", "--allow-empty", "-m", "Begin");
    await git(home, "clone", "-q", "--bare", "repo", "origin.git");
    await git(farm.repo, "remote", "add", "origin", join(home, "origin.git"));
    const tasks = Array.from({ length: count }, (_, n) => ({ title: `Task ${n}`, run: command }));
    writeFileSync(farm.tasks, JSON.stringify({ tasks }));
    const port = String(await freePort());
    farm.url = `redis://127.0.0.1:${port}`;
    await farm.#daemon(home, [SERVER, "--bind", "127.0.0.1", "--port", port, "--save", ""], /Ready to accept/i);
    return farm;
  }

  async #daemon(...call) {
    const stop = await daemon(...call);
    this.#stops.unshift(stop);
    return stop;
  }

  /** Resolves to a function that drains it. */
  async addWorker(slots) {
    const clone = join(this.home, `worker-${this.#clones++}`);
    await git(this.home, "clone", "-q", "origin.git", clone);
    const flags = ["--queue", this.url, "-j", String(slots), "--allow-shell"];
    return this.#daemon(clone, [process.execPath, BIN, "worker", ...flags], / serves /);
  }

  /** Starts the run, for a caller that means to kill it. */
  launch() {
    return spawn(process.execPath, [BIN, "run", this.tasks, "--queue", this.url], { cwd: this.repo, stdio: "ignore" });
  }

  run(...args) {
    return coppice(this.repo, "run", ...args, "--queue", this.url).catch(async (error) => {
      await this.#stop();
      throw error;
    });
  }

  async #stop() {
    for (const stop of this.#stops.splice(0)) await stop();
  }

  /** Stops the workers and the server, and throws unless every task has landed. */
  async finish() {
    await this.#stop();
    const landed = Number(await git(this.repo, "rev-list", "--count", "main")) - 1;
    if (landed !== this.count) throw new Error(`${landed} of ${this.count} tasks landed`);
  }
}
