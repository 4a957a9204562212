import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { coppice, git, shell } from "./run.mjs";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * The two sides of a sweep of 33 worktrees of a small project: coppice itself, each with a copy of its installed
 * packages but for the large binaries. `peer` is a shell script that gets the worktrees as its arguments.
 */
export function sweepSides(workspace, peer) {
  let made = 0;
  let repo;
  let paths;
  async function before() {
    repo = join(workspace.directory, `small-${made++}`);
    paths = Array.from({ length: 33 }, (_, n) => join(repo, ".claude/worktrees", `w${n}`));
    await git(workspace.directory, "clone", "-q", "--shared", PROJECT, repo);
    const fill = `from=$1; shift
      for path; do
        git worktree add -q "$path" && mkdir "$path/node_modules"
        cp -a "$from"/node_modules/[b-df-su-z]* "$from"/node_modules/@types "$path/node_modules"
      done
      sleep 1; for path; do git -C "$path" status >/dev/null; done; sync`;
    await shell(repo, fill, PROJECT, ...paths);
  }
  function after() {
    if (paths.some(existsSync)) throw new Error("A worktree is still there");
  }
  return {
    ours: { before, after, run: () => coppice(repo, "sweep", "--min-age", "0") },
    theirs: { before, after, run: () => shell(repo, peer, ...paths) },
  };
}
