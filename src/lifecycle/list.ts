import { readCommits } from "../git/log.js";
import { type Refs, readRefs } from "../git/refs.js";
import { baseNamed, tipsOf, unknownBase } from "../repo/bases.js";
import { inspectAll, occupants } from "../inspect/overview.js";
import { type Project, withProject } from "../repo/project.js";
import { type Subject, scanForConflicts } from "../inspect/radar.js";
import { comparer, type Standing } from "../inspect/standing.js";
import { throwIfAborted } from "../base/errors.js";
import { type CommonOptions, warn } from "../base/events.js";
import { establish, isUnknown } from "../base/fact.js";
import type { WorktreeFacts } from "../model/facts.js";
import { mapParallel } from "../base/concurrency.js";
import { diskUsage } from "../base/disk.js";
import { decide, goes, withinStore } from "./clearing.js";
import { MANY, warnOfDisk } from "../commands/disk-warning.js";
import { type Conflict, describe, known, type ListedWorktree, nameOf } from "../commands/list/entry.js";
import { sweepPolicy } from "../commands/sweep/sweep.js";

export interface ListOptions extends CommonOptions {
  /** Measure each worktree on disk, which walks all of its files. */
  size?: boolean | undefined;
  /** The base of branches that remember none. */
  base?: string | undefined;
}

export interface ListResult {
  root: string;
  /** The main checkout first. */
  worktrees: ListedWorktree[];
}

/** Each worktree against the tip of its base, local or remote, that has the most of its commits. */
async function standings(
  project: Project,
  refs: Refs,
  all: readonly WorktreeFacts[],
): Promise<(Standing | undefined)[]> {
  const tips = all.map(({ base, branch }) => {
    const named = base === undefined ? undefined : baseNamed(project, refs, base);
    // The base itself is measured against its remote.
    return named?.remote && branch === base ? [named.remote] : tipsOf(named);
  });
  const measure = async (chosen: readonly number[]): Promise<(Standing | undefined)[]> => {
    const compare = await comparer(
      project,
      chosen.flatMap((at) => [all[at]?.head ?? [], tips[at] ?? []].flat()),
    );
    return chosen.map((at) => {
      const head = all[at]?.head;
      const candidates = head ? (tips[at] ?? []).map((tip) => compare(head, tip)) : [];
      return candidates.sort((a, b) => a.ahead - b.ahead || b.behind - a.behind)[0];
    });
  };
  const together = await establish(() => measure([...all.keys()]));
  // One damaged branch must not blank the others.
  return (
    known(together) ?? mapParallel([...all.keys()], async (at) => known(await establish(() => measure([at])))?.[0])
  );
}

function subjectOf(project: Project, facts: WorktreeFacts, standing: Standing | undefined): Subject | undefined {
  const { head, base, gitDir, path } = facts;
  if (!head || !base || !standing?.fork) return undefined;
  // Mid-merge, the files hold markers and the other side's work.
  const { changed = [], untracked = [] } = (facts.paused ? undefined : known(facts.contents)) ?? {};
  const settled = known(facts.landing)?.landed && changed.length + untracked.length === 0;
  if (settled) return undefined;
  const checkout = { gitDir, workTree: path, context: project.context };
  if (facts.branch === base) return { checkout, head, base, tip: head, fork: head, changed, untracked };
  return { checkout, head, base, tip: standing.tip, fork: standing.fork, changed, untracked };
}

function sizes(project: Project, all: readonly WorktreeFacts[]): Promise<(number | undefined)[]> {
  return mapParallel(all, async ({ path, presence, main }) =>
    presence === "present" && !main ? diskUsage(path, project.context) : undefined,
  );
}

async function listIn(project: Project, options: ListOptions): Promise<ListResult> {
  const refs = await readRefs(project);
  const { base } = options;
  if (base && tipsOf(baseNamed(project, refs, base)).length === 0) throw unknownBase(project, refs, base);
  const inspection = await inspectAll(project, refs, base);
  const all = inspection.worktrees;
  const heads = [...new Set(all.flatMap(({ head }) => head ?? []))];
  const [stood, commits, bytes, users] = await Promise.all([
    standings(project, refs, all),
    establish(() => readCommits(project, ["--no-walk", "--ignore-missing"], heads)),
    options.size ? sizes(project, all) : [],
    occupants(project, all),
  ]);
  const subjects = all.map((facts, at) => subjectOf(project, facts, stood[at]));
  const radar = await establish(() =>
    scanForConflicts(
      project,
      subjects.filter((subject) => subject !== undefined),
    ),
  );
  throwIfAborted(project.context.signal);
  if (isUnknown(radar)) warn(project.context, `Could not look for conflicts: ${radar.unknown}`, "coppice doctor");

  const policy = sweepPolicy({});
  const decisions = withinStore(
    project,
    all.map((facts) => decide(facts, inspection, policy)),
    policy.now,
  );
  const titles = new Map(known(commits)?.map(({ commit, subject }) => [commit, subject]));
  const listed = decisions.map((decision, at): ListedWorktree => {
    const subject = subjects[at];
    const sighting = subject && known(radar)?.get(subject);
    const conflicts = [...(sighting?.conflicts ?? [])].map(([other, files]): Conflict => {
      const facts = other === "base" ? undefined : all[subjects.indexOf(other)];
      return { with: facts ? nameOf(facts) : (subject?.base ?? ""), path: facts?.path ?? null, files };
    });
    return {
      ...describe(decision, stood[at], sighting),
      subject: titles.get(decision.facts.head ?? "") ?? null,
      conflictsWith: [...new Set(conflicts.map((conflict) => conflict.with))],
      conflicts,
      conflictsUnknown: isUnknown(radar) ? radar.unknown : (sighting?.blind ?? null),
      users: users[at] ?? [],
      bytes: bytes[at] ?? null,
    };
  });
  const sweepable = decisions.filter(({ verdict }) => goes(verdict)).length;
  warnOfDisk(
    project,
    sweepable >= MANY ? `${sweepable} worktrees hold no work. To free their space: coppice sweep` : undefined,
  );
  return { root: project.root, worktrees: listed };
}

/** Every worktree, with what it would conflict with. It changes nothing, takes no lock and does not use the network. */
export function list(options: ListOptions = {}): Promise<ListResult> {
  return withProject(options, (project) => listIn(project, options));
}
