import type { LimitFunction } from "p-limit";
import pLimit from "p-limit";
import { throwIfAborted } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { letQueuePass } from "../../base/lock.js";
import type { Task } from "../../base/task.js";
import { type GitPlace, git } from "../../git/git.js";
import { PLAIN_LOG } from "../../git/log.js";
import type { Squash, Squashed, SquashRequest } from "../../land/squash.js";
import { squash } from "../../land/squash.js";
import { SHORTEST_CHAIN, squashChain } from "../../land/squash-chain.js";
import { repositoryLock } from "../../repo/locks.js";
import { mainPlace } from "../../repo/project.js";
import type { Run } from "../context.js";
import { commitMessage } from "../planning/task-message.js";
import type { TaskChange, Work } from "../state/task-state.js";
import { followRemote } from "./follow-remote.js";
import { moveIntegrationBranch } from "./integration-branch.js";
import { EarlyLandings, landsEach } from "./land-each.js";
import { holdsReadyWork, MOST_BASE_MOVES, movedBase, requeue } from "./land-on-base.js";
import { type CheckFailure, RedBaseError, Verification } from "./verification.js";

/** `onto` is the commit that the work was merged with, and `tree` the result. */
export type MergeResult =
  | { result: "merged"; commit: string }
  | Exclude<Squash, Squashed>
  | ({ result: "verify-failed"; onto: string; tree: string } & CheckFailure);

interface Submission {
  task: Task;
  work: Work;
  signal: AbortSignal;
  resolve(result: MergeResult): void;
  reject(error: unknown): void;
}

/**
 * Lands tasks on the integration branch, one commit each, merging in memory. Those that wait while verify runs are
 * verified together, and the batch is split only if it fails.
 */
export class MergeQueue {
  readonly verification: Verification;
  /** Set once verify is found to fail without any task's work. No new task starts then. */
  redBase: RedBaseError | undefined;
  readonly #run: Run;
  readonly #landings: EarlyLandings;
  /** The checkout whose hooks and merge attributes apply. */
  readonly #place: GitPlace;
  readonly #oneAtATime: LimitFunction = pLimit(1);
  readonly #waiting: Submission[] = [];
  /** The tree of each commit made here, which saves asking git when the next task is merged onto it. */
  readonly #trees = new Map<string, string>();
  /** Commits that the integration branch is known to hold, and its tip when that was known. */
  #held = { tip: "", commits: new Set<string>() };

  constructor(run: Run) {
    this.#run = run;
    this.#place = mainPlace(run.project);
    this.verification = new Verification(run);
    this.#landings = new EarlyLandings(run);
  }

  /** Whether the project has a verify command. */
  get verifies(): boolean {
    return this.verification.enabled;
  }

