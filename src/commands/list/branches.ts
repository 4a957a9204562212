// Finds the branches that coppice made and that have no worktree, so that their work does not drop out of sight.

import { coppiceCommand } from "../../base/command-line.js";
import { establish } from "../../base/fact.js";
import type { Refs } from "../../git/refs.js";
import { madeByCoppice } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import { resumeCommand } from "../../run/report/next-commands.js";
import { RunState, runIds } from "../../run/state/state.js";
import { branchesWithoutWorktree } from "../sweep/branches.js";
import { known, type ListedBranch } from "./entry.js";

/** The id of the run whose integration branch this is. */
function runOf(project: Project, branch: string): string | undefined {
  const id = branch.match(/run-([^/]+)$/)?.[1];
  return id && runIds(project).find((other) => id === other || id.startsWith(`${other}-`));
}

/** Those that `start` or a run made, that no checkout is on, and that no live run owns. They may have landed. */
export async function ownBranchesWithoutWorktree(project: Project, refs: Refs): Promise<string[]> {
  const own: string[] = [];
  for (const branch of await branchesWithoutWorktree(project, refs))
    if (runOf(project, branch) || known(await establish(() => madeByCoppice(project, branch)))) own.push(branch);
  return own.sort();
}

/** The command that takes a branch's work further. A stopped run lands its own work, and ticks its tasks as it does. */
export async function nextCommand(
  project: Project,
  { branch, conflicts }: Pick<ListedBranch, "branch" | "conflicts">,
): Promise<string> {
  const id = runOf(project, branch);
  const run = id && known(await establish(() => RunState.load(project, id)));
  if (run && !run.finished && run.damage.length === 0) return resumeCommand(run.plan);
  return coppiceCommand([conflicts.length > 0 ? "start" : "finish", branch]);
}
