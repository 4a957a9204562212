import { scriptEnvironment } from "../apply/environment.js";
import { changedPaths } from "../git/merge.js";
import { readStatus } from "../git/status.js";
import { placeOf } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { throwIfAborted } from "../base/errors.js";
import { runJob } from "../exec/supervise.js";
import { furnish } from "./furnish.js";
import { openScratch, type Scratch } from "./scratch.js";

export interface VerifierOptions {
  command: string;
  base: string | undefined;
  warm?: boolean | undefined;
  /** False skips setup and included files, for a fork's code. Default: true. */
  trusted?: boolean | undefined;
  timeoutMs?: number | undefined;
}

export interface Verification {
  passed: boolean;
  /** The end of the command's output. */
  tail: string;
}

/** A change to one of these calls for setup again. */
const SETUP_INPUTS =
  /(^|\/)(package\.json|[^/]*[.-]lock(b|\.json|\.yaml)?|npm-shrinkwrap\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc\.yml|Cargo\.toml|pyproject\.toml|setup\.py|requirements[^/]*\.txt|Gemfile|go\.(mod|sum)|\.gitmodules|[^/]*\.patch)$/;

/** Runs a command on commits, in one scratch worktree that is made on first use. One check at a time. */
export class Verifier {
  readonly #project: Project;
  readonly #options: VerifierOptions;
  #scratch: Scratch | undefined;
  /** The commit that setup last ran on, and the files that it left. */
  #prepared: { commit: string; files: string[] } | undefined;

  constructor(project: Project, options: VerifierOptions) {
    this.#project = project;
    this.#options = options;
  }

  /** `env` is added to the usual variables. The output is appended to `log`. */
  async check(commit: string, log: string, env: Record<string, string> = {}): Promise<Verification> {
    const { command, base, timeoutMs } = this.#options;
    const { context } = this.#project;
    const scratch = await this.#prepare(commit, env);
    const job = {
      cwd: scratch.path,
      env: { ...(await scriptEnvironment(this.#project, scratch, base)), ...env },
      log,
      context,
    };
    const { code, ended, tail } = await runJob(command, {
      ...job,
      signal: context.signal,
      timeoutMs,
      mark: scratch.mark,
      reap: true,
    });
    throwIfAborted(context.signal);
    return { passed: code === 0 && ended === "exit", tail: ended === "timeout" ? `${tail}\n(timed out)` : tail };
  }

  async close(): Promise<void> {
    await this.#scratch?.close();
    this.#scratch = this.#prepared = undefined;
  }

  async #prepare(commit: string, env: Record<string, string>): Promise<Scratch> {
    const project = this.#project;
    const { base, warm, trusted = true } = this.#options;
    if (this.#scratch) await this.#scratch.moveTo(commit, this.#prepared?.files ?? []);
    this.#scratch ??= await openScratch(project, "verify", commit, trusted);
    const scratch = this.#scratch;
    const changed = this.#prepared && (await changedPaths(project, this.#prepared.commit, commit));
    if (trusted && (!changed || changed.some((path) => SETUP_INPUTS.test(path)))) {
      await furnish(project, scratch, { base, warm, env, mark: scratch.mark });
      const { untracked, ignored } = await readStatus(placeOf(project, scratch), "ignored");
      this.#prepared = { commit, files: [...untracked, ...ignored] };
    }
    return scratch;
  }
}