  /** Resolves when the task's work is on the integration branch, or cannot be put there. */
  submit(task: Task, work: Work, signal: AbortSignal): Promise<MergeResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ task, work, signal, resolve, reject });
      void this.#oneAtATime(async () => {
        // Tasks that are queueing to remove their worktrees come here next, and one long chain costs less than many short.
        if (this.#waiting.length > 0) await letQueuePass(repositoryLock(this.#run.project), SHORTEST_CHAIN);
        const batch = this.#waiting.splice(0);
        await this.#land(batch).catch((error: unknown) => {
          for (const submission of batch) submission.reject(error);
        });
      });
    });
  }

  /** Makes the task's one commit on the commit that it started from, away from the integration branch. */
  squashAlone(task: Task, work: Work, { verify }: { verify: boolean }): Promise<MergeResult> {
    return this.#oneAtATime(async () => {
      const built = await this.#build(task, work, work.onto);
      if (built.result !== "squashed") return built;
      const failure = verify ? await this.#verify(built, [{ task, work }]) : undefined;
      return failure ? { ...built, ...failure, result: "verify-failed" } : { result: "merged", commit: built.commit };
    });
  }

  /** Repeats a commit on `onto`. It gives `onto` if that has its changes, and undefined if it cannot be done. */
  async pick(work: string, onto: string): Promise<string | undefined> {
    const message = await git(this.#run.project, ["log", "-1", ...PLAIN_LOG, "--format=%B", work, "--"]);
    const built = await this.#squash({ work, onto, pick: true, message });
    return built.result === "squashed" ? built.commit : built.result === "empty" ? onto : undefined;
  }

  /** With `--land-each`: lands the tasks that are ready. If the base has moved on, it returns where that is now. */
  async landEarly(): Promise<string | undefined> {
    return landsEach(this.#run) && holdsReadyWork(this.#run) ? this.#landings.land() : undefined;
  }

  close(): Promise<void> {
    return this.#oneAtATime(() => this.verification.close());
  }

  #build(task: Task, { commit, pick, onto: start }: Work, onto: string): Promise<Squash> {
    // The work may have begun on commits that have since been taken off the base, and must not bring them back.
    const forkPoints = start === onto || this.#isHeld(start) ? [] : [start];
    return this.#squash({ work: commit, onto, pick, forkPoints, message: commitMessage(this.#run.state.plan, task) });
  }

  #isHeld(commit: string): boolean {
    const { tip } = this.#run.state;
    if (this.#held.tip !== tip) this.#held = { tip, commits: new Set([tip]) };
    return this.#held.commits.has(commit);
  }

  /** Builds a batch's first few commits on the tip all at once, as far as each is a plain merge. */
  async #buildTogether(batch: readonly Submission[]): Promise<(Submission & Squashed)[]> {
    const { stoppable, state } = this.#run;
    const end = batch.findIndex(({ work, signal }) => signal.aborted || work.pick || !this.#isHeld(work.onto));
    const plain = end < 0 ? batch : batch.slice(0, end);
    const pieces = plain.map(({ task, work }) => ({
      work: work.commit,
      start: work.onto,
      message: commitMessage(state.plan, task),
    }));
    const built = await squashChain(stoppable, this.#place, state.tip, pieces);
    for (const { commit, tree } of built) this.#trees.set(commit, tree);
    return plain.flatMap((submission, index) => (built[index] ? { ...submission, ...built[index] } : []));
  }

  async #squash(request: SquashRequest): Promise<Squash> {
    const ontoTree = this.#trees.get(request.onto);
    const squashed = await squash(this.#run.stoppable, this.#place, { ...request, ontoTree });
    if (squashed.result === "squashed") this.#trees.set(squashed.commit, squashed.tree);
    return squashed;
  }

  async #verify(
    merged: Squashed,
    batch: readonly Pick<Submission, "task" | "work">[],
  ): Promise<CheckFailure | undefined> {
    const tasks = batch.map(({ task }) => task);
    if (!this.verification.appliesTo(tasks)) return undefined;
    this.#run.commit({ tasks: batch.map(({ task, work }) => ({ id: task.id, stage: { status: "verifying", work } })) });
    return this.verification.ofTasks(merged, tasks).catch((error: unknown) => {
      if (error instanceof RedBaseError) this.redBase = error;
      throw error;
    });
  }

  /** With `--land-each`: goes on from where the base is now. Work keeps gathering on the old tip if that commit is red. */
  async #followBase(): Promise<void> {
    const run = this.#run;
    if (!landsEach(run) || this.redBase || holdsReadyWork(run)) return;
    // What others have pushed would waste the verify, if it were found only at the landing. An error is ignored here,
    // since the landing tries again and reports it.
    if (this.verifies) await followRemote(run, run.signal).catch(() => throwIfAborted(run.signal));
    const moved = await movedBase(run);
    if (!moved) return;
    try {
      await this.verification.requirePassingBase(moved);
      await requeue(run, moved);
    } catch (error) {
      if (!(error instanceof RedBaseError)) throw error;
      this.redBase = error;
    }
  }

  /** `tries` counts how often the base has moved away under this batch. */
  async #land(batch: readonly Submission[], tries = 1): Promise<void> {
    const run = this.#run;
    if (batch.length === 0) return;
    await this.#followBase();
    const chain = await this.#buildTogether(batch);
    throwIfAborted(run.signal);
    const deferred: Submission[] = [];
    for (const submission of batch.slice(chain.length)) {
      throwIfAborted(run.signal);
      if (submission.signal.aborted) {
        submission.reject(submission.signal.reason);
        continue;
      }
      const built = await this.#build(submission.task, submission.work, chain.at(-1)?.commit ?? run.state.tip);
      if (built.result === "squashed") chain.push({ ...submission, ...built });
      // It may conflict only with a task ahead of it that will fail verify, so it is tried again after those.
      else if (chain.length > 0) deferred.push(submission);
      else submission.resolve(built);
    }
    const last = chain.at(-1);
    if (!last) return;
    const failure = await this.#verify(last, chain);
    // A task that was cancelled during the verify must not land, so the chain is built again without it.
    if (!failure && chain.some(({ signal }) => signal.aborted)) await this.#land(chain);
    else if (!failure) await this.#advance(chain, last.commit, tries);
    else if (chain.length === 1)
      last.resolve({ ...failure, result: "verify-failed", onto: last.onto, tree: last.tree });
    else {
      const half = Math.ceil(chain.length / 2);
      await this.#land(chain.slice(0, half));
      await this.#land(chain.slice(half));
    }
    await this.#land(deferred);
  }

  async #advance(chain: readonly (Submission & Squashed)[], tip: string, tries: number): Promise<void> {
    const run = this.#run;
    const before = run.state.tip;
    const mayStartOver = landsEach(run) && !this.redBase && !holdsReadyWork(run) && tries < MOST_BASE_MOVES;
    if (run.state.plan.mode === "merge") {
      const endedAt = Date.now();
      const tasks = chain.map(
        ({ task, commit }): TaskChange => ({
          id: task.id,
          stage: { status: "ready", commit, ownCommit: true },
          endedAt,
        }),
      );
      run.commit({ tip, tasks });
    } else {
      // A task that is not to land on the base keeps its status until its own branch is made, so there is no event.
      const status = this.verifies ? "verifying" : "queued";
      const tasks = chain.map(
        ({ task, work, commit }): TaskChange => ({ id: task.id, stage: { status, work: { ...work, merged: commit } } }),
      );
      run.state.commit({ tip, tasks });
    }
    this.#held.tip = tip;
    for (const { commit } of chain) this.#held.commits.add(commit);
    await moveIntegrationBranch(run, "merged");
    const moved = await this.landEarly();
    // The base has moved during the verify. These tasks are still waiting for their answer, so they can go round again.
    if (moved && mayStartOver) {
      run.commit({
        tip: before,
        tasks: chain.map(({ task, work }) => ({ id: task.id, stage: { status: "queued", work } })),
      });
      await moveIntegrationBranch(run, "requeued");
      return this.#land(chain, tries + 1);
    }
    if (moved)
      progress(
        run.project.context,
        `${run.state.plan.base} has moved, so the finished work waits for the end of the run.`,
      );
    for (const { resolve, commit } of chain) resolve({ result: "merged", commit });
  }
}
