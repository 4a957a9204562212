import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { eventually, Sandbox, script } from "./sandbox.js";

/** An agent that reads lines. It notes its start and all that it hears, and acts on the first word of each line. */
const TALKER = `echo $$ >>"$T/pids"
printf '%s' "$COPPICE_PROMPT" >"$T/prompt"
echo "talker is listening"
coppice report idle
while IFS= read -r line; do
  printf '%s\\n' "$line" >>"$T/heard"
  case $line in
    ask*) coppice report waiting "\${line#ask }" ;;
    approve*) coppice report waiting --approval "May I?" ;;
    work*) coppice report working ;;
    run*) sh -c "\${line#run }"; coppice report idle ran ;;
    quit*) exit 3 ;;
    *) coppice report idle "Heard it" ;;
  esac
done`;

export const isAlive = (pid) => /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString());

/** A sandbox in which coppice's own tmux server belongs to the test. */
export class SessionBox extends Sandbox {
  constructor() {
    super();
    this.env.TMUX_TMPDIR = this.dir;
    script(join(this.dir, "bin/talker"), TALKER);
    onTestFinished(async () => {
      const hosts = this.tmux("list-panes", "-a", "-F", "#{pane_pid}").split("\n").filter(Boolean);
      this.tmux("kill-server");
      await eventually(() => !hosts.some(isAlive));
    });
  }

  /** Runs a command on coppice's own server. Gives nothing if there is none. */
  tmux = (...args) =>
    spawnSync("tmux", ["-u", "-L", "coppice", ...args], { env: this.env, encoding: "utf8" }).stdout.trimEnd();

  /** A file in $T, or nothing. */
  noted = (name) => (fs.existsSync(join(this.dir, name)) ? fs.readFileSync(join(this.dir, name), "utf8") : "");

  /** Runs a command that must succeed, and gives its JSON. */
  async json(command, ...args) {
    const result = await this.coppice(command, "--json", ...args);
    expect(result.code, result.all).toBe(0);
    return result.json();
  }

  agent = async (branch) => (await this.json("list")).worktrees.find((row) => row.branch === branch).agent;

  async becomes(branch, state, ms?) {
    let agent = null;
    await eventually(async () => {
      agent = await this.agent(branch);
      return agent?.state === state;
    }, ms).catch(async () => {
      throw new Error(
        `${branch} never became ${state}: ${JSON.stringify(agent)}\n${(await this.coppice("peek", branch)).all}`,
      );
    });
    return agent;
  }

  /** Opens the talker in a worktree, and gives that worktree's path once it is idle. */
  async talk(branch, ...flags) {
    const { path } = await this.json("start", branch, "-d", "--agent-command", "talker", ...flags);
    await this.becomes(branch, "idle");
    return path;
  }
}
