import { renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { branchSettings } from "../git/branch-settings.js";
import { git } from "../git/git.js";
import { listWorktrees } from "../git/worktrees.js";
import { isClaimed } from "../inspect/branches.js";
import { readContents } from "../inspect/contents.js";
import { commitsOfBranch, commitsOfMetadata, endangered } from "../inspect/endangered.js";
import { survey } from "../inspect/ignored.js";
import type { Project } from "../inspect/project.js";
import { inspectSurfaces, type Viewpoint } from "../inspect/surface.js";
import { usersByPath } from "../inspect/users.js";
import { CoppiceError, errnoOf } from "../model/errors.js";
import { establish, isUnknown } from "../model/fact.js";
import type { Surface, WorktreeFacts } from "../model/facts.js";
import type { Intent, Undoable } from "../model/journal.js";
import type { Policy, Verdict } from "../model/plan.js";
import { filesToSave, judge, policyFor, preserve } from "../plan/gate.js";
import { stamp, writeIntent } from "../state/journal.js";
import { savedPaths } from "../state/saved.js";
import { exists, makePrivateDirectory } from "../system/files.js";
import { holdStagedBlobs } from "./pins.js";
import { completeRemoval, takeBack } from "./removal-steps.js";
import { keepSpare } from "./spares.js";
import { makeRoom, measure } from "./store.js";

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

export type RemovalResult = { verdict: Verdict; entry?: Undoable; trash?: string[] };

const CHANGED = preserve("changed", "it changed while it was being removed");

/** The cheap facts read again, over the costly ones. Undefined if the worktree is no longer registered. */
async function lookAgain(project: Project, removal: Removal): Promise<WorktreeFacts | undefined> {
  const { facts, tornDown } = removal;
  const all = await listWorktrees(project);
  const [surface] = await inspectSurfaces(
    project,
    all,
    all.filter(({ gitDir }) => gitDir === facts.gitDir),
    removal,
  );
  return surface && { ...facts, ...surface, ...(tornDown && { lastActivity: facts.lastActivity }) };
}

function blankEntry(project: Project, kind: "remove" | "prune", { facts, branch }: Removal): Undoable {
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

/** Renames the checkout out of everyone's way, so that what is then found in it is final. */
function hold(project: Project, entry: Undoable, path: string): Intent {
  const saved = savedPaths(project.stateDir, entry.id);
  const holdAt = (holding: string): Intent => {
    const intent = { entry, decided: false, holding };
    writeIntent(project, intent);
    renameSync(path, holding);
    return intent;
  };
  makePrivateDirectory(saved.root);
  try {
    return holdAt(saved.checkout);
  } catch (error) {
    if (errnoOf(error) !== "EXDEV") throw error;
    return holdAt(join(dirname(path), `.coppice-holding-${entry.id}`));
  }
}

async function lookInHolding(
  project: Project,
  facts: WorktreeFacts,
  removal: Removal,
  holding: string,
): Promise<WorktreeFacts> {
  const users = await establish(async () =>
    (await usersByPath(project.context, removal.spareCaller ?? false))(holding),
  );
  if (removal.policy.work === "drop") return { ...facts, users };
  const contents = await establish(() => readContents(project, facts, { movedTo: holding, thorough: true }));
  if (isUnknown(contents) || isUnknown(facts.contents) || !facts.contents.hasSubmodules)
    return { ...facts, users, contents };
  // Submodules cannot be opened here, so what was found in them just before the rename stands.
  const repositories = [...contents.repositories, ...facts.contents.repositories];
  return { ...facts, users, contents: { ...contents, repositories } };
}

/** The blobs that only the index of a vanished checkout holds. An unreadable index holds none that could be named. */
async function stagedBlobsOf(project: Project, gitDir: string): Promise<string[]> {
  const args = ["diff-index", "--cached", "--no-renames", "--diff-filter=AMT", "HEAD", "--"];
  const output = await git({ gitDir, context: project.context }, args, { expect: "any" });
  return [...output.matchAll(/^:\d+ 1[02]\d+ \S+ (\S+)/gm)].map((match) => match[1] ?? "");
}

/** Fills in what the entry must save and pin. */
async function describe(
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

async function decide(
  project: Project,
  intent: Intent,
  first: WorktreeFacts,
  removal: Removal,
): Promise<RemovalResult> {
  const { holding } = intent;
  const facts = holding ? await lookInHolding(project, first, removal, holding) : first;
  const verdict = judge(facts, removal.policy);
  if (verdict.action === "preserve" || verdict.action === "skip") return { verdict };
  const moved = holding && !isUnknown(facts.contents) && facts.contents.head !== facts.head;
  if (moved && removal.policy.work !== "drop") return { verdict: CHANGED };
  const entry = await describe(project, intent.entry, facts, removal, holding);
  const refusal = makeRoom(project, entry);
  if (refusal) return { verdict: refusal };
  writeIntent(project, { entry, holding, decided: true });
  return { verdict, entry };
}

/**
 * The one way that a worktree is removed. It judges again, renames the checkout away, judges what it then finds, and
 * only after that saves, pins and deletes. Needs the repository's lock.
 */
export async function removeWorktree(project: Project, removal: Removal): Promise<RemovalResult> {
  const facts = await lookAgain(project, removal);
  if (!facts) return { verdict: { action: "skip", reason: "already-gone", detail: "already removed" } };
  const same = (["path", "branch", "detachedAt", "presence"] as const).every(
    (key) => facts[key] === removal.facts[key],
  );
  if (!same) return { verdict: CHANGED };
  if (!isUnknown(facts.contents) && facts.contents.hasSubmodules)
    facts.contents = await establish(() => readContents(project, facts));
  const verdict = judge(facts, removal.policy);
  if (verdict.action === "preserve" || verdict.action === "skip") return { verdict };

  const { path, gitDir } = facts;
  const blank = blankEntry(project, verdict.action, removal);
  const intent = verdict.action === "remove" ? hold(project, blank, path) : { entry: blank, decided: false };
  let result: RemovalResult | undefined;
  try {
    result = await decide(project, intent, facts, removal);
  } finally {
    if (!result?.entry) await takeBack(project, intent);
  }
  if (!result.entry) return result;
  if (intent.holding && !result.entry.inProgress) await keepSpare(project, { path, gitDir, now: intent.holding });
  return { ...result, ...(await completeRemoval(project, { ...intent, entry: result.entry })) };
}

/** Drops the registration of a checkout that is lost, to free its branch or its path. No file of a checkout is touched. */
export async function pruneRegistration(project: Project, worktree: Surface, tip: string | undefined): Promise<void> {
  const unseen = { unknown: "its checkout is gone" };
  const facts = {
    ...worktree,
    head: tip,
    base: undefined,
    contents: unseen,
    adrift: unseen,
    landing: unseen,
    ownWorkLanded: false,
  };
  const policy: Policy = {
    scope: "own",
    now: Date.now(),
    minAge: 0,
    conservative: false,
    branches: "keep",
    work: "save",
  };
  const branch = worktree.branch && tip ? { name: worktree.branch, commit: tip, delete: false } : undefined;
  const removal = { facts, policy, branch, held: [] };
  const entry = await describe(project, blankEntry(project, "prune", removal), facts, removal);
  const refusal = makeRoom(project, entry);
  if (refusal)
    throw new CoppiceError(
      "start-failed",
      `The submodules of ${worktree.path}: ${refusal.detail}.`,
      refusal.hint ?? "",
    );
  const intent = { entry: { ...entry, routine: !entry.inProgress && entry.pins.length === 0 }, decided: true };
  writeIntent(project, intent);
  await completeRemoval(project, intent);
}
