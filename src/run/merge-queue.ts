import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createCommit, snapshotCommit } from "../git/commits.js";
import { type GitPlace, git } from "../git/git.js";
import { mergeCommits, treeOf } from "../git/merge.js";
import { branchRef, updateRefs } from "../git/refs.js";
import { linkedMetadata } from "../git/worktrees.js";
import { type Verification, Verifier } from "../lifecycle/verifier.js";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import type { Task } from "../base/task.js";
import { type Limiter, limiter } from "../base/concurrency.js";
import { exists } from "../base/files.js";
import type { Run } from "./context.js";
import { commitMessage } from "./planning/source.js";
import { runPaths } from "./state.js";

/** `onto` is the commit that the work was merged with, and `tree` the result. */
export type MergeResult =
  | { result: "merged"; commit: string }
  | { result: "empty" }
  | { result: "refused"; message: string }
  | { result: "conflict"; onto: string; tree: string; files: string[] }
  | { result: "broken"; onto: string; tree: string; output: string };

type Candidate = { result: "built"; commit: string; onto: string; tree: string };

type Built = Candidate | Exclude<MergeResult, { result: "merged" | "broken" }>;

interface Change {
  work: string;
  /** Take that one commit's changes, and not its history's. */
  pick: boolean | undefined;
  message: string;
}

interface Waiting {
  task: Task;
  signal: AbortSignal;
  resolve(result: MergeResult): void;
  reject(error: unknown): void;
}

/**
 * Lands tasks on the integration branch, one commit each, merging in memory. Those that wait while verify runs are
 * verified together, and the batch is split only if it fails.
 */
export class MergeQueue {
  readonly #run: Run;
  readonly #verifier: Verifier | undefined;
  /** The checkout whose hooks and merge attributes apply. */
  readonly #place: GitPlace;
  readonly #turn: Limiter = limiter(1);
  readonly #waiting: Waiting[] = [];
  readonly #trees = new Map<string, string>();

  constructor(run: Run) {
    const { project, settings, state } = run;
    const { home, context } = project;
    this.#run = run;
    const gitDir = project.bare ? linkedMetadata(home) : project.gitDir;
    this.#place = gitDir && gitDir !== home ? { gitDir, workTree: home, context } : project;
    const options = {
      command: settings.verify ?? "",
      base: state.plan.base,
      warm: settings.warm,
      timeoutMs: settings.timeout,
    };
    this.#verifier = settings.verify ? new Verifier(run.stoppable, options) : undefined;
  }

