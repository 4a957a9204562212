// A run whose plan or journal is damaged still shows what is known of it, and blocks no other run. It is never resumed,
// since the lost part may have named its verify command or a task that is done. It can be given up or taken over, and
// both then keep all of its branches.

import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { metadataDirectories } from "../../git/links.js";
import { branchRef, readReflog } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { damagedJobFiles } from "../attempts/job-files.js";
import { abandonCommand, commandAfterDamage } from "../report/next-commands.js";
import { damagedRequests } from "../steering/retry-requests.js";
import { RunState } from "./state.js";

/** The damaged plans and journals of runs that have not been given up since, and the damaged files of jobs' worktrees. */
export function damagedRunFiles(project: Project): DamagedFile[] {
  const ofRuns = [...RunState.all(project)].flatMap((state) =>
    (state.damageAccepted ? [] : state.damage).map(({ path, problem }) => ({
      path,
      problem,
      remedy: `Close that run and keep its branches: ${abandonCommand(state)}`,
    })),
  );
  return [...ofRuns, ...damagedRequests(project), ...metadataDirectories(project).flatMap(damagedJobFiles)];
}

/**
 * A journal that was cut short reads like one whose run was killed. Git can tell them apart: each merge is journalled
 * before the integration branch moves, so the journal must know every merge in that branch's reflog.
 */
export async function noticeShortJournal(project: Project, state: RunState): Promise<void> {
  if (state.damage.length > 0) return;
  const moves = await readReflog(project, branchRef(state.branch));
  if (moves.some(({ commit, message }) => message === "coppice: merged" && !state.tips.has(commit)))
    state.noteJournalDamage(`it ends before the last merge on ${state.branch}`);
}

const problemsOf = ({ damage }: RunState): string => damage.map(({ problem }) => problem).join(" ");

export function warnOfDamage({ context }: Project, state: RunState): void {
  if (state.damage.length === 0 || state.damageAccepted) return;
  const message = `${problemsOf(state)} What is known of the run ${state.plan.id} may be incomplete.`;
  warn(context, message, `To close it and keep its branches: ${abandonCommand(state)}`);
}

export function refuseIfDamaged(state: RunState): void {
  if (state.damage.length === 0) return;
  const words =
    state.plan.source.kind === "unknown"
      ? "To give it up and keep its branches"
      : "A new run takes over its finished work";
  const message = `${problemsOf(state)} The run ${state.plan.id} cannot be resumed.`;
  throw new CoppiceError("file-system", message, `${words}: ${commandAfterDamage(state)}`);
}
