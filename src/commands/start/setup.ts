import { coppiceCommand } from "../../base/command-line.js";
import { progress, warn } from "../../base/events.js";
import { endMarked, startMark } from "../../exec/processes.js";
import type { Target } from "../../exec/target.js";
import { mayRun } from "../../exec/trust.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord, touchRecord } from "../../repo/worktree-record.js";
import { reportRecovery } from "../../safety/journal/report.js";
import { updateEnvCopies } from "../../setup/env-copies.js";
import type { SetupReport } from "../../setup/run-setup.js";
import { setUpWorktree } from "../../setup/setup.js";
import { findSetupProblem, recordEarlierSetup, type SetupProblem } from "../../setup/state.js";
import type { EnsuredWorktree } from "../../worktree/ensure.js";
import type { StartOptions } from "./options.js";

/** Copies included files and runs setup, if the worktree has yet to get them or its setup no longer holds. */
export async function setUpIfNeeded(
  project: Project,
  worktree: EnsuredWorktree & Target,
  options: StartOptions,
): Promise<{ setup: SetupReport | null; setupProblem: SetupProblem | null }> {
  const { gitDir, path, branch, found } = worktree;
  const { ready, needsSetup, setup: last } = assumedRecord(gitDir);
  if (ready && !needsSetup && !last && mayRun(project, worktree, "setup")) await recordEarlierSetup(project, worktree);
  const findProblem = async (): Promise<SetupProblem | null> =>
    (await findSetupProblem(project, worktree, { leaseHeld: true })) ?? null;
  const problem = ready === false ? null : await findProblem();
  // In the middle of a merge, the lockfile may hold conflict markers, and a failed install would leave nothing.
  const mustWait = problem?.state === "outdated" && found?.paused;
  const runs = ready === false || ((needsSetup || problem) && options.setup !== false && !mustWait);
  if (!runs) {
    if (problem && problem.state !== "pending") {
      const when = mustWait ? "Once its paused work is done" : "To run it again";
      warn(project.context, `In ${branch}, ${problem.reason}.`, `${when}: ${coppiceCommand(["start", branch])}`);
    }
    await updateEnvCopies(project, worktree);
    touchRecord(gitDir);
    return { setup: null, setupProblem: problem };
  }
  if (found && (ready === false || last?.status === "running")) {
    await endMarked(project, startMark(path));
    reportRecovery(project, `An earlier start of ${branch} did not finish: completing it.`);
  } else if (problem && problem.state !== "pending") {
    progress(project.context, `Setting ${branch} up again, since its ${problem.reason}.`);
  }
  const setup = await setUpWorktree(project, worktree, { setup: options.setup, warm: options.warm });
  return { setup: setup ?? null, setupProblem: !setup || setup.status === "failed" ? await findProblem() : null };
}
