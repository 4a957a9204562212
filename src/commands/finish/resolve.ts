// What `finish --merge` does about a conflict. The agent works between two tries at landing, so that other landings need
// not wait for it. The next try squashes its result in place of the branch, and verifies that as it would any squash.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { tryLock } from "../../base/lock.js";
import { git } from "../../git/git.js";
import { branchTip } from "../../git/refs.js";
import type { SquashRequest } from "../../land/squash.js";
import { leaseLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { taskOfCommit } from "../../run/queue/repair-rules.js";
import { readWorktreeStatus } from "../../safety/facts/status.js";
import { moveBranch } from "../../safety/reset/move.js";
import { resolvingAgent } from "../resolve/agent.js";
import { describeResolution, type Resolution } from "../resolve/options.js";
import { distrustOf, Resolver, type ResolveSubject } from "../resolve/resolver.js";
import { presentReason } from "../sync/leave-alone.js";
import { type FinishChoices, finishCommand } from "./options.js";
import { type Finishing, finishObstacle, inspectFinish } from "./state.js";

interface ConflictedMerge {
  onto: string;
  tree: string;
  files: string[];
  forkPoints: readonly string[];
}

/** A squash that conflicts. Its hint says how to resolve it by hand. */
export class SquashConflict extends CoppiceError {
  readonly merge: ConflictedMerge;

  constructor(message: string, hint: string, merge: ConflictedMerge) {
    super("conflict", message, hint);
    this.merge = merge;
  }
}

/** How often the agent is called. The base may move on while it works, and conflict with its result in turn. */
const MOST_ROUNDS = 3;

function subjectOf({ state, facts }: Finishing): ResolveSubject {
  return { name: state.name, branch: state.branch ?? undefined, gitDir: facts?.gitDir, base: state.landsOn };
}

/** Throws if `resolve` was asked for and there is no agent. */
export function requireResolvingAgent(project: Project, finishing: Finishing, options: FinishChoices): void {
  if (options.outcome === "merge" && options.resolve && !distrustOf(project, subjectOf(finishing)))
    resolvingAgent(project, finishing.facts?.gitDir, options, options.verify);
}

export class ResolvingMerge {
  readonly #project: Project;
  readonly #finishing: Finishing;
  readonly #options: FinishChoices;
  readonly #subject: ResolveSubject;
  readonly #verify: string | undefined;
  #resolver: Resolver | undefined;
  /** The agent's result, as one commit on the base. */
  #resolved: string | undefined;

  constructor(project: Project, finishing: Finishing, options: FinishChoices) {
    this.#project = project;
    this.#finishing = finishing;
    this.#options = options;
    this.#verify = options.verify ?? project.config.verify;
    this.#subject = subjectOf(finishing);
  }

  /** Undefined if no agent has worked. */
  get resolution(): Resolution | undefined {
    return this.#resolved === undefined ? undefined : this.#resolver?.resolution;
  }

  /** What to squash in place of the branch, once an agent has resolved it. */
  get work(): Pick<SquashRequest, "work" | "pick"> | undefined {
    return this.#resolved === undefined ? undefined : { work: this.#resolved, pick: true };
  }

  /** Calls `tryToLand` again after each conflict that the agent resolves. */
  async land(tryToLand: () => Promise<string | undefined>): Promise<string | undefined> {
    for (let round = 0; ; round++) {
      try {
        const commit = await tryToLand();
        if (commit && this.resolution)
          Object.assign(this.resolution, { accepted: true, verified: Boolean(this.#verify?.trim()) });
        return commit;
      } catch (error) {
        if (!(error instanceof SquashConflict) || round === MOST_ROUNDS) {
          if (this.#resolver) this.#sayNotTaken(this.#resolver);
          throw error;
        }
        await this.#resolve(error, await this.#resolverFor(error));
      }
    }
  }

  /** Work that was added while the agent worked would be left behind, on a branch that conflicts with its own landing. */
  async requireUnchanged(): Promise<void> {
    if (this.#resolved === undefined) return;
    const { path, name, head, uncommitted } = this.#finishing.state;
    const { state } = await inspectFinish(this.#project, { ...this.#options, worktree: path || name, fetch: false });
    const added = state.uncommitted.filter((file) => !uncommitted.includes(file));
    if (state.head === head && !finishObstacle({ ...state, uncommitted: added })) return;
    const message = `${name} has changed while its conflict was being resolved. Nothing was landed.`;
    throw new CoppiceError("preserved", message, finishCommand(name, { ...this.#options, resolve: true }));
  }

  /**
   * For a worktree that stays after the landing. The base holds its work in another form, so no proof would find that
   * it has landed, and a second `finish` would conflict again. So the branch moves to the squash, as in a sync.
   */
  async moveToLanding(commit: string): Promise<void> {
    const project = this.#project;
    const { state, facts, longLived } = this.#finishing;
    const { branch, head: from } = state;
    if (!this.resolution || longLived || !facts || !branch || !from) return;
    const lease = await tryLock(leaseLock(project, facts.path));
    try {
      const checkout =
        lease && (await readWorktreeStatus(project, facts.gitDir, { ignoreCaller: true, leaseHeld: true }));
      if (!checkout || (await branchTip(project, branch)) !== from || (await presentReason(project, checkout))) return;
      await moveBranch(project, { branch, from, to: commit, checkout, settings: {}, reason: "rebase (landed)" });
    } catch (error) {
      const hint = coppiceCommand(["finish", branch], { "--discard": true, "--confirm": branch });
      warn(project.context, `Could not move ${branch} to what has landed: ${messageOf(error)}`, hint);
    } finally {
      lease?.release();
    }
  }

  /** Throws the conflict, unless the user wants an agent on it and may have one. */
  async #resolverFor({ message, hint, merge }: SquashConflict): Promise<Resolver> {
    if (this.#resolver) return this.#resolver;
    const { resolve, offerResolve } = this.#options;
    const distrust = distrustOf(this.#project, this.#subject);
    if (distrust) throw new CoppiceError("conflict", resolve ? `${message} ${distrust}` : message, hint);
    if (!resolve && !(await offerResolve?.(merge.files)))
      throw new CoppiceError(
        "conflict",
        message,
        `Add --resolve to give it to an agent. ${hint.replace(/^Resolve/, "Or resolve")}`,
      );
    this.#resolver = new Resolver(this.#project, this.#subject, this.#options, this.#verify);
    return this.#resolver;
  }

  async #resolve({ message, hint, merge }: SquashConflict, resolver: Resolver): Promise<void> {
    const { state } = this.#finishing;
    const { forkPoints, ...conflict } = merge;
    const work = this.#resolved ?? state.head ?? "";
    const since = this.#resolved
      ? `${work}^`
      : (forkPoints[0] ?? (await git(this.#project, ["merge-base", work, merge.onto])));
    const task = taskOfCommit(work, this.#options.message ?? state.message);
    const attempt = await resolver.resolve({ ...conflict, work, since, task });
    if ("commit" in attempt) this.#resolved = attempt.commit;
    else {
      const { ended, hint: own } = attempt.outcome;
      const code = ended === "missing" ? "agent-missing" : ended === "credentials" ? "agent-credentials" : "conflict";
      this.#sayNotTaken(resolver);
      throw new CoppiceError(code, `${message} ${attempt.refusal}`, own ?? hint);
    }
  }

  /** An error has no room for a result, and the user must still learn what the agent cost and where its log is. */
  #sayNotTaken({ resolution, logHint }: Resolver): void {
    warn(this.#project.context, describeResolution(resolution), logHint);
  }
}
