import { coppiceCommand } from "../../base/command-line.js";
import { establish, isUnknown } from "../../base/fact.js";
import { shellWord } from "../../base/text.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { readWorktreeStatuses, type WorktreeStatus } from "../../safety/facts/status.js";
import { findSetupProblem } from "../../setup/state.js";
import { start } from "../start/start.js";
import type { Finding } from "./finding.js";

async function checkOne(project: Project, worktree: WorktreeStatus): Promise<Finding[]> {
  const { path, record, users, paused } = worktree;
  // A first start that did not finish is reported as half-made.
  if (worktree.presence !== "present" || worktree.movedFrom || isUnknown(record) || !record.ready || record.scratch)
    return [];
  const branch = worktree.branch ?? worktree.busyBranch;
  const problem = await establish(() => findSetupProblem(project, { ...worktree, branch }));
  if (!problem || isUnknown(problem) || problem.state === "pending") return [];
  const finding = {
    code: `setup-${problem.state}`,
    message: `In ${path}, ${problem.reason}.${problem.log ? ` See ${problem.log}` : ""}`,
  };
  if (!branch)
    return [{ ...finding, remedy: `Put it on a branch, and start that: git -C ${shellWord(path)} switch -` }];
  // An install would take the dependencies away from under whatever runs there.
  if (paused || isUnknown(users) || users.length > 0)
    return [{ ...finding, remedy: `When the work in it allows: ${coppiceCommand(["start", branch])}` }];
  const fix = async (): Promise<void> => {
    const { setup } = await start({ ...project.context, cwd: project.root, branch, fetch: false });
    if (setup?.status === "failed") throw new Error(`Setup failed again: cat ${shellWord(setup.log ?? "")}`);
  };
  return [{ ...finding, remedy: "Run setup again.", fix }];
}

/** The worktrees whose setup failed, was interrupted or is outdated. */
export async function checkSetup(project: Project): Promise<Finding[]> {
  const all = await listWorktrees(project);
  const worktrees = await readWorktreeStatuses(project, all, all, { ignoreCaller: true });
  return (await Promise.all(worktrees.map((worktree) => checkOne(project, worktree)))).flat();
}
