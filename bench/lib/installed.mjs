import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, run } from "./run.mjs";

/** npm gets the flags that coppice gives it, or the peer would also wait for an audit. */
const INSTALLS = {
  "pnpm-lock.yaml": ["pnpm", "install", "--frozen-lockfile"],
  "package-lock.json": ["npm", "ci", "--no-audit", "--no-fund"],
  "yarn.lock": ["yarn", "install", "--frozen-lockfile"],
  "bun.lock": ["bun", "install", "--frozen-lockfile"],
};

export const NO_LOCKFILE = { skip: "it needs a repository with a JavaScript lockfile" };

/**
 * A clone, and a way to add an installed worktree to it with git and the package manager alone. The cache is warm.
 * Undefined if the repository has no lockfile, or installs with another manager than the one asked for.
 */
export async function installableClone(workspace, manager) {
  const repo = await workspace.clone();
  const install = Object.entries(INSTALLS).find(([lockfile]) => existsSync(join(repo, lockfile)))?.[1];
  if (!install || (manager && install[0] !== manager)) return undefined;
  async function addByHand(name) {
    const path = join(repo, ".claude/worktrees", name);
    await git(repo, "worktree", "add", "-q", "-b", name, path, "origin/main");
    await run(path, install);
    return path;
  }
  await git(repo, "worktree", "remove", "--force", await addByHand("fills-the-cache"));
  return { repo, install, addByHand };
}

/** Waits until coppice's background purge is done, so that it does not slow the other side. */
export async function purged(repo) {
  const trash = join(repo, ".git/coppice/trash");
  while (existsSync(trash) && readdirSync(trash).length > 0) await sleep(100);
}
