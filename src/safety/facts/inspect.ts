import { join } from "node:path";
import { git } from "../../git/git.js";
import { plainIndexDirectories } from "../../git/index-file.js";
import { branchRef, type Refs, readReflog } from "../../git/refs.js";
import { establish, type Fact, isUnknown } from "../../base/fact.js";
import type { BranchFacts, Contents, Surface, WorktreeFacts } from "../../model/facts.js";
import type { Landing } from "../../proof/landing-type.js";
import { mapParallel } from "../../base/concurrency.js";
import { exists } from "../../base/files.js";
import { baseOfBranch, defaultBaseName, tipsOf } from "../../repo/bases.js";
import { longLivedTest } from "../../inspect/branches.js";
import { readContents } from "./contents.js";
import { proveLanded } from "../../proof/prove.js";
import type { Project } from "../../repo/project.js";

export interface Inspection {
  worktrees: WorktreeFacts[];
  /** The branches of those worktrees, then the others that were asked for. */
  branches: BranchFacts[];
}

export interface InspectionOptions {
  /** Replaces the default base, for branches that remember none. */
  base?: string | undefined;
  /** Branches to inspect although they have no worktree. */
  branches?: readonly string[] | undefined;
  /** Skip the landing proof, for a caller whose decision does not depend on it. */
  skipProof?: boolean | undefined;
  /** For a removal that saves whatever it finds: what a worktree holds is left to the gate's last look, if that can see it all. */
  skipContents?: boolean | undefined;
}

const NOT_LOOKED_AT = { unknown: "it was not looked at" };

const MADE_HERE = /^(commit|cherry-pick|revert|am|rebase)\b|Merge made by/;

async function isAdrift(project: Project, { detachedAt }: Surface): Promise<boolean> {
  if (!detachedAt) return false;
  const holders = ["--exclude=refs/coppice/*", "--exclude=refs/bisect/*", "--glob=refs/*"];
  return (await git(project, ["rev-list", "-1", detachedAt, "--not", ...holders, "--"])) !== "";
}

async function ownWorkLanded(
  project: Project,
  surface: Surface,
  head: string | undefined,
  landing: Fact<Landing>,
): Promise<boolean> {
  if (isUnknown(landing) || !landing.landed) return false;
  if (landing.how === "content") return true;
  const reflog = await establish(() => readReflog({ gitDir: surface.gitDir, context: project.context }, "HEAD"));
  const madeHere = ({ commit, message }: { commit: string; message: string }): boolean =>
    commit === head && MADE_HERE.test(message) && !/^rebase.*\((start|finish|abort)\)/.test(message);
  return !isUnknown(reflog) && reflog.some(madeHere);
}

const NOTHING_YET = {
  changed: [],
  staged: [],
  untracked: [],
  repositories: [],
  rebuildable: [],
  copies: [],
  unique: [],
  uniqueBytes: 0,
};

function contentsOf(project: Project, surface: Surface, skip = false): Promise<Fact<Contents>> {
  if (surface.presence !== "present" || project.context.signal?.aborted) return Promise.resolve(NOT_LOOKED_AT);
  return establish(() => {
    const format = project.settings.get("extensions.objectformat");
    const later =
      skip && !exists(join(surface.gitDir, "modules")) && plainIndexDirectories(surface.gitDir, format, false);
    return later ? { ...NOTHING_YET, head: undefined, hasSubmodules: false } : readContents(project, surface);
  });
}

/** The costly facts: what each worktree holds, and whether its work has landed. One proof serves them all. */
export async function inspectDeeply(
  project: Project,
  refs: Refs,
  surfaces: readonly Surface[],
  options: InspectionOptions = {},
): Promise<Inspection> {
  const fallback = options.base ?? (await defaultBaseName(project, refs));
  const subjects = [...surfaces, ...(options.branches ?? []).map((branch) => ({ branch, detachedAt: undefined }))].map(
    ({ branch, detachedAt }) => {
      const base = baseOfBranch(project, refs, branch, fallback);
      return {
        branch,
        commit: branch ? refs.get(branchRef(branch)) : detachedAt,
        base: base?.name,
        bases: tipsOf(base),
      };
    },
  );
  const queries = subjects.flatMap(({ commit, bases }, at) =>
    commit && !options.skipProof ? [{ at, commit, bases }] : [],
  );
  const [proofs, scans] = await Promise.all([
    proveLanded(project, queries),
    mapParallel(surfaces, async (surface) => ({
      surface,
      contents: await contentsOf(project, surface, options.skipContents),
      adrift: await establish(() => isAdrift(project, surface)),
    })),
  ]);
  const landings = new Map(queries.map(({ at }, index) => [at, proofs[index]]));
  const landingAt = (at: number): Fact<Landing> => landings.get(at) ?? NOT_LOOKED_AT;
  const isLongLived = longLivedTest(project, refs, fallback);

  const worktrees = scans.map(async ({ surface, ...scan }, at): Promise<WorktreeFacts> => {
    const { commit: head, base } = subjects[at] ?? {};
    const landing = landingAt(at);
    return {
      ...surface,
      ...scan,
      head,
      base,
      landing,
      ownWorkLanded: await ownWorkLanded(project, surface, head, landing),
    };
  });
  return {
    worktrees: await Promise.all(worktrees),
    branches: subjects.flatMap(({ branch: name, commit, base }, at) =>
      name && commit ? [{ name, commit, base, landing: landingAt(at), longLived: isLongLived(name) }] : [],
    ),
  };
}
