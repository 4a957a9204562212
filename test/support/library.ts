import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { drop, log, remove, restore, start, sweep } from "../../src/index.js";
import { openProject } from "../../src/repo/project.js";
import { removeWorktree } from "../../src/worktree/remove.js";
import { absolute, gitIn, Sandbox } from "./sandbox.js";

export const there = (path) => fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
export const modeOf = (path) => fs.lstatSync(path).mode & 0o777;
export const statusOf = (path) => gitIn(path, "status", "--porcelain");
export const headOf = (path) => gitIn(path, "rev-parse", "HEAD");
export const wipe = (path) => fs.rmSync(path, { recursive: true, force: true });

/** The files that coppice keeps in a repository, and those that make each of its checkouts a worktree. */
export function metadataFiles(root: string): string[] {
  const script = `find .git/HEAD .git/index .git/logs/HEAD .git/refs/heads .git/refs/coppice .git/worktrees -type f
    find .git/coppice -type d \\( -name trash -o -name files -o -name checkout \\) -prune -o -type f -print
    find .claude .git/coppice/saved -name .git -type f; true`;
  const found = execFileSync("sh", ["-c", script], { cwd: root, encoding: "utf8", stdio: "pipe" });
  return found
    .split("\n")
    .filter(Boolean)
    .sort()
    .map((file) => join(root, file));
}

/** A process whose working directory is `cwd`, until the test ends. */
export function occupy(cwd) {
  const child = spawn("sleep", ["600"], { cwd, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

/** A sandbox driven through the library, in this process. */
export class Grove extends Sandbox {
  events = [];
  options = { cwd: this.root, onEvent: (event) => this.events.push(event) };
  state = join(this.root, ".git/coppice");

  start = (branch, more = {}) => start({ ...this.options, branch, fetch: false, ...more });
  sweep = (more = {}) => sweep({ ...this.options, minAge: 0, ...more });
  remove = (...worktrees) => remove({ ...this.options, worktrees });
  restore = (target?) => restore({ ...this.options, target });
  log = () => log(this.options);
  drop = (more) => drop({ ...this.options, ...more });
  project = () => openProject(this.options);

  /** Removes a worktree and its branch whatever they hold, as `finish --discard` does. */
  async discard(path) {
    const gitDir = gitIn(path, "rev-parse", "--absolute-git-dir");
    return (await removeWorktree(await this.project(), { path, gitDir }, { work: "save", branches: "any" })).worktree;
  }

  /** Sweeps, and gives what happened to each linked worktree by its directory's name: `removed`, or why not. */
  async fates(more = {}) {
    const { worktrees } = await this.sweep(more);
    const linked = worktrees.filter(({ reason }) => reason !== "main-checkout");
    return Object.fromEntries(
      linked.map(({ path, action, reason }) => [
        path.split("/").at(-1),
        /removed|pruned/.test(action) ? action : reason,
      ]),
    );
  }

  said = (type) =>
    this.events
      .filter((event) => event.type === type)
      .map(({ message }) => message)
      .join("\n");

  sh = (command, cwd = this.root) =>
    execFileSync("sh", ["-c", command], { cwd: absolute(cwd), env: this.env, encoding: "utf8", stdio: "pipe" });

  /** Settings that are not committed, so that the base does not move. */
  settings = (toml) => fs.writeFileSync(join(this.root, ".coppice.toml"), `${toml}\n`);

  /** A worktree stopped on a conflict by `git <command> main`. */
  conflicted(branch, command) {
    const path = this.worktree(branch);
    this.commit(`${branch}.txt`, "ours\n", path);
    this.commit(`${branch}.txt`, "theirs\n");
    this.sh(`! git ${command} main`, path);
    return path;
  }

  /** Commits a submodule at `lib`. */
  addSubmodule() {
    const lib = join(this.dir, "lib");
    gitIn(this.dir, "init", "-q", lib);
    this.commit("lib.txt", "library\n", lib);
    this.git("submodule", "-q", "add", lib, "lib");
    this.git("commit", "-qm", "Add a submodule");
    return lib;
  }

  /** Makes every loose end collectable, then collects it. */
  collectGarbage() {
    this.git("reflog", "expire", "--expire=now", "--all");
    this.git("gc", "-q", "--prune=now");
  }
}
