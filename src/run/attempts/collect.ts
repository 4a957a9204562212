import { join } from "node:path";
import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import type { Fact } from "../../base/fact.js";
import { isUnknown } from "../../base/fact.js";
import { exists } from "../../base/files.js";
import { shellWord, someOf } from "../../base/text.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { branchTip } from "../../git/refs.js";
import { submodulesOf } from "../../git/submodules.js";
import { placeOf } from "../../git/worktrees.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { readRecord } from "../../repo/worktree-record.js";
import type { WorktreeOutcome } from "../../safety/outcome.js";
import { linkWorktree } from "../../safety/repair/link.js";
import { savedPaths } from "../../safety/store/saved.js";
import { removeWorktree } from "../../worktree/remove.js";
import { ignoredSource } from "../checks/ignored-source.js";
import { type Hooked, runPreCommit } from "../checks/pre-commit.js";
import type { Staged, StageRequest } from "../checks/stage.js";
import { describeLeftOut, LEFT_OUT } from "../checks/unwanted.js";
import { type BeforeTask, type CaptureSteps, capture } from "./capture.js";
import { flawIn, pausedFlaw } from "./flaws.js";
import type { AttemptHooks, AttemptResult, OpenJob, Outcome } from "./job.js";
import { hasFailed } from "./job.js";
import { readSetupOutput, readTag, taggedAt, writeTag } from "./job-files.js";

/** What the executor of a live run gives to the collecting of its job. */
export type CollectHooks = Pick<AttemptHooks, "signal" | "log" | "onEnded">;

interface Committed {
  result: AttemptResult;
  superseded: string[];
  /** The submodules and other repositories in the worktree. */
  repositories: string[];
  /** What else is uncommitted for a known reason. Undefined if nothing was committed. */
  leftAlone?: string[] | undefined;
  /** The work is mixed with another branch's, and is only saved. */
  trespassed?: boolean | undefined;
}

const nothingCommitted = (result: AttemptResult): Committed => ({ result, superseded: [], repositories: [] });

const withWarnings = <T extends Outcome>(outcome: T, warnings: readonly string[]): T =>
  warnings.length > 0 ? { ...outcome, warnings: [...new Set([...(outcome.warnings ?? []), ...warnings])] } : outcome;

const NOT_COMMITTED = "An attempt was set aside. ";
const IGNORED = "An ignore rule kept new source out of the commit: ";

/** Unknown if a damaged file leaves no way to tell the task's work from what setup or coppice put in the worktree. */
function readBeforeTask(gitDir: string, outcome: Outcome): Fact<BeforeTask> {
  const [tag, record, setup] = [readTag(gitDir), readRecord(gitDir), readSetupOutput(gitDir)];
  // A damaged tag may have said that setup was not over. It was, if the task itself has ended.
  if (isUnknown(tag) && outcome.ended === "aborted") return tag;
  if (isUnknown(record)) return record;
  if (isUnknown(setup)) return setup;
  return { included: record.included ?? [], setup, began: isUnknown(tag) ? 0 : taggedAt(gitDir) };
}

async function commitWork(
  project: Project,
  location: WorktreeLocation,
  job: OpenJob,
  given: Outcome,
  hooks: CollectHooks | undefined,
): Promise<Committed> {
  let outcome = given;
  if (!exists(location.path)) return nothingCommitted({ ...outcome, commit: job.from });
  const before = readBeforeTask(location.gitDir, outcome);
  if (isUnknown(before)) {
    const problem = `${before.unknown}, so the work of ${job.taskId} cannot be told from setup's files`;
    // Finished work stays for the user to commit. Partial work is saved with the worktree's other files.
    if (outcome.ended === "done") {
      const message = `${problem}. It is left uncommitted in ${location.path}.`;
      throw new CoppiceError("preserved", message, `git -C ${shellWord(location.path)} status`);
    }
    warn(project.context, `${problem}. It is saved, not committed.`, "See what was saved: coppice log");
    return nothingCommitted({ ...outcome, commit: (await branchTip(project, job.branch)) ?? job.from });
  }
  if (!exists(join(location.path, ".git"))) linkWorktree(location.path, location.gitDir);
  const fail = (message: string | undefined): void => {
    if (message && outcome.ended === "done") outcome = { ...outcome, ended: "failed", message };
  };
  const paused = pausedFlaw(location);
  const onTrespass = (flaw: string): void => {
    fail(flaw);
    outcome = withWarnings(outcome, [NOT_COMMITTED + flaw]);
    hooks?.onEnded(outcome);
  };
  const beforeCommit: CaptureSteps["beforeCommit"] = async (request, staged) => {
    const hooked = await runHook(project, location, job, hooks, request, staged);
    if (!hooked) outcome = { ...outcome, ended: "aborted", message: "It was stopped." };
    if (hooked?.warning) outcome = withWarnings(outcome, [hooked.warning]);
    if (hooked?.refusal) outcome = { ...outcome, tail: hooked.refusal.output };
    fail(hooked?.refusal?.message);
    // Once the work is committed, a resume could not tell that the hook has not passed it.
    if (outcome.ended !== "done") hooks?.onEnded(outcome);
    return hooked?.staged ?? staged;
  };
  const isChecked = job.preCommit && outcome.ended === "done" && !paused;
  const captured = await capture(project, location, job, before, { onTrespass, ...(isChecked && { beforeCommit }) });
  const { commit, superseded, nested, leftOut, bySetup, warnings, trespass } = captured;
  const submodules = await submodulesOf(project, placeOf(project, location));
  if (outcome.ended === "done") fail(paused ?? (await flawIn(project, location, job, commit, submodules)));
  outcome = withWarnings(outcome, [...warnings, ...(leftOut.length > 0 ? [describeLeftOut(leftOut)] : [])]);
  // The worktree is about to go, and with it all that this was found in.
  if (outcome !== given) hooks?.onEnded(outcome);
  return {
    result: { ...outcome, commit },
    superseded,
    repositories: [...nested, ...submodules],
    leftAlone: [...before.included, ...before.setup.ignored, ...bySetup, ...leftOut.map(({ path }) => path)],
    trespassed: trespass !== undefined,
  };
}

