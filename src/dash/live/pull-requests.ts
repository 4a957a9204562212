// Keeps the cache of pull requests fresh while the dashboard is open. `list` reads that cache, so the rows follow.

import { type CoppiceError, toCoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { MINUTE, SECOND } from "../../base/units.js";
import type { CachedPullRequest } from "../../commands/list/pull-request-cache.js";
import { readRefs, remoteRef } from "../../git/refs.js";
import { pushRemoteOf } from "../../git/remote.js";
import { type Project, withProject } from "../../repo/project.js";
import type { Row } from "../rows.js";

/** How often the remote-tracking refs are read for signs of a push. */
const CHECK_EVERY = 5 * SECOND;
const RESTS = { afterPush: 15 * SECOND, pending: MINUTE, settled: 3 * MINUTE, longest: 30 * MINUTE };

interface Problem {
  message: string;
  hint?: string;
}

export interface Pace {
  /** How many calls in a row have had no answer. */
  failures: number;
  wasPushed: boolean;
  /** Some request's checks are running. */
  isPending: boolean;
}

/** How long the forge is left alone after a call. */
export function restFor({ failures, wasPushed, isPending }: Pace): number {
  if (failures > 0) return Math.min(RESTS.longest, RESTS.settled * 2 ** (failures - 1));
  return wasPushed ? RESTS.afterPush : isPending ? RESTS.pending : RESTS.settled;
}

const hasJustMerged = (rows: readonly Row[], { branch, state }: CachedPullRequest): boolean =>
  state === "merged" && rows.some(({ listed }) => listed?.branch === branch && listed.pullRequest?.state === "open");

export class PullRequestWatch {
  readonly #project: Project;
  readonly #onRefreshed: () => void;
  readonly #onProblem: (problem: Problem) => void;
  #last = { askedAt: 0, pushed: undefined as string | undefined, failures: 0 };
  #checkedAt = 0;
  #isForced = false;

  constructor(project: Project, onRefreshed: () => void, onProblem: (problem: Problem) => void) {
    this.#project = project;
    this.#onRefreshed = onRefreshed;
    this.#onProblem = onProblem;
  }

  /** Makes a call due at once, and a fetch of the bases with it. */
  expire(): void {
    this.#isForced = true;
  }

  async refreshIfDue(rows: readonly Row[]): Promise<void> {
    const isRunning = this.#checkedAt === Infinity;
    if (isRunning || !(this.#isForced || Date.now() - this.#checkedAt >= CHECK_EVERY)) return;
    const isForced = this.#isForced;
    [this.#checkedAt, this.#isForced] = [Infinity, false];
    let failure: CoppiceError | undefined;
    if (await this.#isDue(rows, isForced).catch(() => false)) {
      failure = await this.#refresh(rows, isForced).catch(toCoppiceError);
      this.#last.askedAt = Date.now();
      this.#last.failures = failure ? this.#last.failures + 1 : 0;
      this.#onRefreshed();
    }
    // A forge that stays away is reported once, and not at every try. A remote that is no forge is no failure.
    const isNews = this.#last.failures === 1 && failure?.code !== "no-remote";
    if (failure && (isForced || isNews) && !this.#project.context.signal?.aborted)
      this.#onProblem((await import("../../commands/list/fetch.js")).refreshFailure(failure));
    this.#checkedAt = Date.now();
  }

  /** Never while no branch has been pushed, so someone who uses no forge is not asked to sign in to one. */
  async #isDue(rows: readonly Row[], isForced: boolean): Promise<boolean> {
    const project = this.#project;
    const refs = await readRefs(project, ["refs/remotes"]);
    const work = rows.flatMap(({ listed }) => (listed?.branch && listed.branch !== listed.base ? listed : []));
    const tipOf = (branch: string): string | undefined =>
      refs.get(remoteRef(pushRemoteOf(project, branch) ?? "", branch));
    const pushed = work
      .flatMap(({ branch }) => tipOf(branch ?? "") ?? [])
      .sort()
      .join();
    const open = work.flatMap(({ pullRequest }) => (pullRequest?.state === "open" ? pullRequest : []));
    if (!isForced && pushed === "" && open.length === 0) return false;
    const { askedAt, failures } = this.#last;
    this.#last.pushed ??= pushed;
    const isPending = open.some(({ checks }) => checks?.state === "pending");
    const rest = restFor({ failures, wasPushed: pushed !== this.#last.pushed, isPending });
    // An answer that `list --fetch` or another dashboard has cached counts as this one's own.
    const latest = Math.max(askedAt, ...open.map(({ fetchedAt }) => fetchedAt).filter((at) => at <= Date.now()));
    if (!isForced && Date.now() - latest < rest) return false;
    this.#last.pushed = pushed;
    return true;
  }

  /** Git fetches only when there is a reason, since each fetch can ask for a touch of a security key. */
  async #refresh(rows: readonly Row[], isForced: boolean): Promise<CoppiceError | undefined> {
    const { fetchBases, refreshPullRequests, watchedBranches } = await import("../../commands/list/fetch.js");
    const options: CommonOptions = {
      cwd: this.#project.root,
      signal: this.#project.context.signal,
      onEvent: (event) => event.type === "warning" && this.#onProblem(event),
    };
    // The project is opened again for the branches that were started since the dashboard was.
    return withProject(options, async (project) => {
      const watched = await watchedBranches(project, await readRefs(project));
      const { pullRequests, failures } = await refreshPullRequests(project, watched);
      if (isForced || pullRequests.some((request) => hasJustMerged(rows, request))) await fetchBases(project, watched);
      return failures[0];
    });
  }
}