  /** Resolves when the task's work is on the integration branch, or cannot be put there. */
  submit(task: Task, signal: AbortSignal): Promise<MergeResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ task, signal, resolve, reject });
      void this.#turn(async () => {
        const batch = this.#waiting.splice(0);
        await this.#land(batch).catch((error: unknown) => {
          for (const waiting of batch) waiting.reject(error);
        });
      });
    });
  }

  /** Makes the task's one commit on `onto`, away from the integration branch. */
  alone(task: Task, onto: string, verify: boolean): Promise<MergeResult> {
    return this.#turn(async () => {
      const built = await this.#build(task, onto);
      if (built.result !== "built") return built;
      const { passed, tail } = verify ? await this.#verify(built.commit, [task]) : { passed: true, tail: "" };
      return passed ? { result: "merged", commit: built.commit } : { ...built, result: "broken", output: tail };
    });
  }

  /** Repeats a commit on `onto`. It gives `onto` if that has its changes, and undefined if it cannot be done. */
  async pick(work: string, onto: string): Promise<string | undefined> {
    const message = await git(this.#run.project, ["log", "-1", "--no-show-signature", "--format=%B", work, "--"]);
    const built = await this.#combine({ work, pick: true, message }, onto);
    return built.result === "built" ? built.commit : built.result === "empty" ? onto : undefined;
  }

  /** Verifies a commit as it is. The output stays in `log`. */
  async check(commit: string, log: string): Promise<boolean> {
    return (
      (await this.#verifier?.check(commit, log, { COPPICE_TASK_ID: "", COPPICE_TASK_TITLE: "", COPPICE_ROLE: "task" }))
        ?.passed ?? true
    );
  }

  close(): Promise<void> {
    return this.#turn(async () => this.#verifier?.close());
  }

  #build(task: Task, onto: string): Promise<Built> {
    const { state } = this.#run;
    const { work, pick } = state.task(task.id);
    return this.#combine({ work: work ?? "", pick, message: commitMessage(state.plan.source, task) }, onto);
  }

  async #combine({ work, pick, message }: Change, onto: string): Promise<Built> {
    const { project, stoppable } = this.#run;
    const before = this.#trees.get(onto) ?? (await treeOf(project, onto));
    // Git 2.38 cannot be told the merge base, so a pick gives our tree a stand-in commit beside theirs.
    const ours = pick ? await snapshotCommit(project, before, [`${work}^`], "Stand-in\n") : onto;
    const { tree, clean, conflicts } = await mergeCommits(this.#place, ours, work);
    if (!clean) return { result: "conflict", onto, tree, files: conflicts };
    if (tree === before) return { result: "empty" };
    try {
      const commit = await createCommit(stoppable, this.#place, { tree, parent: onto, message });
      this.#trees.set(commit, tree);
      return { result: "built", commit, onto, tree };
    } catch (error) {
      if (error instanceof CoppiceError && error.code === "commit-refused")
        return { result: "refused", message: error.message };
      throw error;
    }
  }

  async #verify(commit: string, tasks: readonly Task[]): Promise<Verification> {
    const run = this.#run;
    const last = tasks.at(-1);
    if (!this.#verifier || !last) return { passed: true, tail: "" };
    run.commit({ tasks: tasks.map(({ id }) => ({ id, status: "verifying" })) });
    const log = join(runPaths(run.project, run.state.plan.id).logs, "_verify.log");
    rmSync(log, { force: true });
    const verification = await this.#verifier.check(commit, log, {
      COPPICE_TASK_ID: last.id,
      COPPICE_TASK_TITLE: last.title,
      COPPICE_ROLE: "task",
    });
    const own = run.logFor(last);
    if (tasks.length === 1 && !verification.passed && exists(own))
      appendFileSync(own, `\n[verify failed]\n${verification.tail}\n`);
    return verification;
  }

  async #land(batch: readonly Waiting[]): Promise<void> {
    const run = this.#run;
    const chain: (Waiting & Candidate)[] = [];
    const deferred: Waiting[] = [];
    for (const waiting of batch) {
      throwIfAborted(run.signal);
      if (waiting.signal.aborted) {
        waiting.reject(waiting.signal.reason);
        continue;
      }
      const built = await this.#build(waiting.task, chain.at(-1)?.commit ?? run.state.tip);
      if (built.result === "built") chain.push({ ...waiting, ...built });
      // What stands in its way has not passed yet.
      else if (chain.length > 0) deferred.push(waiting);
      else waiting.resolve(built);
    }
    const last = chain.at(-1);
    if (!last) return;
    const { passed, tail } = await this.#verify(
      last.commit,
      chain.map(({ task }) => task),
    );
    if (passed && chain.some(({ signal }) => signal.aborted)) await this.#land(chain);
    else if (passed) await this.#advance(chain, last.commit);
    else if (chain.length === 1) last.resolve({ result: "broken", onto: last.onto, tree: last.tree, output: tail });
    else {
      const half = Math.ceil(chain.length / 2);
      await this.#land(chain.slice(0, half));
      await this.#land(chain.slice(half));
    }
    await this.#land(deferred);
  }

  async #advance(chain: readonly (Waiting & Candidate)[], tip: string): Promise<void> {
    const run = this.#run;
    const { plan, branch, tip: before } = run.state;
    // Until its own branch is made, a task that is not to land on the base stays queued.
    const status = plan.mode === "merge" ? { status: "ready" as const, endedAt: Date.now() } : {};
    run.commit({ tip, tasks: chain.map(({ task, commit }) => ({ id: task.id, commit, merged: true, ...status })) });
    await updateRefs(run.project, [{ ref: branchRef(branch), to: tip, from: before }], "merged");
    for (const { resolve, commit } of chain) resolve({ result: "merged", commit });
  }
}
