// Some tools look for their workspace in every directory above the one they run in. A worktree usually lies inside the
// main checkout, so they would find that one, and install into it or build from it.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { exists, readText } from "../../base/files.js";
import { ancestorsOf, isWithin } from "../../base/paths.js";
import type { Environment } from "../../base/subprocess.js";
import type { Project } from "../../repo/project.js";

const isOnlyAbove = (worktree: string, name: string): boolean =>
  !exists(join(worktree, name)) && ancestorsOf(worktree).some((directory) => exists(join(directory, name)));

const hasCargoWorkspace = (directory: string): boolean =>
  /^\s*\[workspace[\].]/m.test(readText(join(directory, "Cargo.toml")) ?? "");

const hasCargoConfig = (directory: string): boolean =>
  ["config.toml", "config"].some((name) => exists(join(directory, ".cargo", name)));

/** The variables that end each tool's search at the worktree's top. One is set only if the search would find too much. */
export function searchLimits(project: Project, worktree: string): Environment {
  const above = ancestorsOf(worktree);

  // Cargo merges every config that it finds, so the main checkout's would apply on top of the worktree's.
  const cargoFindsMore =
    (above.some(hasCargoWorkspace) && !hasCargoWorkspace(worktree)) ||
    above.some((directory) => isWithin(directory, project.root) && hasCargoConfig(directory));
  return {
    ...(isOnlyAbove(worktree, "pnpm-workspace.yaml") && { NPM_CONFIG_WORKSPACE_DIR: worktree }),
    ...(isOnlyAbove(worktree, "go.work") && { GOWORK: "off" }),
    // Cargo has no documented way to end its search. This variable, which its own tests use, does so.
    ...(cargoFindsMore && { __CARGO_TEST_ROOT: worktree }),
  };
}

/**
 * In a worktree with no package.json, npm and pnpm would install into the main checkout. No variable stops them, but an
 * empty `node_modules` does, and git does not see one.
 */
export function stopNpmSearch({ mainCheckout }: Project, worktree: string): void {
  const wouldFindCheckout = isWithin(worktree, mainCheckout) && exists(join(mainCheckout, "package.json"));
  if (wouldFindCheckout && !exists(join(worktree, "package.json")))
    mkdirSync(join(worktree, "node_modules"), { recursive: true });
}
