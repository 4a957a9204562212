// `list` takes no lock and, unless it fetches, writes nothing but its cache, so it is safe beside any other command.
// Its steps:
// 1. With `fetch`, bring the bases and the cache of pull requests up to date (`fetch.ts`). The rest is offline.
// 2. Inspect every checkout as a sweep would, so that the SWEEP column and a real sweep agree. Coppice's own branches
//    that have no worktree are inspected with them (`branches.ts`).
// 3. Compare each with its base or parent, and try the merges of its own work, to find conflicts before anyone merges
//    (`measure.ts`).
// Each checkout's status is always read afresh. What follows from unchanged commits and files comes from the cache.
// A fact that cannot be established becomes null in its own row, so one damaged worktree does not hide the others.

import { mapParallel } from "../../base/concurrency.js";
import { diskUsage } from "../../base/disk.js";
import type { CommonOptions } from "../../base/events.js";
import { establish } from "../../base/fact.js";
import { type LoggedCommit, readCommits } from "../../git/log.js";
import { readRefs } from "../../git/refs.js";
import { AnswerCache } from "../../repo/answer-cache.js";
import { baseNamed, tipsOf, unknownBase } from "../../repo/bases.js";
import { type Project, withProject } from "../../repo/project.js";
import { applyStoreLimit, decide, isRemoval } from "../../safety/decision.js";
import type { WorktreeFacts } from "../../safety/facts/inspect.js";
import { servicesIn } from "../../sessions/services/status.js";
import { agentsIn } from "../../sessions/status.js";
import { findSetupProblem, type SetupProblem } from "../../setup/state.js";
import { childrenOf, stackProblem } from "../../stacks/stacks.js";
import { MANY_WORKTREES, warnOfDisk } from "../disk-warning.js";
import { sweepPolicy } from "../sweep/options.js";
import { sparingServices } from "../sweep/services.js";
import { nextCommand, ownBranchesWithoutWorktree } from "./branches.js";
import { cachedProof } from "./cached-proof.js";
import {
  known,
  type LineCounts,
  type ListedBranch,
  type ListedWork,
  type ListedWorktree,
  toListEntry,
} from "./entry.js";
import { fetchForList } from "./fetch.js";
import { inspectAll, markAgentUsers, markServiceUsers, usersToShow } from "./inspect.js";
import { measureWork, type Subject, subjectOfBranch, subjectOfWorktree } from "./measure.js";
import { cachedPullRequests } from "./pull-requests.js";
import { uncommittedCounter } from "./uncommitted.js";

export interface ListOptions extends CommonOptions {
  /** Measure each worktree on disk, which walks all of its files. */
  size?: boolean | undefined;
  /** The base of branches that remember none. */
  base?: string | undefined;
  /** Fetch the bases and ask the forge about pull requests first. Otherwise those are as last fetched. */
  fetch?: boolean | undefined;
}

export interface ListResult {
  root: string;
  /** The main checkout first. */
  worktrees: ListedWorktree[];
  /** Unlanded work that `start` or a run made, and that has no worktree. */
  branches: ListedBranch[];
}

function sizes(project: Project, all: readonly WorktreeFacts[]): Promise<(number | undefined)[]> {
  return mapParallel(all, async ({ path, presence, main }) =>
    presence === "present" && !main ? diskUsage(path, project.context) : undefined,
  );
}

function setupProblems(project: Project, all: readonly WorktreeFacts[]): Promise<(SetupProblem | undefined)[]> {
  return mapParallel(all, async (facts) => {
    if (facts.presence !== "present" || facts.main) return undefined;
    return known(
      await establish(() => findSetupProblem(project, { ...facts, branch: facts.branch ?? facts.busyBranch })),
    );
  });
}

function uncommittedLines(
  project: Project,
  cache: AnswerCache,
  all: readonly WorktreeFacts[],
): Promise<(LineCounts | undefined)[]> {
  const countUncommitted = uncommittedCounter(project, cache);
  return mapParallel(all, async ({ gitDir, path, contents, record, paused }) => {
    const edits = known(contents);
    // During a paused merge, the files hold the other side's work too.
    if (!edits || paused) return undefined;
    const checkout = { gitDir, workTree: path, context: project.context };
    const counts = known(await establish(() => countUncommitted(checkout, edits, known(record)?.included ?? [])));
    return counts?.files ? counts : undefined;
  });
}

