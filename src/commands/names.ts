import { basename, resolve } from "node:path";
import { readRefs } from "../git/refs.js";
import { metadataDirectories, readHead, readWorktree } from "../git/worktrees.js";
import { busyBranch } from "../git/paused.js";
import type { CommonOptions } from "../base/events.js";
import { exec } from "../base/subprocess.js";

/**
 * The names that a shell can complete, and none outside a repository. Someone waits at each key, so this reads neither
 * git's config nor coppice's.
 */
export async function knownNames(kind: "worktree" | "branch", options: CommonOptions = {}): Promise<string[]> {
  const cwd = resolve(options.cwd ?? ".");
  const { code, stdout } = await exec("git", ["rev-parse", "--git-common-dir"], { cwd, context: options });
  if (code !== 0) return [];
  const place = { gitDir: resolve(cwd, stdout.slice(0, -1)), context: options };
  if (kind === "branch") {
    const names = [...(await readRefs(place)).keys()].map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""));
    return [...new Set(names)].filter((name) => name !== "HEAD");
  }
  const linked = await Promise.all(metadataDirectories(place).map((gitDir) => readWorktree(place, gitDir)));
  const names = linked.map((one) => one && (one.branch ?? busyBranch(one.gitDir) ?? basename(one.path)));
  return [...new Set([(await readHead(place)).branch, ...names])].filter((name) => name !== undefined);
}
