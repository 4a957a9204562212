import { basename, join } from "node:path";
import { branchSettings } from "../../git/branch-settings.js";
import { git } from "../../git/git.js";
import { isClaimed } from "../../inspect/branches.js";
import { commitsOfBranch, commitsOfMetadata, endangered } from "../facts/commits-to-pin.js";
import { survey } from "../facts/measure.js";
import type { Project } from "../../repo/project.js";
import type { Viewpoint } from "../facts/status.js";
import { isUnknown } from "../../base/fact.js";
import type { WorktreeFacts } from "../../model/facts.js";
import type { Undoable } from "../journal/entries.js";
import type { Policy } from "../policy.js";
import { filesToSave, policyFor } from "../gate.js";
import { stamp } from "../../state/journal.js";
import { exists } from "../../base/files.js";
import { holdStagedBlobs } from "../store/pins.js";
import { measure } from "../store/save.js";

export interface Removal extends Viewpoint {
  facts: WorktreeFacts;
  policy: Policy;
  /** The worktree's branch, and whether it goes too. */
  branch: { name: string; commit: string; delete: boolean } | undefined;
  /** Commits whose work is safe elsewhere, so that they and their history need no pin. */
  held: readonly string[];
  routine?: boolean | undefined;
  /** The teardown script has touched the worktree since it was judged, which is no activity of its user. */
  tornDown?: boolean | undefined;
}

export function blankEntry(project: Project, kind: "remove" | "prune", { facts, branch }: Removal): Undoable {
  const { path, gitDir, detachedAt } = facts;
  const where = {
    path,
    metadata: basename(gitDir),
    branch: branch?.name ?? facts.branch,
    head: branch?.commit,
    detachedAt,
  };
  return { ...stamp(project), kind, ...where, pins: [], files: [], bytes: 0 };
}

/** The blobs that only the index of a vanished checkout holds. An unreadable index holds none that could be named. */
async function stagedBlobsOf(project: Project, gitDir: string): Promise<string[]> {
  const args = ["diff-index", "--cached", "--no-renames", "--diff-filter=AMT", "HEAD", "--"];
  const output = await git({ gitDir, context: project.context }, args, { expect: "any" });
  return [...output.matchAll(/^:\d+ 1[02]\d+ \S+ (\S+)/gm)].map((match) => match[1] ?? "");
}

/** Fills in what the entry must save and pin. */
export async function describe(
  project: Project,
  entry: Undoable,
  facts: WorktreeFacts,
  removal: Removal,
  holding?: string,
): Promise<Undoable> {
  const { branch, held } = removal;
  const policy = policyFor(facts, removal.policy);
  const contents = isUnknown(facts.contents) || policy.work === "drop" ? undefined : facts.contents;
  const staged = holding ? (contents?.staged ?? []) : await stagedBlobsOf(project, facts.gitDir);
  const saved = holding ? measure(project, holding, filesToSave(facts, policy)) : { files: [], bytes: 0 };
  const hasModules = exists(join(facts.gitDir, "modules"));
  const edits = contents ? contents.changed.length + contents.repositories.length : Number(!holding && hasModules);
  const inProgress = policy.work !== "drop" && (staged.length > 0 || edits > 0 || typeof facts.paused === "string");
  if (inProgress && hasModules) saved.bytes += survey(facts.gitDir, ["modules"], project.config.savedLimit).bytes;

  const deleted =
    branch?.delete && !((await isClaimed(project, branch.name)) && policy.branches !== "any") ? branch : undefined;
  const commits = policy.work === "drop" ? [] : await commitsOfMetadata(project, facts.gitDir);
  if (deleted) commits.push(...(await commitsOfBranch(project, deleted.name, deleted.commit)));
  const losing = { losing: deleted ? [deleted.name] : [], held: branch && !deleted ? [...held, branch.commit] : held };
  const [pins = []] = await endangered(project, [commits], losing);
  return {
    ...entry,
    ...saved,
    copies: contents?.copies,
    inProgress,
    pins: [...pins, ...(await holdStagedBlobs(project, staged))],
    branchDeleted: deleted !== undefined,
    branchSettings: deleted && branchSettings(project, deleted.name),
    routine: removal.routine && saved.files.length === 0,
  };
}
