import { expect } from "vitest";
import { Sandbox } from "./sandbox.js";

/** A sandbox whose worktrees are made by coppice, which is what lets them stack. */
export class StackBox extends Sandbox {
  async start(...args) {
    const { code, stdout, all } = await this.coppice("start", ...args, "--no-fetch");
    expect(code, all).toBe(0);
    return stdout.trim();
  }

  /** `parent` with two commits, and `child` on top with one. All three write the same file. */
  async stack() {
    const parent = await this.start("parent");
    this.commit("api.txt", "one\n", parent);
    this.commit("api.txt", "two\n", parent);
    const child = await this.start("child", "parent");
    this.commit("api.txt", "three\n", child);
    return { parent, child };
  }

  /** Runs a command that must succeed. */
  async ok(...args) {
    const result = await this.coppice(...args);
    expect(result.code, result.all).toBe(0);
    return result;
  }

  /** Squashes a branch onto the remote's main as a forge does, and leaves this clone unaware of it. */
  squashOnRemote(branch) {
    const tip = this.git("ls-remote", "origin", "refs/heads/main").split("\t")[0];
    this.git("fetch", "-q", "--refmap=", "origin", tip);
    const tree = this.git("merge-tree", "--write-tree", tip, branch);
    this.git("push", "-q", this.origin, `${this.git("commit-tree", "-p", tip, "-m", `Squash ${branch}`, tree)}:main`);
  }

  count = (range) => Number(this.git("rev-list", "--count", range));

  tips = (...branches) => this.git("rev-parse", ...branches);

  files = (revision) => this.git("ls-tree", "-r", "--name-only", revision).split("\n");
}
