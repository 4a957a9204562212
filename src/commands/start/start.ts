// Gets a worktree that is ready to work in, from whatever state the repository is in.
//
// 1. Settle the branch's name, and fetch what it starts from (origin.ts, pull-request.ts). No lock is held for that.
// 2. Find or make the worktree (worktree/ensure.ts). Its lease is held from here on, so that no sweep takes it.
// 3. With `reset`, move an existing branch and its files to the base, in a way that `restore` can undo. With `carry`,
//    move the caller's uncommitted work in, so that setup sees it (carry.ts).
// 4. Copy the included files and run setup, unless the worktree's record says that this was done and still
//    holds. So a repeated start changes nothing, but runs again a setup that was killed, failed or is outdated.
// 5. With `baseline`, run the tests.

import { CoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { slug } from "../../base/text.js";
import { requireBranchName } from "../../git/branch-name.js";
import { BASE_KEY, branchSetting, UNTRUSTED_KEY } from "../../git/branch-settings.js";
import { branchRef } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import { resetWorktree } from "../../safety/reset/reset.js";
import { withRecovery } from "../../safety/with-recovery.js";
import { warnOfNestedWorktrees } from "../../setup/nested-worktrees.js";
import type { SetupReport } from "../../setup/run-setup.js";
import type { SetupProblem } from "../../setup/state.js";
import { withConfinement } from "../../worktree/begin-confinement.js";
import { ensureWorktree, type WorktreeRequest } from "../../worktree/ensure.js";
import { warnIfLocked } from "../../worktree/git-crypt.js";
import { warnOfIdle } from "../disk-warning.js";
import { baseSettings, changeBase, refuseCycle } from "./base-settings.js";
import { type Baseline, runBaseline } from "./baseline.js";
import { type Carried, type CarryRequest, carryInto, checkCarry } from "./carry.js";
import { settleConfinement, takesUpConfinedWork } from "./confinement.js";
import { startsFromFork, withForkMark } from "./fork-mark.js";
import type { GivenOptions } from "./hints.js";
import { startCommand, takesFreeName, warnOfUnusedBase, warnOfUnusedStartOptions, withStartHint } from "./hints.js";
import type { StartOptions } from "./options.js";
import { type BranchOrigin, findOrigin, holdersOfOrigin, rememberedBase } from "./origin.js";
import { pointAtOtherTools } from "./other-tools.js";
import { type PullRequestHead, pullRequestHead, pullRequestOrigin } from "./pull-request.js";
import { refuseResetUnderServices } from "./services.js";
import { setUpIfNeeded } from "./setup.js";
import { noteTitle } from "./title.js";

export interface StartResult {
  path: string;
  branch: string;
  commit: string;
  /** The branch that its work is to land on. */
  base: string | null;
  /** The ref that the branch was made from or reset to, if either happened. */
  from: string | null;
  action: "created" | "attached" | "reused" | "reset";
  /** Its files came from a spare checkout. */
  spareCheckout: boolean;
  /** Null if setup was skipped, or had run before. */
  setup: SetupReport | null;
  /** What is still wrong with the setup when the start ends. */
  setupProblem: SetupProblem | null;
  /** Null unless it was asked for. */
  baseline: Baseline | null;
  /** Null unless uncommitted work was moved here. */
  carried: Carried | null;
}

/** The branch that the user named, or else one named from the prompt. */
function branchName(project: Project, options: GivenOptions): string {
  if (options.branch !== undefined) return options.branch;
  if (options.prompt !== undefined) return project.config.branchPrefix + slug(options.prompt);
  const hint = `Name one, such as: ${startCommand(options, { branch: "fix-login" })}`;
  throw new CoppiceError("usage", "start needs a branch name or a prompt.", hint);
}

/** @internal `start`, in a project that is open already. */
export async function startIn(project: Project, options: GivenOptions): Promise<StartResult> {
  if (options.branch !== undefined) requireBranchName(options.branch);
  const pr = options.pr === undefined ? undefined : await pullRequestHead(project, options.pr, options);
  const wanted = pr?.branch ?? branchName(project, options);
  requireBranchName(wanted);
  warnOfUnusedStartOptions(project.context, options);
  const unique = takesFreeName(options);
  const origin = await (pr ? pullRequestOrigin(project, pr, options) : findOrigin(project, wanted, unique, options));
  const carry = await checkCarry(project, options, { wanted, unique, origin });
  const holders = await holdersOfOrigin(project, origin);
  const trusted = carry?.trusted !== false && (pr ? pr.trusted : !(await startsFromFork(project, origin, holders)));
  const confining = await withConfinement(
    project,
    options.confine ??
      ((await takesUpConfinedWork(project, unique ? undefined : wanted, origin, holders, carry)) || undefined),
  );
  const run = (): Promise<StartResult> =>
    startBranch(confining, options, { wanted, unique, origin, pr, trusted, carry });
  return trusted || unique ? run() : withForkMark(project, wanted, pr, options, run);
}

/** What step 1 settles. */
interface Settled {
  wanted: string;
  unique: boolean;
  origin: BranchOrigin;
  pr: PullRequestHead | undefined;
  /** False if the origin is a fork's code. */
  trusted: boolean;
  carry: CarryRequest | undefined;
}

async function startBranch(
  project: Project,
  options: GivenOptions,
  { wanted, unique, origin, pr, trusted, carry }: Settled,
): Promise<StartResult> {
  if (options.base && !unique) await refuseCycle(project, wanted, origin);
  const settings = {
    ...options.settings,
    ...baseSettings(wanted, origin, !origin.tracks && !pr && !options.at),
    ...(origin.tracks && { remote: origin.remote ?? project.remote ?? "", merge: branchRef(wanted) }),
    ...(!trusted && { [UNTRUSTED_KEY]: "true" }),
  };
  const request: WorktreeRequest = {
    branch: wanted,
    naming: unique ? "unique" : "exact",
    origin: () => ({ commit: origin.commit, settings }),
    reset: options.reset,
    warm: options.warm,
  };

  const worktree = await ensureWorktree(project, request);
  try {
    const { path, branch, how } = worktree;
    await settleConfinement(project, worktree, options.confine);
    const reset = options.reset === true && how !== "created";
    const moved = reset || how === "created";
    if (reset && how === "reused") await refuseResetUnderServices(project, worktree);
    const undoId = reset && how === "reused" ? await resetWorktree(project, worktree, origin.commit) : undefined;
    if (undoId) progress(project.context, `Reset ${branch}. To undo that: coppice restore ${undoId}`);
    if (options.base && (reset || how === "attached")) await changeBase(project, branch, origin, reset);
    const remembered =
      how === "created" ? branchSetting(project, branch, BASE_KEY) : await rememberedBase(project, branch);
    // A tag or a commit is not remembered as a base, so only the branch's tip shows that such a start is a repeat.
    const isRepeat = origin.base === undefined && worktree.tip === origin.commit;
    const startsAtBase = (moved || isRepeat) && !origin.tracks && !pr;
    const landsOnBase = remembered !== undefined && remembered === origin.base;
    if (options.base && !startsAtBase && !landsOnBase) warnOfUnusedBase(project.context, options, branch);
    const base = remembered ?? origin.base;
    if (how !== "reused") warnIfLocked(project, path);
    noteTitle(worktree.gitDir, options, reset);
    const carried = carry ? await carryInto(project, options, carry, worktree) : null;
    const { setup, setupProblem } = await setUpIfNeeded(project, { ...worktree, base }, options);
    const baseline = options.baseline ? await runBaseline(project, { ...worktree, base }, setup) : null;
    if (how !== "reused") await warnOfNestedWorktrees(project);
    if (how !== "reused") pointAtOtherTools(project);
    warnOfIdle(project);
    return {
      path,
      branch,
      commit: moved ? origin.commit : worktree.tip,
      base: base ?? null,
      from: moved ? origin.ref : null,
      action: reset ? "reset" : how,
      spareCheckout: worktree.fromSpare ?? false,
      setup,
      setupProblem,
      baseline,
      carried,
    };
  } finally {
    worktree.lease.release();
  }
}

/** Gets a worktree that is ready to work in. Repeating the call gives the same one, and mends its setup if need be. */
export function start(options: StartOptions): Promise<StartResult> {
  return withRecovery(options, (project) =>
    startIn(project, options).catch((error: unknown) => {
      throw withStartHint(error, options);
    }),
  );
}
