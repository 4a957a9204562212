import { progress, warn } from "../../base/events.js";
import { realPath } from "../../base/files.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import type { Base } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import type { RunOptions } from "../options.js";
import { newRunCommand, sourceArguments } from "../report/next-commands.js";
import type { TaskSource } from "../state/plan.js";

/** Someone on a feature branch may expect the tasks to build on it. That is a warning, unless they have named the base. */
export async function tellOfOtherBranch(
  project: Project,
  source: TaskSource,
  options: RunOptions,
  { name, label }: Base,
): Promise<void> {
  const branch = worktreeAround(realPath(project.cwd), await listWorktrees(project))?.branch;
  if (branch === undefined || branch === name) return;
  const lands = options.pr || options.skipMerge ? "" : " and lands there";
  const message = `This checkout is on ${branch}, but the run builds on ${label}${lands}.`;
  if (options.base !== undefined) return progress(project.context, message);
  const command = newRunCommand(sourceArguments(source), { ...options, base: branch });
  warn(
    project.context,
    message,
    `To use ${branch} instead${options.dryRun ? "" : ", stop it with Ctrl-C, then"}: ${command}`,
  );
}
