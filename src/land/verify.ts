import { join } from "node:path";
import { progress } from "../base/events.js";
import { exists, readText } from "../base/files.js";
import { LogFile } from "../base/log-file.js";
import { runCode } from "../exec/run-code.js";
import type { Target, TaskLabel } from "../exec/target.js";
import { mayHaveHook } from "../git/hooks.js";
import { readRefs } from "../git/refs.js";
import { baseNamed, landingTip } from "../repo/bases.js";
import { projectScripts } from "../repo/config/scripts.js";
import type { Project } from "../repo/project.js";
import type { SetupReport } from "../setup/run-setup.js";
import { setUpWorktree } from "../setup/setup.js";
import type { ScratchWorktree } from "../worktree/scratch.js";
import { openScratch } from "../worktree/scratch.js";

export interface VerifierOptions {
  /** Blank means that there is nothing to verify, so that every commit passes. */
  command: string | undefined;
  base: string;
  /** The branch that the code comes from, if there is just one. A fork's gets no setup and no included files. */
  branch?: string | undefined;
  warm?: boolean | undefined;
  timeoutMs?: number | undefined;
}

/** A check that one task must pass as well as the project's. */
export interface OwnCheck {
  command: string;
  task: TaskLabel;
  /** Default: that of the project's check. */
  timeoutMs?: number | undefined;
}

export interface FailedCheck {
  command: string;
  /** It is an `OwnCheck`. */
  isOwn: boolean;
  timedOutAfterMs?: number | undefined;
}

export interface Verification {
  passed: boolean;
  /** Set unless it passed. A failed setup counts as a failure of the first check. */
  failed?: FailedCheck;
  /** The end of the command's output. */
  tail: string;
}

const problemsOf = (setup: SetupReport | undefined): string[] => setup?.problem?.split("; ") ?? [];

/** Puts setup's output where the check's would be, since that is what the user and a fixing agent are shown. */
function failedInSetup({ log: setupLog, problem }: SetupReport, log: string): Verification {
  const file = new LogFile(log);
  file.write(Buffer.from(`${(setupLog && readText(setupLog)) ?? ""}Setup fails in a fresh checkout: ${problem}\n`));
  return { passed: false, tail: file.close() };
}

/**
 * Runs the project's check on commits, one at a time, in a scratch worktree outside the main checkout.
 *
 * What was generated for one commit must not decide the check of another, and there is no knowing which files a setup
 * script or a hook reads. So each commit gets a new worktree and its own setup, with only a proven spare carried over.
 * A worktree serves again only if it holds nothing but what git checked out and the check wrote. The latter is deleted.
 */
export class Verifier {
  /** False if there is no command. */
  readonly enabled: boolean;
  readonly #project: Project;
  readonly #options: VerifierOptions;
  #scratch: ScratchWorktree | undefined;
  #reusable = false;
  /** How the detected installs fail on the base, once that has been tried. */
  #onBase: { tip: string; problems: string[] } | undefined;

  constructor(project: Project, options: VerifierOptions) {
    this.#project = project;
    this.#options = options;
    this.enabled = Boolean(options.command?.trim());
  }

  /**
   * Runs the project's check and then each of `own`, until one fails, and appends their output to `log`. A commit that
   * cannot be set up fails, as it would in a fresh clone.
   */
  async check(commit: string, log: string, task?: TaskLabel, own: readonly OwnCheck[] = []): Promise<Verification> {
    const project = this.#project;
    const { command: shared = "", base, warm, timeoutMs: limit } = this.#options;
    const checks = [
      ...(this.enabled ? [{ command: shared, task, timeoutMs: limit, isOwn: false }] : []),
      ...own.map((check) => ({ ...check, timeoutMs: check.timeoutMs ?? limit, isOwn: true })),
    ];
    const [first] = checks;
    let tail = "";
    if (!first) return { passed: true, tail };
    const target: Target = { ...(await this.#checkOut(commit)), base, task };
    const setup = await setUpWorktree(project, target, { warm });
    this.#reusable = setup?.status === "none" && !this.#hasCheckoutSteps(target.path);
    if (setup?.status === "failed" && !(await this.#isExcused(commit, setup)))
      return { ...failedInSetup(setup, log), failed: { command: first.command, isOwn: first.isOwn } };
    for (const { command, isOwn, timeoutMs, task: label } of checks) {
      const outcome = await runCode(project, { ...target, task: label, log }, "verify", command, { timeoutMs });
      tail = outcome.tail;
      if (outcome.ended === "timeout")
        return { passed: false, tail: `${tail}\n(timed out)`, failed: { command, isOwn, timedOutAfterMs: timeoutMs } };
      if (outcome.failed) return { passed: false, tail, failed: { command, isOwn } };
    }
    return { passed: true, tail };
  }

  async close(): Promise<void> {
    const scratch = this.#scratch;
    this.#scratch = undefined;
    await scratch?.close();
  }

  /**
   * A detected install is only coppice's guess at what the project needs. One that fails on the base too, as for want of
   * its program, says nothing about the commit, so the check itself decides.
   */
  async #isExcused(commit: string, setup: SetupReport): Promise<boolean> {
    const project = this.#project;
    if (projectScripts(project.mainCheckout, project.config).setup) return false;
    const tip = await landingTip(project, baseNamed(project, await readRefs(project), this.#options.base));
    if (!tip) return false;
    if (this.#onBase?.tip !== tip)
      this.#onBase = { tip, problems: problemsOf(commit === tip ? setup : await this.#trySetup(tip)) };
    return problemsOf(setup).every((problem) => this.#onBase?.problems.includes(problem));
  }

  async #trySetup(commit: string): Promise<SetupReport | undefined> {
    const { base, warm } = this.#options;
    const { context } = this.#project;
    progress(context, `Trying the same install on ${base}`);
    const quiet = { ...this.#project, context: { ...context, onEvent: undefined } };
    const scratch = await openScratch(quiet, "verify", commit);
    return setUpWorktree(quiet, { ...scratch, base }, { warm }).finally(scratch.close);
  }

  /** Whether a checkout does more than write tracked files, which moving to another commit would not repeat. */
  #hasCheckoutSteps(path: string): boolean {
    return exists(join(path, ".gitmodules")) || mayHaveHook(this.#project, "post-checkout");
  }

  async #checkOut(commit: string): Promise<ScratchWorktree> {
    if (this.#reusable) await this.#scratch?.moveTo(commit);
    else await this.close();
    this.#reusable = false;
    this.#scratch ??= await openScratch(this.#project, "verify", commit, this.#options.branch);
    return this.#scratch;
  }
}
