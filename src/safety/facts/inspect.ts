import { join } from "node:path";
import { mapParallel } from "../../base/concurrency.js";
import { establish, type Fact, isUnknown } from "../../base/fact.js";
import { exists } from "../../base/files.js";
import { BASE_KEY, branchSetting } from "../../git/branch-settings.js";
import { git } from "../../git/git.js";
import { plainIndexDirectories } from "../../git/index-file.js";
import { branchRef, type Refs, readReflog } from "../../git/refs.js";
import { isLanded, type Landing } from "../../proof/landing-type.js";
import { type Prove, proveLanded } from "../../proof/prove.js";
import { baseOfBranch, defaultBaseName, tipsOf } from "../../repo/bases.js";
import { longLivedTest, madeIn } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import { type WorkQuery, withLaterWork } from "../../stacks/own-work.js";
import { readLinks } from "../../stacks/parents.js";
import { withRecords } from "../../stacks/record.js";
import { readStacks, type Stacks } from "../../stacks/stacks.js";
import type { Contents } from "./contents.js";
import { readContents } from "./contents.js";
import { NO_IGNORED_FILES } from "./ignored.js";
import type { WorktreeStatus } from "./status.js";

export interface WorktreeFacts extends WorktreeStatus {
  /** Undefined on a branch that is unborn or broken. */
  head: string | undefined;
  /** The label of the base that its branch is measured against. */
  base: string | undefined;
  /** It is on that base's own local branch. */
  isOnBase?: boolean | undefined;
  /** Set if it is stacked on a branch that has not landed. */
  parent?: string | undefined;
  contents: Fact<Contents>;
  /** Detached on commits that no ref holds. */
  unreferenced: Fact<boolean>;
  landing: Fact<Landing>;
  /** Commits that were made in it have landed. A fresh worktree counts as landed too, but has no work of its own. */
  ownWorkLanded: boolean;
}

export interface BranchFacts {
  name: string;
  commit: string;
  base: string | undefined;
  parent?: string | undefined;
  landing: Fact<Landing>;
  /** Matches a pattern of long-lived branches, or is some branch's base. */
  longLived: boolean;
}

export interface Inspection {
  worktrees: WorktreeFacts[];
  /** The branches of those worktrees, then the others that were asked for. */
  branches: BranchFacts[];
  /** Where those of them stand that are stacked, with their ancestors. */
  stacks: Stacks;
}

export interface InspectionOptions {
  /** Replaces the default base, for branches that remember none. */
  base?: string | undefined;
  /** Branches to inspect although they have no worktree. */
  branches?: readonly string[] | undefined;
  /** Skip the landing proof, for a caller whose decision does not depend on it. */
  skipProof?: boolean | undefined;
  prove?: Prove | undefined;
  /**
   * Leave the contents to the look after the rename, for a removal that goes ahead whatever they are. Submodules
   * cannot wait.
   */
  skipContents?: boolean | undefined;
}

const NOT_LOOKED_AT = { unknown: "it was not looked at" };

async function isUnreferenced(project: Project, { detachedAt }: WorktreeStatus): Promise<boolean> {
  if (!detachedAt) return false;
  const holders = ["--exclude=refs/coppice/*", "--exclude=refs/bisect/*", "--glob=refs/*"];
  return (await git(project, ["rev-list", "-1", detachedAt, "--not", ...holders, "--"])) !== "";
}

async function ownWorkLanded(
  project: Project,
  status: WorktreeStatus,
  head: string | undefined,
  landing: Fact<Landing>,
): Promise<boolean> {
  if (!isLanded(landing)) return false;
  if (landing.how === "content") return true;
  const reflog = await establish(() => readReflog({ gitDir: status.gitDir, context: project.context }, "HEAD"));
  return !isUnknown(reflog) && madeIn(reflog, head);
}

/** Stands in for contents that `skipContents` leaves to the look after the rename. */
const NOTHING_YET = { ...NO_IGNORED_FILES, changed: [], staged: [], untracked: [] };

function contentsOf(project: Project, status: WorktreeStatus, skip = false): Promise<Fact<Contents>> {
  if (status.presence !== "present" || project.context.signal?.aborted) return Promise.resolve(NOT_LOOKED_AT);
  return establish(() => {
    const format = project.settings.get("extensions.objectformat");
    const later =
      skip && !exists(join(status.gitDir, "modules")) && plainIndexDirectories(status.gitDir, format, false);
    return later ? { ...NOTHING_YET, head: undefined, hasSubmodules: false } : readContents(project, status);
  });
}

/** The costly facts: what each worktree holds, and whether its work has landed. One proof serves them all. */
export async function inspectWorktrees(
  project: Project,
  refs: Refs,
  statuses: readonly WorktreeStatus[],
  options: InspectionOptions = {},
): Promise<Inspection> {
  const { prove = proveLanded } = options;
  const fallback = options.base ?? (await defaultBaseName(project, refs));
  const asked = [...statuses, ...(options.branches ?? []).map((branch) => ({ branch, detachedAt: undefined }))];
  const stacks = await readStacks(project, refs, { branches: asked.map(({ branch }) => branch), prove });
  const following = withRecords(project, stacks);
  const subjects = asked.map(({ branch, detachedAt }) => {
    const lineage = stacks.get(branch ?? "");
    const base = baseOfBranch(following, refs, branch, lineage?.bottom ?? fallback);
    return {
      branch,
      parent: lineage?.parent,
      commit: branch ? refs.get(branchRef(branch)) : detachedAt,
      base: base?.label,
      isOnBase: base !== undefined && base.name === branch,
      bases: tipsOf(base),
    };
  });
  const queries = subjects.flatMap(({ commit, bases }, at) =>
    commit && !options.skipProof ? [{ at, commit, bases }] : [],
  );
  // Hundreds of other people's branches may be asked about. Work goes on only in a worktree, or in a branch that had one.
  const workedOn = ({ at, commit, bases }: (typeof queries)[number]): WorkQuery | undefined => {
    const branch = subjects[at]?.branch;
    const known = at < statuses.length || branchSetting(project, branch, BASE_KEY);
    return known ? { branch, tip: commit, targets: bases } : undefined;
  };
  const [proofs, scans] = await Promise.all([
    prove(project, queries).then((answers) =>
      withLaterWork(
        project,
        refs,
        stacks,
        queries.map((query, index) => [workedOn(query), answers[index] ?? NOT_LOOKED_AT]),
        prove,
      ),
    ),
    mapParallel(statuses, async (status) => ({
      status,
      contents: await contentsOf(project, status, options.skipContents),
      unreferenced: await establish(() => isUnreferenced(project, status)),
    })),
  ]);
  const landings = new Map(queries.map(({ at }, index) => [at, proofs[index]]));
  const landingAt = (at: number): Fact<Landing> => landings.get(at) ?? NOT_LOOKED_AT;
  const isLongLived = longLivedTest(project, refs, fallback, await readLinks(project, refs));

  const worktrees = scans.map(async ({ status, ...scan }, at): Promise<WorktreeFacts> => {
    const { commit: head, base, isOnBase, parent } = subjects[at] ?? {};
    const landing = landingAt(at);
    return {
      ...status,
      ...scan,
      head,
      base,
      isOnBase,
      parent,
      landing,
      ownWorkLanded: await ownWorkLanded(project, status, head, landing),
    };
  });
  return {
    worktrees: await Promise.all(worktrees),
    branches: subjects.flatMap(({ branch: name, commit, base, parent }, at) =>
      name && commit ? [{ name, commit, base, parent, landing: landingAt(at), longLived: isLongLived(name) }] : [],
    ),
    stacks,
  };
}
