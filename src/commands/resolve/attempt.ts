// One call of an agent on one conflict, in a scratch worktree that lives only as long as the call.

import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "../../agents/choose.js";
import { fitsOpeningPrompt } from "../../agents/invocation.js";
import { resolvePrompt } from "../../agents/prompt.js";
import { coppiceCommand } from "../../base/command-line.js";
import { messageOf, throwIfAborted } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { exists } from "../../base/files.js";
import type { Task } from "../../base/task.js";
import { someOf } from "../../base/text.js";
import { type AgentOutcome, runAgent } from "../../exec/agent.js";
import type { Target } from "../../exec/target.js";
import { COPPICE_IDENTITY, snapshotCommit } from "../../git/commits.js";
import { git } from "../../git/git.js";
import { lockFilesIn } from "../../git/lock-files.js";
import { changedPaths } from "../../git/merge.js";
import { resolveCommit } from "../../git/refs.js";
import { submodulesOf } from "../../git/submodules.js";
import { placeOf } from "../../git/worktrees.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { noteSetupOutput } from "../../run/attempts/capture.js";
import { flawIn, pausedFlaw } from "../../run/attempts/flaws.js";
import type { SetupOutput } from "../../run/attempts/job-files.js";
import { findTrespass, putBranchesBack } from "../../run/checks/other-branches.js";
import { type Hooked, runPreCommit, sayIfHookIsSkipped } from "../../run/checks/pre-commit.js";
import { stageWork } from "../../run/checks/stage.js";
import { describeLeftOut } from "../../run/checks/unwanted.js";
import { commitsOnOtherSide, flawInRepair } from "../../run/queue/repair-rules.js";
import { withRepositoryLock } from "../../safety/journal/recovery.js";
import { linkWorktree } from "../../safety/repair/link.js";
import { setAside } from "../../safety/store/set-aside.js";
import { setUpWorktree } from "../../setup/setup.js";
import { findSetupProblem, withSetupNotice } from "../../setup/state.js";
import { openScratch } from "../../worktree/scratch.js";

export interface Conflict {
  /** The commit whose changes are wanted. */
  work: string;
  /** The commit of its history after which those begin. */
  since: string;
  /** What the changes are meant to do. */
  task: Task;
  /** What they were being put on. */
  onto: string;
  /** The merged files, with conflict markers. */
  tree: string;
  files: string[];
}

export interface AttemptSettings {
  agent: Agent;
  branch: string | undefined;
  base: string;
  log: string;
  timeoutMs: number | undefined;
}

/** `commit` has the resolved files, and `onto` as its only parent. `changed` is what the agent changed. */
type Answer = { commit: string; changed: string[] } | { refusal: string };

export type Attempt = Answer & { outcome: AgentOutcome };

async function promptFor(project: Project, { work, task, onto, files }: Conflict, base: string): Promise<string> {
  const sides = `This is commit ${work}, which is being put on ${base}.
In each conflict the first part is from ${base}, and the second from this commit.
The two sides are also the parents of HEAD, in that order: \`git show HEAD^2:FILE\` prints this commit's version.`;
  return resolvePrompt({
    task: { ...task, description: `${task.description}\n\n${sides}`.trim() },
    rules: project.config.run.rules,
    files,
    others: await commitsOnOtherSide(project, work, onto, files),
  });
}

/** Puts back the branches that the agent moved. Returns why its work cannot be taken, if it is mixed with another's. */
async function trespassIn(project: Project, target: Target, from: string, began: number): Promise<string | undefined> {
  const head = (await resolveCommit(placeOf(project, target), "HEAD")) ?? from;
  const { moved, flaw } = await findTrespass(project, target, { from, head, base: target.base ?? "", began });
  // On the commit that it began at, the `pre-commit` hook sees all of the agent's work as staged.
  for (const warning of await putBranchesBack(project, target, from, moved)) warn(project.context, warning);
  return flaw;
}

