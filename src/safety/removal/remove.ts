import { dirname, join } from "node:path";
import { readContents } from "../facts/contents.js";
import type { Project } from "../../repo/project.js";
import { surfaceOf } from "../facts/status.js";
import { usersByPath } from "../../inspect/users.js";
import { CoppiceError, errnoOf } from "../../base/errors.js";
import { establish, isUnknown } from "../../base/fact.js";
import type { Surface, WorktreeFacts } from "../../model/facts.js";
import type { Intent, Undoable } from "../journal/entries.js";
import type { Policy, Verdict } from "../policy.js";
import { judge, preserve } from "../gate.js";
import { writeIntent } from "../../state/journal.js";
import { savedPaths } from "../../state/saved.js";
import { makePrivateDirectory } from "../../base/files.js";
import { blankEntry, describe, type Removal } from "./entry.js";
import { completeRemoval } from "./complete.js";
import { renameEvenIfReadOnly } from "../rename.js";
import { keepSpare } from "../../apply/spares.js";
import { makeRoom, stow } from "../store/save.js";
import { takeBack, tentatively } from "../journal/take-back.js";

export type { Removal };

export type RemovalResult = { verdict: Verdict; entry?: Undoable; trash?: string[] };

const ALREADY_GONE: Verdict = { action: "skip", reason: "already-gone", detail: "already removed" };

const CHANGED = preserve("changed", "it changed while it was being removed");

const stays = ({ action }: Verdict): boolean => action === "preserve" || action === "skip";

/** Judges a removal again, on the cheap facts as they are now and the costly ones as they were. */
export async function judgeAgain(
  project: Project,
  removal: Removal,
): Promise<{ verdict: Verdict; facts: WorktreeFacts }> {
  const { facts: before, tornDown } = removal;
  const surface = await surfaceOf(project, before.gitDir, removal);
  if (!surface) return { verdict: ALREADY_GONE, facts: before };
  const facts = { ...before, ...surface, ...(tornDown && { lastActivity: before.lastActivity }) };
  const same = (["path", "branch", "detachedAt", "presence"] as const).every((key) => facts[key] === before[key]);
  if (!same) return { verdict: CHANGED, facts };
  if (!isUnknown(facts.contents) && facts.contents.hasSubmodules)
    facts.contents = await establish(() => readContents(project, facts));
  return { verdict: judge(facts, removal.policy), facts };
}

/** Renames the checkout out of everyone's way, so that what is then found in it is final. Returns its new path. */
function hold(project: Project, entry: Undoable, path: string): string {
  const saved = savedPaths(project.stateDir, entry.id);
  const holdAt = (holding: string): string => {
    writeIntent(project, { entry, decided: false, holding });
    makePrivateDirectory(saved.root);
    renameEvenIfReadOnly(path, holding);
    return holding;
  };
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

/** The last verdict, and the entry that says what must be saved and pinned if the worktree goes. */
async function decide(
  project: Project,
  { entry: blank, holding }: Omit<Intent, "decided">,
  first: WorktreeFacts,
  removal: Removal,
): Promise<RemovalResult> {
  const facts = holding ? await lookInHolding(project, first, removal, holding) : first;
  const verdict = judge(facts, removal.policy);
  if (stays(verdict)) return { verdict };
  const moved = holding && !isUnknown(facts.contents) && facts.contents.head !== facts.head;
  if (moved && removal.policy.work !== "drop") return { verdict: CHANGED };
  const entry = await describe(project, blank, facts, removal, holding);
  const refusal = makeRoom(project, entry);
  return refusal ? { verdict: refusal } : { verdict, entry };
}

/** The point of no return: once all is saved and pinned, a kill no longer takes the removal back. */
function commit(project: Project, intent: Omit<Intent, "decided">): Promise<void> {
  return tentatively(project, intent, async () => {
    await stow(project, intent, intent.holding);
    writeIntent(project, { ...intent, decided: true });
  });
}

/**
 * The one way that a worktree is removed. It judges again, renames the checkout away, judges what it then finds, and
 * only after that saves, pins and deletes. Needs the repository's lock.
 */
export async function removeWorktree(project: Project, removal: Removal): Promise<RemovalResult> {
  const { verdict, facts } = await judgeAgain(project, removal);
  if (stays(verdict)) return { verdict };
  const { path, gitDir } = facts;
  const blank = blankEntry(project, verdict.action === "remove" ? "remove" : "prune", removal);
  const held: Intent = { entry: blank, decided: false };
  const result = await tentatively(project, held, () => {
    if (blank.kind === "remove") held.holding = hold(project, blank, path);
    return decide(project, held, facts, removal);
  });
  const { entry } = result;
  const { holding } = held;
  if (!entry) {
    await takeBack(project, held);
    return result;
  }
  await commit(project, { entry, holding });
  if (holding && !entry.inProgress) await keepSpare(project, { path, gitDir, now: holding });
  return { ...result, ...(await completeRemoval(project, { entry, holding, decided: true })) };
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
  await commit(project, intent);
  await completeRemoval(project, intent);
}