/** Undefined if the attempt was stopped while the hook ran. */
async function runHook(
  project: Project,
  location: WorktreeLocation,
  job: OpenJob,
  hooks: CollectHooks | undefined,
  request: StageRequest,
  staged: Staged,
): Promise<Hooked | undefined> {
  const task = { id: job.taskId, title: job.title, role: job.role };
  const target = { ...location, base: job.base, log: hooks?.log, mark: job.id, task };
  const stoppable = { ...project, context: { ...project.context, signal: hooks?.signal } };
  return runPreCommit(stoppable, target, request, staged).catch((error: unknown) => {
    if (!hooks?.signal.aborted) throw error;
    return undefined;
  });
}

/** Adds where to find it to each warning of something that was not committed. */
function sayWhere(result: AttemptResult, { id, path }: Pick<WorktreeOutcome, "id" | "path">): AttemptResult {
  const where = id ? `To get it back: ${coppiceCommand(["restore", id])}` : `It is still in ${path}.`;
  const warnings = result.warnings?.map((warning) =>
    [LEFT_OUT, NOT_COMMITTED, IGNORED].some((lead) => warning.startsWith(lead)) ? `${warning} ${where}` : warning,
  );
  return warnings ? { ...result, warnings } : result;
}

/**
 * Commits what the attempt left, and removes its worktree. Ignored files that exist nowhere else are saved. The
 * project's signal can cut only the removal short, which throws: collecting the job again completes it.
 */
export async function collect(
  project: Project,
  location: WorktreeLocation,
  job: OpenJob,
  outcome: Outcome,
  leaseHeld: boolean,
  hooks?: CollectHooks,
): Promise<AttemptResult> {
  const tag = readTag(location.gitDir);
  const { preparing, result: earlier } = tag && !isUnknown(tag) ? tag : { preparing: false, result: undefined };
  const { result, superseded, repositories, leftAlone, trespassed } =
    earlier || preparing
      ? nothingCommitted(earlier ?? { ...outcome, commit: job.from })
      : await commitWork(uninterruptible(project), location, job, outcome, hooks);
  if (job.keepIfFailed && hasFailed(result) && !trespassed) return sayWhere(result, location);
  // The user has committed in a worktree that an interrupt left behind, so it is theirs.
  if (earlier && (await branchTip(project, job.branch)) !== earlier.commit) return result;
  const { worktree } = await removeWorktree(project, location, {
    work: earlier ? "preserve" : "save",
    branches: "keep",
    routine: true,
    ownMark: job.id,
    safeCommits: [job.from, result.commit, ...superseded],
    leaseHeld,
  }).catch((error: unknown) => {
    if (!project.context.signal?.aborted) throw error;
    writeTag(location.gitDir, { job: job.id, result });
    warn(project.context, `Left ${location.path} for the resume to remove. Its work is committed.`);
    throw error;
  });
  if (worktree.action === "preserved")
    warn(project.context, `Left ${location.path} in place: ${worktree.detail}`, worktree.hint);
  const unlanded = worktree.saved.filter((path) => repositories.includes(path));
  if (unlanded.length > 0) {
    const message = `It left work in the repository ${someOf(unlanded)}. That cannot land, and was saved.`;
    warn(project.context, message, `coppice restore ${worktree.id}`);
  }
  const ignored =
    leftAlone && worktree.id && result.ended === "done"
      ? await ignoredSource(uninterruptible(project), savedPaths(project.stateDir, worktree.id).files, {
          paths: worktree.saved,
          others: [...leftAlone, ...repositories],
          commit: result.commit,
        })
      : [];
  return sayWhere(withWarnings(result, ignored.length > 0 ? [`${IGNORED}${someOf(ignored, 5)}.`] : []), worktree);
}
