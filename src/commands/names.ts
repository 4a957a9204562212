import { basename, resolve } from "node:path";
import type { CommonOptions } from "../base/events.js";
import { runProgram } from "../base/subprocess.js";
import { metadataDirectories } from "../git/links.js";
import { busyBranch } from "../git/paused.js";
import { branchesIn, readRefs } from "../git/refs.js";
import { readHead, readWorktree } from "../git/worktrees.js";

/**
 * The names that a shell can complete. Outside a repository there are none. This runs at each press of Tab, so to be
 * quick it reads neither git's config nor coppice's.
 */
export async function knownNames(
  kind: "worktree" | "branch" | "worktree-or-branch",
  options: CommonOptions = {},
): Promise<string[]> {
  const cwd = resolve(options.cwd ?? ".");
  const { code, stdout } = await runProgram("git", ["rev-parse", "--git-common-dir"], { cwd, context: options });
  if (code !== 0) return [];
  const place = { gitDir: resolve(cwd, stdout.slice(0, -1)), context: options };
  if (kind === "branch") {
    const names = [...(await readRefs(place)).keys()].map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""));
    return [...new Set(names)].filter((name) => name !== "HEAD");
  }
  const linked = await Promise.all(metadataDirectories(place).map((gitDir) => readWorktree(place, gitDir)));
  const names = linked.map((one) => one && (one.branch ?? busyBranch(one.gitDir) ?? basename(one.path)));
  const branches = kind === "worktree" ? [] : branchesIn(await readRefs(place, ["refs/heads"]));
  return [...new Set([(await readHead(place)).branch, ...names, ...branches])].filter((name) => name !== undefined);
}