async function listIn(project: Project, options: ListOptions): Promise<ListResult> {
  const { base } = options;
  if (options.fetch) await fetchForList(project, base);
  const refs = await readRefs(project);
  if (base && tipsOf(baseNamed(project, refs, base)).length === 0) throw unknownBase(project, refs, base);
  const own = await ownBranchesWithoutWorktree(project, refs);
  const cache = await AnswerCache.open(project);
  const inspection = await inspectAll(project, refs, { base, branches: own, prove: cachedProof(cache) });
  const { stacks } = inspection;
  const all = inspection.worktrees.filter(({ record }) => !known(record)?.scratch);
  const ofWorktrees = all.map(subjectOfWorktree);
  // A parent with no commits of its own counts as landed, but its children hang on it.
  const ofBranches = inspection.branches
    .filter(({ name, longLived }) => own.includes(name) && !longLived)
    .filter(({ name, landing }) => !known(landing)?.landed || childrenOf(stacks, name).length > 0)
    .map(subjectOfBranch);
  const subjects = [...ofWorktrees, ...ofBranches];
  const heads = [...new Set(subjects.flatMap(({ head }) => head ?? []))];
  const [measured, commits, bytes, users, setups, uncommitted, pullRequests] = await Promise.all([
    measureWork(project, cache, refs, stacks, subjects),
    establish(() => readCommits(project, ["--no-walk", "--ignore-missing"], heads)),
    options.size ? sizes(project, all) : [],
    usersToShow(project, all, inspection.worktrees),
    setupProblems(project, all),
    uncommittedLines(project, cache, all),
    cachedPullRequests(project, subjects),
  ]);
  await cache.save();

  // Read last, because an agent's state is the fact that changes soonest.
  const agents = await establish(() => agentsIn(project, all, users));
  const services = known(await establish(() => servicesIn(all, project.context))) ?? [];
  const markedUsers = await Promise.all(
    all.map(({ gitDir }, at) => markAgentUsers(project, gitDir, users[at] ?? [], known(agents)?.[at] ?? [])),
  );
  const policy = sweepPolicy({});
  const decisions = applyStoreLimit(
    project,
    all.map((facts, at) => sparingServices(decide(facts, inspection, policy), services[at])),
    policy.now,
  );
  const headOf = ({ head }: Subject): LoggedCommit | undefined => known(commits)?.find(({ commit }) => commit === head);
  const workOf = (subject: Subject): Omit<ListedWork, "branch" | "lastActivity"> => {
    const branch = subject.branch ?? subject.worktree?.busyBranch;
    const problem = stackProblem(stacks, branch);
    return {
      head: subject.head ?? null,
      subject: headOf(subject)?.subject ?? null,
      base: subject.base ?? null,
      parent: stacks.get(branch ?? "")?.parent ?? null,
      stackProblem: problem ? { message: problem.message, hint: problem.hint } : null,
      ...measured(subject),
      pullRequest: pullRequests.get(subject) ?? null,
    };
  };
  const branches = await mapParallel(ofBranches, async (subject): Promise<ListedBranch> => {
    const work = { branch: subject.branch ?? "", ...workOf(subject), lastActivity: headOf(subject)?.at ?? null };
    return { ...work, hint: await nextCommand(project, work) };
  });
  const listed = decisions.map((decision, at): ListedWorktree => {
    return {
      ...toListEntry(decision, workOf(ofWorktrees[at] as Subject)),
      agent: known(agents)?.[at]?.[0] ?? null,
      uncommitted: uncommitted[at] ?? null,
      services: services[at] ?? [],
      users: markServiceUsers(markedUsers[at] ?? [], services[at] ?? []),
      setupProblem: setups[at] ?? null,
      bytes: bytes[at] ?? null,
    };
  });
  const sweepable = decisions.filter(({ verdict }) => isRemoval(verdict)).length;
  warnOfDisk(
    project,
    sweepable >= MANY_WORKTREES ? `${sweepable} worktrees hold no work. To free their space: coppice sweep` : undefined,
  );
  return { root: project.root, worktrees: listed, branches };
}

/**
 * Every worktree and unlanded branch, with what it would conflict with. It takes no lock. Without `fetch` it changes
 * nothing but its own cache, and does not use the network.
 */
export function list(options: ListOptions = {}): Promise<ListResult> {
  return withProject(options, (project) => listIn(project, options));
}
