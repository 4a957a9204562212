import { rmSync } from "node:fs";
import type { WorktreeLocation } from "../../exec/target.js";
import { COPPICE_IDENTITY } from "../../git/commits.js";
import { type GitPlace, git } from "../../git/git.js";
import { withTemporaryIndex } from "../../git/index-file.js";
import { lockFilesIn } from "../../git/lock-files.js";
import { branchRef, branchTip, updateRefs } from "../../git/refs.js";
import { stageAll } from "../../git/stage.js";
import { readStatus } from "../../git/status.js";
import { placeOf, readHead } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { moveAttemptCheckout } from "../../safety/reset/attempt-checkout.js";
import { mayHoldUnwanted } from "../checks/history.js";
import { findTrespass, putBranchesBack } from "../checks/other-branches.js";
import { type Staged, type StageRequest, stageWork } from "../checks/stage.js";
import type { OpenJob } from "./job.js";
import type { SetupOutput } from "./job-files.js";
import { writeSetupOutput } from "./job-files.js";
import { takeBackOwnMarks } from "./own-ticks.js";

/** What was in a worktree before its task began, and so is not the task's work. */
export interface BeforeTask {
  included: readonly string[];
  setup: SetupOutput;
  /** When the task began, in milliseconds since the epoch. */
  began: number;
}

/** Notes what setup left, before the task begins. */
export async function noteSetupOutput(project: Project, location: WorktreeLocation): Promise<SetupOutput> {
  const place = placeOf(project, location);
  const { ignored, changes, untracked } = await readStatus(place, "ignored");
  const output: SetupOutput = { ignored };
  if (changes.length + untracked.length > 0) {
    output.tree = await withTemporaryIndex(async (index) => {
      await git(place, ["read-tree", "HEAD"], index);
      await stageAll(place, assumedRecord(location.gitDir).included ?? [], index);
      return git(place, ["write-tree"], index);
    });
  }
  writeSetupOutput(location.gitDir, output);
  return output;
}

export interface Captured extends Omit<Staged, "paths"> {
  commit: string;
  /** Commits of the agent's that `commit` replaces, because they hold what must not be kept in git. */
  superseded: string[];
  warnings: string[];
  /** Set if nothing was committed, because the work is mixed with that of another branch. */
  trespass?: string | undefined;
}

export interface CaptureSteps {
  /** Hears of a trespass before its traces are changed, so that a kill cannot hide it. */
  onTrespass(flaw: string): void;
  /** Gets all of the work staged, even what the agent had committed, and returns what is staged after it. */
  beforeCommit?: ((request: StageRequest, staged: Staged) => Promise<Staged>) | undefined;
}

async function headOf(project: Project, place: GitPlace): Promise<string | undefined> {
  const { branch, detachedAt } = await readHead(place);
  return branch ? branchTip(project, branch) : detachedAt;
}

/** This commit only carries the work to the merge queue, so no hook or signature may refuse it. */
async function commitStaged(project: Project, place: GitPlace, title: string): Promise<void> {
  const config = ["core.hooksPath=/dev/null", "maintenance.auto=false", "gc.auto=0"];
  const args = ["commit", "--quiet", "--no-gpg-sign", "--cleanup=whitespace", "--untracked-files=no", "--file=-"];
  const identity = project.settings.has("user.email") ? {} : COPPICE_IDENTITY;
  // It exits with 1 when there is nothing to commit.
  await git(place, args, { ...identity, config, input: title, expect: [0, 1] });
}

/** Whether the agent's own commits hold an included file, or something else that no push may carry. */
async function committedTooMuch(
  place: GitPlace,
  from: string,
  head: string,
  included: readonly string[],
): Promise<boolean> {
  const findIncluded = [
    "--literal-pathspecs",
    "rev-list",
    "-1",
    "--full-history",
    `${from}..${head}`,
    "--",
    ...included,
  ];
  return (included.length > 0 && (await git(place, findIncluded)) !== "") || mayHoldUnwanted(place, from, head);
}

/**
 * Commits whatever the attempt left, wherever its HEAD ended up, and puts the job's branch and the worktree on it. After
 * a trespass, the branch is where it began and the worktree is on no branch, with its files as they were.
 */
export async function capture(
  project: Project,
  location: WorktreeLocation,
  job: OpenJob,
  before: BeforeTask,
  steps: CaptureSteps,
): Promise<Captured> {
  const { included, setup, began } = before;
  const place = placeOf(project, location);
  const ref = branchRef(job.branch);
  // Every process of the attempt has ended, so a lock here was left by one that was killed.
  for (const lock of lockFilesIn(location.gitDir)) rmSync(lock, { force: true });
  const head = (await headOf(project, place)) ?? job.from;
  const { moved, flaw: trespass } = await findTrespass(project, location, { ...job, head, began });
  if (trespass) steps.onTrespass(trespass);
  const warnings = trespass || moved.length > 0 ? await putBranchesBack(project, location, head, moved) : [];
  if (trespass) {
    await updateRefs(project, [{ ref, to: job.from }], "task");
    return { commit: job.from, superseded: [], nested: [], leftOut: [], bySetup: [], warnings, trespass };
  }
  await takeBackOwnMarks(project, location, job, began);
  const request = { from: job.from, excluded: [...included, ...setup.ignored], setupTree: setup.tree };
  let staged = await stageWork(project, location, request);
  const hasCommits = head !== job.from;
  const isTainted =
    hasCommits && (staged.leftOut.length > 0 || (await committedTooMuch(place, job.from, head, included)));
  const parent =
    isTainted || (hasCommits && steps.beforeCommit) ? await git(place, ["merge-base", job.from, head]) : head;
  const branchWas = await branchTip(project, job.branch);
  if (parent !== branchWas || (await readHead(place)).branch !== job.branch) {
    await updateRefs(project, [{ ref, to: parent }], "task");
    await git(place, ["symbolic-ref", "HEAD", ref]);
  }
  if (steps.beforeCommit && staged.paths.length > 0) staged = await steps.beforeCommit(request, staged);
  await commitStaged(project, place, job.title);

  const commit = (await branchTip(project, job.branch)) ?? parent;
  if (commit !== job.from || !branchWas || branchWas === head || branchWas === job.from)
    return { ...staged, commit, superseded: isTainted ? [head] : [], warnings };
  // The agent committed on the branch, and then went back to look at where it began.
  await moveAttemptCheckout(project, location, commit, branchWas);
  const again = await capture(project, location, job, before, steps);
  return { ...again, warnings: [...warnings, ...again.warnings] };
}
