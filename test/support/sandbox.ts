import { execFileSync, spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const BIN = resolve(import.meta.dirname, "../../bin/coppice.cjs");

/** Whether new repositories store their refs as reftables, which CI asks for in one of its passes. */
export const REFTABLE = process.env.COPPICE_TEST_REF_FORMAT === "reftable";

/** A directory that goes when the test ends. */
export function tempDir() {
  const path = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "coppice-test-")));
  onTestFinished(() => {
    spawnSync("chmod", ["-R", "u+rwx", path]);
    fs.rmSync(path, { recursive: true, force: true, maxRetries: 10 });
  });
  return path;
}

/** A command that fails prints no path, and an empty or relative one would lead into the project's own checkout. */
export function absolute(path) {
  if (!isAbsolute(path)) throw new Error(`Not an absolute path: "${path}"`);
  return path;
}

export function write(path, content, mode?) {
  fs.mkdirSync(dirname(absolute(path)), { recursive: true });
  fs.writeFileSync(path, content, { mode });
  return path;
}

export const read = (path) => fs.readFileSync(path, "utf8");

export const script = (path, body) => write(path, `#!/bin/sh\n${body}\n`, 0o755);

export const gitIn = (cwd, ...args) =>
  execFileSync("git", args, { cwd: absolute(cwd), encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] }).replace(
    /\n$/,
    "",
  );

/** Whether the programs are installed. Says what is skipped if not; CI sets COPPICE_TEST_ALL and skips nothing. */
export function installed(...programs) {
  const missing = programs.filter((name) => spawnSync("sh", ["-c", 'command -v "$1"', "sh", name]).status !== 0);
  if (missing.length === 0) return true;
  if (process.env.COPPICE_TEST_ALL) throw new Error(`Not installed: ${missing.join(", ")}`);
  process.stderr.write(`Skipping the tests that need ${missing.join(", ")}: not installed.\n`);
  return false;
}

export async function eventually(check, ms = 30_000) {
  for (const deadline = Date.now() + ms; !(await check()); await new Promise((wake) => setTimeout(wake, 25))) {
    if (Date.now() > deadline) throw new Error(`Never became true: ${check}`);
  }
}

/** A real repository with a real remote. Scripts that coppice runs see `dir` as $T, and `dir`/bin on their PATH. */
export class Sandbox {
  dir = tempDir();
  root = join(this.dir, "repo");
  origin = join(this.dir, "origin.git");
  worktreesDir = join(this.root, ".claude/worktrees");
  env = { ...process.env, T: this.dir, PATH: `${join(this.dir, "bin")}:${process.env.PATH}` };

  constructor(...initFlags) {
    gitIn(this.dir, "init", "-q", "--bare", "--template=", ...initFlags, this.origin);
    gitIn(this.dir, "init", "-q", "--template=", ...initFlags, this.root);
    write(join(this.root, ".gitignore"), "node_modules/\n.env\n*.db\nscratch/\n");
    this.commit("lines.txt", Array.from({ length: 20 }, (_, n) => `${n + 1}\n`).join(""));
    this.git("add", "-A");
    this.git("commit", "-q", "--amend", "-m", "First commit");
    this.git("remote", "add", "origin", this.origin);
    this.git("push", "-qu", "origin", "main");
    this.git("remote", "set-head", "origin", "main");
    fs.mkdirSync(join(this.dir, "bin"));
    fs.symlinkSync(BIN, join(this.dir, "bin/coppice"));
  }

  git = (...args) => gitIn(this.root, ...args);

  /** Returns the new commit. */
  commit(file, content, checkout = this.root) {
    write(join(checkout, file), content);
    gitIn(checkout, "add", "--", file);
    gitIn(checkout, "commit", "-qm", `Write ${file}`);
    return gitIn(checkout, "rev-parse", "HEAD");
  }

  /** A worktree as another tool would make it. */
  worktree(branch, path = join(this.worktreesDir, branch)) {
    write(join(this.root, ".git/info/exclude"), ".claude/worktrees/\n");
    this.git("worktree", "add", "-q", "--no-track", "-b", branch, path, "main");
    return path;
  }

  /** A worktree with one commit of its own. */
  worked(branch) {
    const path = this.worktree(branch);
    this.commit(`${branch.replaceAll("/", "-")}.txt`, `work on ${branch}\n`, path);
    return path;
  }

  squash(branch) {
    this.git("merge", "-q", "--squash", branch);
    this.git("commit", "-qm", `Squash ${branch}`);
    this.git("push", "-q");
  }

  /** Someone else pushes a commit. */
  teammate(branch, file, content) {
    const clone = join(this.dir, "teammate");
    if (!fs.existsSync(clone)) gitIn(this.dir, "clone", "-q", this.origin, clone);
    gitIn(clone, "checkout", "-qB", branch);
    const commit = this.commit(file, content, clone);
    gitIn(clone, "push", "-q", "origin", branch);
    return commit;
  }

  configure(toml) {
    this.commit(".coppice.toml", `${toml}\n`);
    this.git("push", "-q");
  }

  /** Starts the built command. `done` gives its exit code and output. */
  spawn(args, { cwd = this.root, env = {}, input = "" } = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: absolute(cwd), env: { ...this.env, ...env } });
    child.stdin.on("error", () => {}).end(input);
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (chunk) => {
        output[stream] += chunk;
      });
    }
    onTestFinished(() => void child.kill("SIGKILL"));
    const done = new Promise((settle) => {
      child.on("close", (code, signal) =>
        settle({ code, signal, ...output, all: output.stdout + output.stderr, json: () => JSON.parse(output.stdout) }),
      );
    });
    return { child, output, done };
  }

  coppice = (...args) => this.spawn(args).done;

  branches = () => this.git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").split("\n");

  worktreeCount = () => this.git("worktree", "list", "--porcelain", "-z").match(/(^|\0)worktree /g).length;

  /** Points a branch at a commit that does not exist, which git itself refuses to do. */
  breakBranch(branch) {
    const lost = this.git("commit-tree", "-m", `Lost from ${branch}`, "main^{tree}");
    this.git("update-ref", `refs/heads/${branch}`, lost);
    fs.rmSync(join(this.root, ".git/objects", lost.slice(0, 2), lost.slice(2)));
  }

  /** Whether some ref holds the commit. */
  holds = (commit) => this.git("for-each-ref", "--contains", commit) !== "";

  /** Equal before and after a command that must change nothing. */
  snapshot = () =>
    [
      this.git("for-each-ref", "refs/heads", "refs/coppice", "refs/stash"),
      this.git("worktree", "list", "--porcelain"),
      this.git("status", "--porcelain=v2"),
    ].join("\n");
}
