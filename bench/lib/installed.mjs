import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, run } from "./run.mjs";

const INSTALLS = {
  "pnpm-lock.yaml": ["pnpm", "install", "--frozen-lockfile", "--prefer-offline"],
  "package-lock.json": ["npm", "ci", "--prefer-offline"],
  "yarn.lock": ["yarn", "install", "--frozen-lockfile"],
  "bun.lock": ["bun", "install", "--frozen-lockfile"],
};

export const NO_LOCKFILE = { skip: "it needs a repository with a JavaScript lockfile" };

/** A clone, and a way to add an installed worktree to it with git and the package manager alone. The cache is warm. */
export async function installableClone(workspace) {
  const repo = await workspace.clone();
  const install = Object.entries(INSTALLS).find(([lockfile]) => existsSync(join(repo, lockfile)))?.[1];
  if (!install) return undefined;
  async function addByHand(name) {
    const path = join(repo, ".claude/worktrees", name);
    await git(repo, "worktree", "add", "-q", "-b", name, path, "origin/main");
    await run(path, install);
    return path;
  }
  await git(repo, "worktree", "remove", "--force", await addByHand("fills-the-cache"));
  return { repo, addByHand };
}

/** Waits until coppice's background purge is done, so that it does not slow the other side. */
export async function purged(repo) {
  const trash = join(repo, ".git/coppice/trash");
  while (existsSync(trash) && readdirSync(trash).length > 0) await sleep(100);
}
