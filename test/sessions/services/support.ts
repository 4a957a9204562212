import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { eventually, script, write } from "../../support/sandbox.js";
import { isAlive, SessionBox } from "../../support/sessions.js";

/** Listens on a port that the kernel picks, so that only a look at the process can tell which. */
const SERVER = `const { COPPICE_BRANCH, GREETING = "", FROM_SHELL = "" } = process.env;
require("http")
  .createServer((_, response) => response.end([COPPICE_BRANCH, GREETING, FROM_SHELL].join(" ").trim()))
  .listen(0, "127.0.0.1", () => console.log("\\x1b[32mserving\\x1b[0m"));`;

/** Makes `up` wait for a server however loaded the machine is. */
export const PATIENT = ["--wait", "1m"];

export const page = async ({ ports }) => (await fetch(`http://127.0.0.1:${ports[0]}`)).text();

/** A repository whose services can run `serve`. */
export class ServiceBox extends SessionBox {
  constructor(services = 'web = "serve"', top = "") {
    super();
    write(join(this.dir, "server.cjs"), SERVER);
    script(join(this.dir, "bin/serve"), 'echo $$ >>"$T/servers"; exec node "$T/server.cjs"');
    this.services(services, top);
  }

  services = (services, top = "") => write(join(this.root, ".coppice.toml"), `${top}\n[services]\n${services}\n`);

  up = async (...args) => (await this.json("up", ...args, ...PATIENT)).services;

  listed = async (branch) => (await this.json("list")).worktrees.find((row) => row.branch === branch).services;

  /** The ids in a file of $T, once it has one. */
  async pids(name) {
    await eventually(() => this.noted(name).endsWith("\n"));
    return this.noted(name).trim().split("\n").map(Number);
  }

  /** Checks that no server, pane or file of any service is left. */
  async expectNothingLeft() {
    expect(this.noted("servers").split("\n").filter(Boolean).filter(isAlive)).toEqual([]);
    await eventually(() => this.tmux("list-panes", "-a") === "");
    // Unlike Node's own walk, `find` goes on past what a removal is deleting in the background.
    expect(spawnSync("find", [this.root, "-name", "coppice-services"]).stdout.toString()).toBe("");
  }
}
