import * as fs from "node:fs";
import { join } from "node:path";
import { listSpareCheckouts } from "../../src/setup/spares/store.js";
import { Grove } from "../support/library.js";
import { gitIn, write } from "../support/sandbox.js";

/** Every name below a directory, with its mode, its number of links, and its bytes or its target. */
function treeOf(top, below = "") {
  return fs
    .readdirSync(join(top, below))
    .sort()
    .flatMap((name) => {
      const path = join(below, name);
      const stat = fs.lstatSync(join(top, path));
      const line = `${path} ${stat.mode.toString(8)}`;
      if (path === ".git") return line;
      if (stat.isDirectory()) return [line, ...treeOf(top, path)];
      if (stat.isSymbolicLink()) return `${line} -> ${fs.readlinkSync(join(top, path))}`;
      return `${line} ${stat.nlink} ${stat.isFile() ? JSON.stringify(fs.readFileSync(join(top, path), "latin1")) : ""}`;
    });
}

/** All that must be the same in two new worktrees of one commit. */
export const stateOf = (path) => ({
  top: fs.lstatSync(path).mode,
  tree: treeOf(path),
  index: gitIn(path, "ls-files", "-s", "-v"),
  // Unlike `status`, this does not read a file whose entry is out of date.
  stale: gitIn(path, "diff-files", "--name-only"),
  reflog: gitIn(path, "reflog", "--format=%H %gs", "HEAD"),
  config: gitIn(path, "config", "--list")
    .split("\n")
    .filter((line) => !line.startsWith("branch.")),
  refs: gitIn(path, "for-each-ref", "refs/worktree", "refs/bisect"),
});

/** A small repository that keeps spare checkouts as a large one would. */
export class SpareGrove extends Grove {
  constructor(...initFlags) {
    super(...initFlags);
    this.settings("[warm]\nmin_files = 0");
    write(join(this.root, ".git/info/exclude"), ".coppice.toml\n");
    this.add({ "src/a.txt": "a\n", "src/deep/b.txt": "b\n", "docs/c.txt": "c\n" });
  }

  add(files) {
    for (const [name, content] of Object.entries(files)) write(join(this.root, name), content);
    this.git("add", "-A");
    this.git("commit", "-qm", "Add files");
    this.git("push", "-q");
  }

  checkouts = async () => listSpareCheckouts(await this.project());

  /** Starts a worktree, lets `use` have it, and removes it. */
  async leaveSpare(use = (_path) => {}, name = "earlier") {
    const { path } = await this.start(name);
    await use(path);
    await this.remove(name);
  }

  /** Starts one worktree that may take a spare and one that may not. */
  async bothWays(name = "next", more = {}) {
    const next = await this.start(name, more);
    const fresh = await this.start(`${name}-fresh`, { ...more, warm: false });
    return { ...next, state: stateOf(next.path), fresh: stateOf(fresh.path) };
  }
}