/** Commits the files as the agent left them, without what a run leaves out too. Its own commits are not kept. */
async function commitFiles(
  project: Project,
  target: Target,
  setup: SetupOutput,
  { from, onto }: { from: string; onto: string },
): Promise<{ commit: string } | { refusal: string }> {
  const excluded = [...(assumedRecord(target.gitDir).included ?? []), ...setup.ignored];
  const request = { from, excluded, setupTree: setup.tree };
  const before = await stageWork(project, target, request);
  sayIfHookIsSkipped(project);
  const isChecked = project.config.preCommit && before.paths.length > 0;
  const { staged, refusal, warning }: Hooked = isChecked
    ? await runPreCommit(project, target, request, before)
    : { staged: before };
  if (warning) warn(project.context, warning);
  const tree = await git(placeOf(project, target), ["write-tree"]);
  if (staged.leftOut.length > 0) {
    const paths = staged.leftOut.map(({ path }) => path);
    const id = await withRepositoryLock(project, () => setAside(project, target.path, paths, { routine: true }));
    warn(project.context, describeLeftOut(staged.leftOut), `To get it back: ${coppiceCommand(["restore", id])}`);
  }
  if (refusal) return { refusal: refusal.message };
  return { commit: await snapshotCommit(project, tree, [onto], "Resolved\n", COPPICE_IDENTITY) };
}

/** An agent that goes back to its own side's commit leaves no marker, but takes back all that the other side did. */
async function revertFlaw(
  project: Project,
  conflict: Conflict,
  commit: string,
  changed: readonly string[],
): Promise<string | undefined> {
  const unlikeWork = new Set(await changedPaths(project, conflict.work, commit));
  const reverted = changed.filter((path) => !conflict.files.includes(path) && !unlikeWork.has(path));
  return reverted.length > 0 ? `The agent took back the other side's changes to ${someOf(reverted)}.` : undefined;
}

/** Judges what an agent that ended well has left. */
async function answerIn(
  project: Project,
  target: Target,
  setup: SetupOutput,
  conflict: Conflict,
  from: string,
): Promise<Answer> {
  const { work, since, onto } = conflict;
  if (!exists(target.path)) return { refusal: "The agent deleted its worktree." };
  if (!exists(join(target.path, ".git"))) linkWorktree(target.path, target.gitDir);
  const paused = pausedFlaw(target);
  if (paused) return { refusal: paused };
  const committed = await commitFiles(project, target, setup, { from, onto });
  if ("refusal" in committed) return committed;
  const { commit } = committed;
  const changed = await changedPaths(project, from, commit);
  const repair = { onto, from, commit: changed.length > 0 ? commit : from };
  const refusal =
    (await flawIn(
      project,
      target,
      { role: "resolve", from },
      repair.commit,
      await submodulesOf(project, placeOf(project, target)),
    )) ??
    (await flawInRepair(project, { onto: since, commit: work }, repair, "the branch's")) ??
    (await revertFlaw(project, conflict, commit, changed));
  return refusal ? { refusal } : { commit, changed };
}

/** No ref and no file of the user's changes. An interrupt throws. */
export async function attemptToResolve(
  project: Project,
  conflict: Conflict,
  { agent, branch, base, log, timeoutMs }: AttemptSettings,
): Promise<Attempt> {
  const { work, task, onto, tree } = conflict;
  const from = await snapshotCommit(project, tree, [onto, work], `Merge to resolve: ${task.title}\n`, COPPICE_IDENTITY);
  const scratch = await openScratch(project, "resolve", from, branch);
  try {
    const target: Target = { ...scratch, base, log, task: { id: task.id, title: task.title, role: "resolve" } };
    await setUpWorktree(project, target);
    const setup = await noteSetupOutput(project, target);
    const problem = await findSetupProblem(project, scratch, { leaseHeld: true });
    const prompt = withSetupNotice(await promptFor(project, conflict, base), problem);
    // A session's agent command expects its prompt in this variable, and a run's on stdin. So a command gets both.
    const env = agent.command !== undefined && fitsOpeningPrompt(prompt) ? { COPPICE_PROMPT: prompt } : {};
    const began = Date.now();
    const outcome = await runAgent(project, target, agent, { prompt, timeoutMs, env });
    // Every process of the agent has ended, so a lock here was left by one that was killed.
    for (const lock of lockFilesIn(target.gitDir)) rmSync(lock, { force: true });
    const trespass = exists(target.path) ? await trespassIn(uninterruptible(project), target, from, began) : undefined;
    throwIfAborted(project.context.signal);
    if (outcome.ended !== "done") return { outcome, refusal: outcome.message.replace(/\.?$/, ".") };
    if (trespass) return { outcome, refusal: trespass };
    return { outcome, ...(await answerIn(project, target, setup, conflict, from)) };
  } finally {
    await scratch.close().catch((error: unknown) => {
      warn(
        project.context,
        `Could not remove ${scratch.path}: ${messageOf(error)}`,
        "See what is left: coppice doctor",
      );
    });
  }
}
