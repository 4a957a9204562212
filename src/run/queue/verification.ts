// Runs verify for the merge queue, and decides whose fault a failure is. Nobody is blamed for one failure alone: the
// same files must fail twice, and the commit that they were merged onto must still pass.

import { appendFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { lastLines } from "../../agents/lines.js";
import { CoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { makePrivateDirectory } from "../../base/files.js";
import type { Task } from "../../base/task.js";
import { printable, someOf } from "../../base/text.js";
import { exactDuration } from "../../base/units.js";
import { git } from "../../git/git.js";
import { PLAIN_LOG } from "../../git/log.js";
import { type FailedCheck, type OwnCheck, Verifier } from "../../land/verify.js";
import type { Run } from "../context.js";
import { labelled } from "../logs/labels.js";
import { writeNote } from "../logs/notes.js";
import { resumeCommand } from "../report/next-commands.js";
import { runPaths } from "../state/state.js";

export interface CheckFailure extends FailedCheck {
  /** The end of the command's output. */
  output: string;
}

/** Such as "fails" or "times out after 5m". */
export const howItFails = ({ timedOutAfterMs }: FailedCheck): string =>
  timedOutAfterMs === undefined ? "fails" : `times out after ${exactDuration(timedOutAfterMs)}`;

/** Verify fails on a commit that holds no unverified work of any task. */
export class RedBaseError extends CoppiceError {
  readonly commit: string;

  constructor(commit: string, message: string, hint: string) {
    super("verify-failed", message, hint);
    this.commit = commit;
  }
}

const NO_TASK = { id: "", title: "", role: "task" } as const;

const ownCheckOf = ({ id, title, verify, timeoutMs }: Task): OwnCheck[] =>
  verify?.trim() ? [{ command: verify, timeoutMs, task: { id, title, role: "task" } }] : [];

export class Verification {
  /** Whether the project has a verify command. A task may have its own without that. */
  readonly enabled: boolean;
  readonly #run: Run;
  readonly #verifier: Verifier;
  /** The failures of each merged tree so far. A batch that is split comes back to the same tree in its last half. */
  readonly #failures = new Map<string, CheckFailure[]>();
  /** The commit of the base that passed last. */
  #passingBase: string | undefined;
  /** The commits that have passed as they are. */
  readonly #passed = new Set<string>();
  /** What is being verified, for the messages of its setup. */
  #subject = "";

  constructor(run: Run) {
    const { verify: command, warm, timeout: timeoutMs } = run.settings;
    this.#run = run;
    const project = labelled(run.stoppable, () => `verify of ${this.#subject}`);
    this.#verifier = new Verifier(project, { command, base: run.state.plan.base, warm, timeoutMs });
    this.enabled = this.#verifier.enabled;
  }

  close(): Promise<void> {
    return this.#verifier.close();
  }

  logOf(name: "verify" | "base" | "added"): string {
    return join(runPaths(this.#run.project, this.#run.state.plan.id).logs, `_${name}.log`);
  }

  appliesTo(tasks: readonly Task[]): boolean {
    return this.enabled || tasks.some((task) => ownCheckOf(task).length > 0);
  }

  /**
   * Verifies the merged work of these tasks. Several are tried once, since splitting them tries again. The failure of
   * a single task is its own: if it is the base's, this throws a `RedBaseError`.
   */
  async ofTasks(
    { commit, tree, onto }: { commit: string; tree: string; onto: string },
    tasks: readonly Task[],
  ): Promise<CheckFailure | undefined> {
    const run = this.#run;
    const last = tasks.at(-1);
    if (!last) return undefined;
    const own = tasks.flatMap(ownCheckOf);
    const commands = [run.settings.verify, ...own.map(({ command }) => command)];
    const earlier = (this.#failures.get(tree) ?? []).filter(({ command }) => commands.includes(command));
    const log = this.logOf("verify");
    rmSync(log, { force: true });
    const label = { id: last.id, title: last.title, role: "task" } as const;
    this.#subject = someOf(tasks.map(({ id }) => id));
    const { failed, tail } = await this.#verifier.check(commit, log, label, own);
    if (!failed) {
      this.#failures.delete(tree);
      if (earlier[0]) this.#warnOfFlaky(last.id, earlier[0], this.#keepOutput(last, earlier[0]));
      for (const task of tasks) writeNote(run.logFor(task), "verify passed", lastLines(tail, 10).join("\n"));
      return undefined;
    }
    const failure = { ...failed, output: tail };
    this.#failures.set(tree, [...earlier, failure]);
    if (tasks.length > 1) return failure;
    if (earlier.length === 0) {
      progress(run.project.context, `${last.id}: Verify ${howItFails(failure)}. Trying it once more.`);
      return this.ofTasks({ commit, tree, onto }, tasks);
    }
    // A commit that passed an hour ago may fail now, for want of a server or of room on the disk.
    if (!failure.isOwn) await this.#requirePassing(onto);
    this.#keepOutput(last, failure);
    return failure;
  }

  /** Verifies a commit as it is, and once more if it fails. The output stays in `log`. */
  async ofCommit(commit: string, log: string): Promise<FailedCheck | undefined> {
    const { project, state } = this.#run;
    this.#subject = commit.slice(0, 7);
    const { failed: first } = await this.#verifier.check(commit, log, NO_TASK);
    if (!first) return void this.#passed.add(commit);
    progress(project.context, `Verify ${howItFails(first)} on ${commit.slice(0, 7)}. Trying it once more.`);
    const { failed } = await this.#verifier.check(commit, log, NO_TASK);
    // A report keeps its warnings with tasks, so this one goes to the first that has yet to land.
    const next = [...state.tasks.values()].find(({ stage }) => !("commit" in stage) || stage.status === "ready");
    if (!failed && next) this.#warnOfFlaky(next.id, first, log, ` on ${state.plan.base} at ${commit.slice(0, 7)}`);
    if (!failed) this.#passed.add(commit);
    return failed;
  }

  hasPassed(commit: string): boolean {
    return this.#passed.has(commit);
  }

  /** Throws a `RedBaseError` unless work can go on top of the commit that the base has moved to. */
  async requirePassingBase(commit: string): Promise<void> {
    if (commit !== this.#passingBase) await this.#requirePassing(commit, true);
    this.#passingBase = commit;
  }

  async #requirePassing(commit: string, isNew = false): Promise<void> {
    const { project, state, settings } = this.#run;
    if (!this.enabled || settings.allowFailingBase) return;
    const { base } = state.plan;
    if (isNew) progress(project.context, `Verifying ${base}, which has moved`);
    const log = this.logOf("base");
    rmSync(log, { force: true });
    const failed = await this.ofCommit(commit, log);
    if (!failed) return;
    const named = printable(await git(project, ["log", "-1", ...PLAIN_LOG, "--format=%h (%s)", commit, "--"]));
    const where = isNew ? `the base ${base}, which has moved to ${named}` : `${named} too, where it had passed`;
    const cure = failed.timedOutAfterMs === undefined ? "Correct that" : "Correct that or raise --timeout";
    throw new RedBaseError(
      commit,
      `Verify ${howItFails(failed)} on ${where}. No task is to blame, and finished work is kept. The output is in ${log}.`,
      `${cure} (if the tasks are to fix it, add --allow-failing-base), then: ${resumeCommand(state.plan)}`,
    );
  }

  /** Adds the output to the task's log, and returns where that is. */
  #keepOutput(task: Task, { output, timedOutAfterMs }: CheckFailure): string {
    const log = this.#run.logFor(task);
    makePrivateDirectory(dirname(log));
    const heading = timedOutAfterMs === undefined ? "verify failed" : "verify timed out";
    appendFileSync(log, `\n[${heading}]\n${output}\n`, { mode: 0o600 });
    return log;
  }

  #warnOfFlaky(id: string, { timedOutAfterMs, isOwn, command }: FailedCheck, log: string, where = ""): void {
    const what = isOwn ? `The verify \`${printable(command)}\`` : "Verify";
    const how = timedOutAfterMs === undefined ? "failed" : "timed out";
    this.#run.warn(id, `${what} is flaky${where}: it ${how}, and then passed on the same files. See ${log}.`);
  }
}
