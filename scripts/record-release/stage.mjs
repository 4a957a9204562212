import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const GIT_CONFIG = `[user]
name = Test
email = test@example.invalid
[init]
defaultBranch = main
[gc]
auto = 0
`;

/** Scripts call `step NAME` to note in $T/steps that they ran. It waits for as long as the scenario holds that name. */
const STEP = `echo "$1" >>"$T/steps"
while [ -e "$T/hold/$1" ]; do sleep 0.1; done
[ -d "$T" ]`;

/** A repository and a home in one temporary directory, which scripts see as $T. */
export class Stage {
  dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "coppice-record-")));
  root = join(this.dir, "repo");
  searchPath = [...new Set(process.env.PATH.split(":").filter(isAbsolute))].join(":");
  env = {
    T: this.dir,
    HOME: join(this.dir, "home"),
    PATH: `${join(this.dir, "bin")}:${this.searchPath}`,
    // Some git commands write a reflog without reading the config, and would put the host's name there.
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.invalid",
    GIT_CONFIG_NOSYSTEM: "1",
    NO_COLOR: "1",
    TZ: "UTC",
  };
  #children = [];

  /** `release` is a checkout with its build. */
  constructor(release) {
    this.release = release;
    this.bin = join(release, "bin/coppice.cjs");
    this.write("home/.gitconfig", GIT_CONFIG);
    this.program("step", STEP);
    this.gitIn(".", "init", "-q", "--template=", "repo");
    this.commit({ ".gitignore": "node_modules/\n.env\n*.db\n", "shared.txt": "base\n" });
  }

  addRemote() {
    this.gitIn(".", "init", "-q", "--bare", "--template=", "origin.git");
    this.git("remote", "add", "origin", join(this.dir, "origin.git"));
    this.git("push", "-qu", "origin", "main");
    this.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
  }

  /** Paths are relative to the stage's directory, or absolute. */
  path = (path) => (isAbsolute(path) ? path : join(this.dir, path));

  write(path, content, mode) {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.writeFileSync(this.path(path), content, { mode });
  }

  remove = (path) => fs.rmSync(this.path(path), { recursive: true });

  /** Puts a shell script first on the PATH. */
  program = (name, body) => this.write(`bin/${name}`, `#!/bin/sh\n${body}\n`, 0o755);

  gitIn = (cwd, ...args) =>
    execFileSync("git", args, { cwd: this.path(cwd), env: this.env, encoding: "utf8", stdio: "pipe" }).trimEnd();

  git = (...args) => this.gitIn("repo", ...args);

  commit(files, checkout = "repo") {
    for (const [name, content] of Object.entries(files)) this.write(join(checkout, name), content);
    this.gitIn(checkout, "add", "--", ...Object.keys(files));
    this.gitIn(checkout, "commit", "-qm", `Write ${Object.keys(files).join(", ")}`);
  }

  /** Starts any program. It is killed when the stage closes. */
  spawn(program, args, { cwd = "repo", env = {} } = {}) {
    const child = spawn(program, args, { cwd: this.path(cwd), env: { ...this.env, ...env } });
    this.#children.push(child);
    child.stdin.end();
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (chunk) => {
        output[stream] += chunk;
      });
    }
    const done = new Promise((settle, fail) => {
      child.on("error", fail).on("close", (code, signal) => settle({ code, signal, ...output }));
    });
    return { child, output, done };
  }

  start = (args, options) => this.spawn(process.execPath, [this.bin, ...args], options);

  /** Runs the command with `--json`, and returns what it printed. Any exit code but `code` is an error. */
  async json(args, { code = 0, ...options } = {}) {
    const result = await this.start(["--json", ...args], options).done;
    if (result.code === code) return JSON.parse(result.stdout);
    throw new Error(`coppice ${args.join(" ")} exited with ${result.code}:\n${result.stdout}${result.stderr}`);
  }

  coppice = (...args) => this.json(args);

  /** Runs the command until it has stored something that matches `pattern`; see kill-after.cjs. */
  async killAfter(pattern, ...args) {
    const preload = ["--require", join(import.meta.dirname, "kill-after.cjs")];
    const env = { KILL_AFTER: pattern.source };
    const { signal, stderr } = await this.spawn(process.execPath, [...preload, this.bin, ...args], { env }).done;
    if (signal !== "SIGKILL") throw new Error(`coppice ${args.join(" ")} never stored ${pattern}:\n${stderr}`);
  }

  hold = (step) => this.write(`hold/${step}`, "");

  letGo = (step) => this.remove(`hold/${step}`);

  async until(check) {
    for (const deadline = Date.now() + 60_000; !(await check()); await sleep(50))
      if (Date.now() > deadline) throw new Error(`Never became true: ${check}`);
  }

  reached(step) {
    const steps = this.path("steps");
    return this.until(() => fs.existsSync(steps) && fs.readFileSync(steps, "utf8").split("\n").includes(step));
  }

  /** Scripts that a killed command left waiting in `step` end when the directory goes. */
  close() {
    for (const child of this.#children) child.kill("SIGKILL");
    fs.rmSync(this.dir, { recursive: true, force: true, maxRetries: 10 });
  }
}
