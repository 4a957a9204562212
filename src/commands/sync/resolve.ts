// The rebases of `sync --resolve`. Each commit that conflicts goes to the branch's agent, and keeps its author and its
// message. Verify runs once, on the new tip.

import pLimit, { type LimitFunction } from "p-limit";
import { throwIfAborted } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { sumUsage } from "../../base/task.js";
import { formatDollars } from "../../base/units.js";
import { treeOf } from "../../git/merge.js";
import { hookPlace } from "../../land/checkout.js";
import { type Rebase, type RebaseConflict, rebase } from "../../land/rebase.js";
import { Verifier } from "../../land/verify.js";
import type { Project } from "../../repo/project.js";
import { taskOfCommit } from "../../run/queue/repair-rules.js";
import { readWorktreeStatus } from "../../safety/facts/status.js";
import type { Resolution } from "../resolve/options.js";
import { distrustOf, Resolver, type ResolveSubject } from "../resolve/resolver.js";
import { type SyncSubject, syncCommand } from "./choose.js";
import { presentReason, type SkipReason, worktreeReason } from "./leave-alone.js";
import type { SyncPlan } from "./plan.js";
import type { SyncOptions } from "./result.js";

/** Why a conflict stays. Without a hint of its own, it gets the one of any conflict. */
interface Unresolved {
  refusal: string;
  hint?: string | undefined;
}

export type ResolvedRebase = (Rebase & Partial<Unresolved>) | { result: "skipped"; reason: SkipReason };

/** How many branches one sync gives to an agent. One commit on a base can conflict with them all, and each costs money. */
const MOST_BRANCHES = 10;

function subjectOf({ branch = "", worktree, target }: SyncSubject): ResolveSubject {
  return { name: branch, branch, gitDir: worktree?.gitDir, base: target.name };
}

export class ResolvingSync {
  readonly #project: Project;
  readonly #options: SyncOptions;
  readonly #verify: string | undefined;
  readonly #slots: LimitFunction;
  readonly #resolvers = new Map<string | undefined, Resolver>();
  readonly #begun = new Set<Resolver>();
  /** The agents that cannot work now, as for want of credentials, and why. */
  readonly #outOfAction = new Map<string, Unresolved>();

  /** Throws if one of the branches has no agent. */
  constructor(project: Project, subjects: readonly SyncSubject[], options: SyncOptions) {
    this.#project = project;
    this.#options = options;
    this.#verify = options.verify ?? project.config.verify;
    this.#slots = pLimit(project.config.run.maxParallel);
    for (const subject of subjects.map(subjectOf).filter((each) => !distrustOf(project, each)))
      this.#resolvers.set(subject.branch, new Resolver(project, subject, options, this.#verify));
  }

  /** Null if no agent has worked on the branch. */
  resolutionOf(branch: string | undefined, moved: boolean): Resolution | null {
    const resolution = this.#resolvers.get(branch)?.resolution;
    return resolution?.files.length ? { ...resolution, accepted: moved } : null;
  }

  /** Changes no ref and no file of the user's. `commits` are oldest first. */
  async rebase(plan: SyncPlan, commits: readonly string[]): Promise<ResolvedRebase> {
    const project = this.#project;
    const plain = await rebase(project, hookPlace(project, plan.worktree), { commits, onto: plan.onto });
    const resolver = this.#resolvers.get(plan.branch);
    if (plain.result === "conflict" && !resolver)
      return { ...plain, refusal: distrustOf(project, subjectOf(plan)) ?? "" };
    const rebased =
      plain.result === "conflict" && resolver
        ? await this.#slots(() => this.#withAgent(resolver, plan, commits, plain))
        : plain;
    // A branch without a conflict may have waited just as long, for its parent's agent.
    const reason = rebased.result === "rebased" && this.#begun.size > 0 && (await this.#lookAgain(plan));
    return reason ? { result: "skipped", reason } : rebased;
  }

  async #lookAgain({ worktree }: SyncPlan): Promise<SkipReason | undefined> {
    if (!worktree) return undefined;
    const now = await readWorktreeStatus(this.#project, worktree.gitDir, { ignoreCaller: true, leaseHeld: true });
    if (now?.path !== worktree.path) return { detail: "its worktree was moved or removed meanwhile" };
    return worktreeReason(now) ?? presentReason(this.#project, now);
  }

  /** Why no agent may begin on one more branch, if so. */
  #limitFor({ resolution }: Resolver, { branch }: SyncPlan): Unresolved | undefined {
    const { maxCost } = this.#project.config.run;
    const spent = sumUsage([...this.#begun].map((resolver) => resolver.resolution.usage)).costUsd ?? 0;
    const hint = syncCommand({ ...this.#options, all: false, worktrees: [branch] });
    if (maxCost !== undefined && spent >= maxCost)
      return { refusal: `This sync has cost ${formatDollars(spent)}, and run.max_cost allows no more agents.`, hint };
    if (this.#begun.size >= MOST_BRANCHES)
      return { refusal: `One sync gives at most ${MOST_BRANCHES} branches to an agent.`, hint };
    return this.#outOfAction.get(resolution.agent);
  }

  async #withAgent(
    resolver: Resolver,
    plan: SyncPlan,
    commits: readonly string[],
    plain: Extract<Rebase, { result: "conflict" }>,
  ): Promise<Rebase & Partial<Unresolved>> {
    const project = this.#project;
    throwIfAborted(project.context.signal);
    let unresolved = this.#limitFor(resolver, plan);
    if (unresolved) return { ...plain, ...unresolved };
    this.#begun.add(resolver);
    const resolve = async ({ commit, ...merge }: RebaseConflict): Promise<string | undefined> => {
      const task = taskOfCommit(commit.id, commit.message);
      const attempt = await resolver.resolve({ ...merge, work: commit.id, since: commit.parent, task });
      if ("commit" in attempt) return treeOf(project, attempt.commit);
      unresolved = { refusal: attempt.refusal, hint: attempt.outcome.hint };
      if (["credentials", "rate-limited", "missing"].includes(attempt.outcome.ended))
        this.#outOfAction.set(resolver.resolution.agent, unresolved);
      return undefined;
    };
    const rebased = await rebase(project, hookPlace(project, plan.worktree), { commits, onto: plan.onto, resolve });
    if (rebased.result === "conflict") return { ...rebased, ...(unresolved as Unresolved | undefined) };
    if (await this.#passes(resolver, plan, rebased.tip)) return rebased;
    return { ...plain, files: resolver.resolution.files, refusal: "Verify fails on the agent's result." };
  }

  async #passes(resolver: Resolver, { branch, target }: SyncPlan, tip: string): Promise<boolean> {
    const project = this.#project;
    const timeoutMs = this.#options.timeout ?? project.config.run.timeout;
    const verifier = new Verifier(project, { command: this.#verify, base: target.label, branch, timeoutMs });
    if (!verifier.enabled) return true;
    progress(project.context, `Verifying ${branch} as resolved`);
    resolver.note(`verify ${tip}`);
    const { passed } = await verifier.check(tip, resolver.resolution.log).finally(() => verifier.close());
    resolver.resolution.verified = passed;
    return passed;
  }
}
