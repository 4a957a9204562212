import { startMark } from "../worktree/checkout.js";
import { recovered } from "../apply/recovered.js";
import { resetWorktree } from "../apply/reset.js";
import { exclusively } from "../apply/settle.js";
import type { SetupReport } from "../setup/run-setup.js";
import { BASE_KEY, branchSetting, UNTRUSTED_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { branchRef, readRefs, remoteRef } from "../git/refs.js";
import { listWorktrees } from "../git/worktrees.js";
import { type StartPoint, startPointOf } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { holderOf } from "../worktree/inspect.js";
import { inspectSurfaces } from "../safety/facts/status.js";
import { inspectDeeply } from "../safety/facts/inspect.js";
import { requireBranchName } from "../git/branch-name.js";
import { CoppiceError } from "../base/errors.js";
import { type CommonOptions, progress } from "../base/events.js";
import { isUnknown } from "../base/fact.js";
import { slug } from "../base/text.js";
import { judge } from "../safety/gate.js";
import { readRecord, touchRecord, updateRecord } from "../state/record.js";
import { endMarked } from "../system/processes.js";
import { type Baseline, runBaseline } from "../commands/start/baseline.js";
import { changing } from "./command.js";
import { warnOfIdle } from "../commands/disk-warning.js";
import { type Ensured, ensureWorktree, type WorktreeRequest } from "../worktree/ensure.js";
import { fetchBase } from "./fetch-base.js";
import { furnish } from "./furnish.js";
import { pullRequestHead, pullRequestOrigin } from "./start-pr.js";

export interface StartOptions extends CommonOptions {
  branch?: string | undefined;
  base?: string | undefined;
  /** With no branch given, names one. */
  prompt?: string | undefined;
  /** If the name is taken, take a free one. */
  unique?: boolean | undefined;
  /** Reset an existing branch and its worktree to the base. What they held goes to `restore`. */
  reset?: boolean | undefined;
  /** Default: true. */
  fetch?: boolean | undefined;
  /** Default: true. */
  setup?: boolean | undefined;
  /** Use spare dependencies. Default: the config's `warm.enabled`. */
  warm?: boolean | undefined;
  /** Check out this pull request. One that may come from a fork gets no setup, included files or hooks. */
  pr?: number | undefined;
  /** Run `verify`, else the project's usual tests. A failure is a warning. */
  baseline?: boolean | undefined;
}

export interface StartResult {
  path: string;
  branch: string;
  commit: string;
  /** The branch that its work is to land on. */
  base: string | null;
  /** The ref that the branch was made from or reset to, if either happened. */
  from: string | null;
  action: "created" | "attached" | "reused" | "reset";
  /** Null if setup was skipped, or had run before. */
  setup: SetupReport | null;
  /** Null unless it was asked for. */
  baseline: Baseline | null;
}

/** Where the branch starts if it has to be made: the remote's branch of that name, else the base. */
async function findOrigin(
  project: Project,
  branch: string,
  unique: boolean,
  options: StartOptions,
): Promise<StartPoint & { tracks: boolean }> {
  const { remote } = project;
  const base = options.base ?? (unique ? undefined : branchSetting(project, branch, BASE_KEY));
  const settled = !unique && !options.reset && holderOf(await listWorktrees(project), branch) !== undefined;
  const { refs, name } = await fetchBase(project, {
    base,
    fetch: options.fetch !== false && !settled,
    also: unique ? [] : [branch],
  });
  const point = await startPointOf(project, refs, name).catch(async (error: unknown) => {
    // The base that a branch remembers may have been deleted since.
    if (!base || options.base) throw error;
    return startPointOf(project, refs, (await fetchBase(project, { fetch: false })).name);
  });
  const theirs = remote && !unique && !options.reset ? refs.get(remoteRef(remote, branch)) : undefined;
  return theirs ? { ...point, ref: `${remote}/${branch}`, commit: theirs, tracks: true } : { ...point, tracks: false };
}

/** Resets a reused worktree, unless the gate would preserve it for a reason other than its work. */
async function resetInPlace(project: Project, { gitDir, branch, path }: Ensured, to: string): Promise<void> {
  const entry = await exclusively(project, async () => {
    const [all, refs] = await Promise.all([listWorktrees(project), readRefs(project)]);
    const surfaces = await inspectSurfaces(
      project,
      all,
      all.filter((other) => other.gitDir === gitDir),
      { spareCaller: true, leaseHeld: true },
    );
    const [worktree] = (await inspectDeeply(project, refs, surfaces, { skipProof: true })).worktrees;
    const tip = refs.get(branchRef(branch));
    const verdict =
      worktree &&
      judge(worktree, { scope: "own", now: 0, minAge: 0, conservative: false, branches: "any", work: "save" });
    if (!worktree || !tip || verdict?.action !== "remove" || isUnknown(worktree.contents)) {
      throw new CoppiceError(
        "preserved",
        `${path} was not reset: ${verdict?.detail}.`,
        verdict?.hint ?? "See who is in it: coppice list",
      );
    }
    return resetWorktree(project, { worktree, contents: worktree.contents, branch, tip, to });
  });
  if (!entry) return;
  updateRecord(gitDir, { needsSetup: true, kept: false });
  progress(project.context, `Reset ${branch}. To undo that: coppice restore ${entry.id}`);
}

/** Copies included files and runs setup, if this worktree still needs them. */
async function prepare(
  project: Project,
  worktree: Ensured,
  base: string | undefined,
  options: StartOptions,
): Promise<SetupReport | undefined> {
  const { gitDir, path } = worktree;
  const { ready, needsSetup } = readRecord(gitDir);
  if (branchSetting(project, worktree.branch, UNTRUSTED_KEY)) {
    if (ready === false)
      progress(project.context, "This branch may come from a fork, so it gets no setup and no included files.");
    updateRecord(gitDir, { ready: true });
    return undefined;
  }
  if (ready === false && worktree.found) {
    await endMarked(startMark(path), project.context);
    recovered(project, `An earlier start of ${worktree.branch} did not finish: completing it.`);
  }
  if (ready === false || (needsSetup && options.setup !== false))
    return furnish(project, worktree, { base, setup: options.setup, warm: options.warm });
  touchRecord(gitDir);
  return undefined;
}

async function startIn(project: Project, options: StartOptions): Promise<StartResult> {
  if (options.branch !== undefined) requireBranchName(options.branch);
  const pr = options.pr === undefined ? undefined : await pullRequestHead(project, options.pr, options.branch);
  const wanted =
    pr?.branch ??
    options.branch ??
    (options.prompt === undefined ? undefined : project.config.branchPrefix + slug(options.prompt));
  if (wanted === undefined) {
    throw new CoppiceError(
      "usage",
      "start needs a branch name or a prompt.",
      'coppice start <branch>, or: coppice start --prompt "Fix the login"',
    );
  }
  requireBranchName(wanted);
  const unique = options.unique === true || (options.branch === undefined && !pr);
  const origin = await (pr ? pullRequestOrigin(project, pr, options) : findOrigin(project, wanted, unique, options));
  const remembered = origin.base && origin.base !== wanted ? { [BASE_KEY]: origin.base } : undefined;
  const settings = {
    ...remembered,
    ...(origin.tracks && { remote: project.remote ?? "", merge: branchRef(wanted) }),
    ...(pr && !pr.trusted && { [UNTRUSTED_KEY]: "true" }),
  };
  const request: WorktreeRequest = {
    branch: wanted,
    naming: unique ? "unique" : "exact",
    origin: () => ({ commit: origin.commit, settings }),
    reset: options.reset,
  };

  const worktree = await ensureWorktree(project, request);
  try {
    const { path, branch, how } = worktree;
    const reset = options.reset === true && how !== "created";
    if (reset && how === "reused") await resetInPlace(project, worktree, origin.commit);
    if (options.base && remembered && (reset || how === "attached"))
      await writeBranchSettings(project, branch, remembered);
    const base = branchSetting(project, branch, BASE_KEY) ?? origin.base;
    const setup = (await prepare(project, worktree, base, options)) ?? null;
    const baseline = options.baseline ? await runBaseline(project, worktree, base, setup) : null;
    warnOfIdle(project);
    const moved = reset || how === "created";
    return {
      path,
      branch,
      commit: moved ? origin.commit : worktree.tip,
      base: base ?? null,
      from: moved ? origin.ref : null,
      action: reset ? "reset" : how,
      setup,
      baseline,
    };
  } finally {
    worktree.lease.release();
  }
}

/** Gets a worktree that is ready to work in. Repeating the call gives the same one and changes nothing. */
export function start(options: StartOptions): Promise<StartResult> {
  return changing(options, (project) => startIn(project, options));
}
