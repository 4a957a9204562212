import { basename, join } from "node:path";
import { isUnknown } from "../../base/fact.js";
import { exists } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { branchSettings } from "../../git/branch-settings.js";
import { isConfined } from "../../git/confined-mark.js";
import { git } from "../../git/git.js";
import { resolveCommit } from "../../git/refs.js";
import { isClaimed } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import { commitsOfBranch, commitsOfMetadata, commitsToPin } from "../facts/commits-to-pin.js";
import type { Contents } from "../facts/contents.js";
import { filesUnder } from "../facts/copies.js";
import type { WorktreeFacts } from "../facts/inspect.js";
import { sizeAndRepositories } from "../facts/measure.js";
import type { CallerOptions } from "../facts/status.js";
import { filesToSave, policyFor } from "../gate.js";
import type { Undoable } from "../journal/entries.js";
import { newStamp } from "../journal/journal.js";
import type { Policy } from "../policy.js";
import { chooseExtras, evictableOutput } from "../store/extras.js";
import { holdStagedBlobs, withTip } from "../store/pins.js";
import { measureFiles } from "../store/save.js";

/** One worktree that is to be removed, as it was judged. */
export interface Removal extends CallerOptions {
  facts: WorktreeFacts;
  policy: Policy;
  /** The worktree's branch, and whether it goes too. */
  branch: { name: string; commit: string; delete: boolean } | undefined;
  /** Commits whose work is safe elsewhere, so that they and their history need no pin. A deleted tip gets one anyway. */
  safeCommits: readonly string[];
  /** Coppice only clears up after itself, so a `restore` with no target passes over this removal. */
  routine?: boolean | undefined;
  /** The teardown script has touched the worktree since it was judged, which is no activity of its user. */
  teardownRan?: boolean | undefined;
  /** Called once the removal is certain, with the checkout's present path, to take its installed dependencies out. */
  keepDependencies?: ((checkout: string) => Promise<void>) | undefined;
  /** Called after that, and may take the checkout itself away. Returns the names of what it has put in the trash. */
  keepCheckout?: ((checkout: RemovedCheckout) => Promise<string[]>) | undefined;
}

/** A checkout that the gate has let go, and is about to delete. */
export interface RemovedCheckout {
  /** Its present path. */
  now: string;
  /** Its untracked and ignored paths, if the gate has seen them all. Those that it saved are gone already. */
  untracked: string[] | undefined;
}

/** The entry of a removal that has not yet looked at what it must save and pin. */
export function blankEntry(project: Project, kind: "remove" | "prune", { facts, branch }: Removal): Undoable {
  const { path, gitDir, detachedAt } = facts;
  const where = {
    path,
    root: project.root,
    metadata: basename(gitDir),
    branch: branch?.name ?? facts.branch,
    head: branch?.commit,
    detachedAt,
    ...(isConfined(gitDir) && { confined: true }),
  };
  return { ...newStamp(project), kind, ...where, pins: [], files: [], bytes: 0 };
}

/** The blobs that only the index of a vanished checkout holds. If that index cannot be read, none can be named. */
async function stagedBlobsOf(project: Project, gitDir: string): Promise<string[]> {
  const args = ["diff-index", "--cached", "--no-renames", "--diff-filter=AMT", "HEAD", "--"];
  const output = await git({ gitDir, context: project.context }, args, { expect: "any" });
  return [...output.matchAll(/^:\d+ 1[02]\d+ \S+ (\S+)/gm)].map((match) => match[1] ?? "");
}

type SavedFiles = Pick<
  Undoable,
  "files" | "missing" | "bytes" | "copies" | "extras" | "extraBytes" | "hasUnbuiltExtras" | "routine"
>;

/** Sorts the `paths` that the gate wants saved into the entry's files and its extras, and adds the small copies. */
function filesOfEntry(
  project: Project,
  holding: string,
  contents: Contents,
  paths: readonly string[],
  routine: boolean | undefined,
): SavedFiles {
  const small = evictableOutput(contents, [...contents.changed, ...contents.repositories]);
  const saved = measureFiles(
    project,
    holding,
    paths.filter((path) => !small.includes(path)),
  );
  // What lies in a directory that is saved whole goes along with it.
  const isApart = (path: string): boolean => !saved.files.some((file) => isWithin(path, file));
  const required = small.filter((path) => isApart(path) && contents.unique.includes(path));
  const output = small.filter((path) => isApart(path) && !required.includes(path));
  // Each file is named, because the main checkout's directory of the same name may hold much more.
  const copies = contents.copies.flatMap((path) => filesUnder(holding, path)).filter(isApart);
  // Coppice made a routine worktree's copies for itself, and a run would save the same ones for every task.
  const extras = chooseExtras(project, holding, saved.bytes, { required, output, copies: routine ? [] : copies });
  const hasUnbuiltExtras = required.length > 0 || undefined;
  return {
    ...saved,
    ...extras,
    hasUnbuiltExtras,
    copies,
    routine: routine && saved.files.length + required.length === 0,
  };
}

/** Fills in what the entry must save and pin. */
export async function completeEntry(
  project: Project,
  entry: Undoable,
  facts: WorktreeFacts,
  removal: Removal,
  holding?: string,
): Promise<Undoable> {
  const { branch, safeCommits, routine } = removal;
  const policy = policyFor(facts, removal.policy);
  const contents = isUnknown(facts.contents) || policy.work === "drop" ? undefined : facts.contents;
  const staged = holding ? (contents?.staged ?? []) : await stagedBlobsOf(project, facts.gitDir);
  const saved: SavedFiles =
    holding && contents
      ? filesOfEntry(project, holding, contents, filesToSave(facts, policy), routine)
      : { files: [], bytes: 0, routine };
  const hasModules = exists(join(facts.gitDir, "modules"));
  // With the checkout gone, nobody can tell whether its submodules held work, so they count as if they did.
  const edits = contents ? contents.changed.length + contents.repositories.length : Number(!holding && hasModules);
  const inProgress = policy.work !== "drop" && (staged.length > 0 || edits > 0 || typeof facts.paused === "string");
  if (inProgress && hasModules)
    saved.bytes += sizeAndRepositories(facts.gitDir, ["modules"], project.config.savedLimit).bytes;

  const deleted =
    branch?.delete && !((await isClaimed(project, branch.name)) && policy.branches !== "any") ? branch : undefined;
  const commits = policy.work === "drop" ? [] : await commitsOfMetadata(project, facts.gitDir);
  if (deleted) commits.push(...(await commitsOfBranch(project, deleted.name, deleted.commit)));
  const held = branch && !deleted ? [...safeCommits, branch.commit] : safeCommits;
  const [pins = []] = await commitsToPin(project, [commits], { losing: deleted ? [deleted.name] : [], held });
  // Git has read the commit of a checkout that is there. The branch of a lost one may name a commit that is gone.
  const pinsTip = deleted && (contents || (await resolveCommit(project, deleted.commit)));
  return {
    ...entry,
    ...saved,
    inProgress,
    pins: [...(pinsTip ? withTip(deleted.commit, pins) : pins), ...(await holdStagedBlobs(project, staged))],
    branchDeleted: deleted !== undefined,
    branchSettings: deleted && branchSettings(project, deleted.name),
  };
}
