// The one way that a worktree is removed. The caller has asked the gate already, but that verdict may be minutes old.
//
// 1. Judge again, on what is cheap to look at: locks, users, the branch.
// 2. Rename the checkout away, so that no write by its old path can slip in after the last look.
// 3. Look at its contents there, and judge a last time. A refusal renames it back.
// 4. Pin the commits that nothing else holds, and move the files that exist nowhere else to the saved store.
// 5. Mark the intent as decided. Until then, a failure or a kill takes everything back (journal/journal.ts).
// 6. Drop the registration, trash the checkout, and delete the branch if it may go (complete.ts).
//
// All of it runs under the repository's lock, because between steps 2 and 6 the worktree looks lost to other commands.

import { errnoOf } from "../../base/errors.js";
import { establish, isUnknown } from "../../base/fact.js";
import { makePrivateDirectory } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import { isRemoval } from "../decision.js";
import { type Contents, readContents } from "../facts/contents.js";
import { findDependencyEdits, packageOf } from "../facts/dependency-edits.js";
import type { WorktreeFacts } from "../facts/inspect.js";
import { readWorktreeStatus } from "../facts/status.js";
import { usersByPath } from "../facts/users.js";
import { judgeRemoval, preserve } from "../gate.js";
import type { Intent, Undoable } from "../journal/entries.js";
import { writeIntent } from "../journal/intents.js";
import { takeBack, takeBackOnFailure } from "../journal/take-back.js";
import type { Verdict } from "../policy.js";
import { renameEvenIfReadOnly } from "../rename.js";
import { unlinkFromStore } from "../store/dependency-edits.js";
import { makeRoom, saveFiles } from "../store/save.js";
import { holdingPaths, savedPaths } from "../store/saved.js";
import { completeRemoval } from "./complete.js";
import { blankEntry, completeEntry, type Removal } from "./entry.js";

/** `entry` and `trash` are set if the worktree went. */
export type RemovalResult = { verdict: Verdict; entry?: Undoable; trash?: string[] };

const ALREADY_GONE: Verdict = { action: "skip", reason: "already-gone", detail: "already removed" };

const CHANGED = preserve("changed", "it changed while it was being removed");

/** Judges a removal again, on the cheap facts as they are now and the costly ones as they were. */
export async function judgeAgain(
  project: Project,
  removal: Removal,
): Promise<{ verdict: Verdict; facts: WorktreeFacts }> {
  const { facts: before, teardownRan } = removal;
  const status = await readWorktreeStatus(project, before.gitDir, removal);
  if (!status) return { verdict: ALREADY_GONE, facts: before };
  const facts = { ...before, ...status, ...(teardownRan && { lastActivity: before.lastActivity }) };
  const same = (["path", "branch", "detachedAt", "presence"] as const).every((key) => facts[key] === before[key]);
  if (!same) return { verdict: CHANGED, facts };
  if (!isUnknown(facts.contents) && facts.contents.hasSubmodules)
    facts.contents = await establish(() => readContents(project, facts));
  return { verdict: judgeRemoval(facts, removal.policy), facts };
}

/** Renames the checkout out of everyone's way, so that what is then found in it is final. Returns its new path. */
function renameAway(project: Project, entry: Undoable, path: string): string {
  const saved = savedPaths(project.stateDir, entry.id);
  const holdAt = (holding: string): string => {
    writeIntent(project, { entry, decided: false, holding });
    makePrivateDirectory(saved.root);
    renameEvenIfReadOnly(path, holding);
    return holding;
  };
  const [inStore, beside] = holdingPaths(project.stateDir, entry.id, path);
  try {
    return holdAt(inStore);
  } catch (error) {
    if (errnoOf(error) !== "EXDEV") throw error;
    return holdAt(beside);
  }
}

/** Edits to dependencies count among the files that exist nowhere else. Finding them is too costly for an earlier look. */
async function readFinalContents(project: Project, facts: WorktreeFacts, holding: string): Promise<Contents> {
  const contents = await readContents(project, facts, { movedTo: holding, thorough: true });
  const checkout = { checkout: holding, gitDir: facts.gitDir };
  const edits = await findDependencyEdits(checkout, contents.rebuildable, project.context);
  unlinkFromStore(holding, edits);
  return { ...contents, unique: [...contents.unique, ...edits] };
}

/** The facts as they are in the renamed checkout, which no program can still reach by its old path. */
async function lookAfterRename(
  project: Project,
  facts: WorktreeFacts,
  removal: Removal,
  holding: string,
): Promise<WorktreeFacts> {
  const users = await establish(async () =>
    (await usersByPath(project.context, removal.ignoreCaller ?? false))(holding),
  );
  if (removal.policy.work === "drop") return { ...facts, users };
  const contents = await establish(() => readFinalContents(project, facts, holding));
  if (isUnknown(contents) || isUnknown(facts.contents) || !facts.contents.hasSubmodules)
    return { ...facts, users, contents };
  // Submodules cannot be opened here, so what was found in them just before the rename stands.
  const repositories = [...contents.repositories, ...facts.contents.repositories];
  return { ...facts, users, contents: { ...contents, repositories } };
}

/** What a checkout holds besides its tracked files. Undefined if that was not looked at, or may lie in a submodule. */
function untrackedIn({ contents }: WorktreeFacts, { policy }: Removal): string[] | undefined {
  if (policy.work === "drop" || isUnknown(contents) || contents.hasSubmodules) return undefined;
  const { untracked, rebuildable, copies, unique, repositories } = contents;
  return [untracked, rebuildable, copies, unique, repositories].flat();
}

/** The last verdict, and the entry that says what must be saved and pinned if the worktree goes. */
async function judgeFinally(
  project: Project,
  { entry: blank, holding }: Omit<Intent, "decided">,
  first: WorktreeFacts,
  removal: Removal,
): Promise<RemovalResult & { untracked?: string[] | undefined }> {
  const facts = holding ? await lookAfterRename(project, first, removal, holding) : first;
  const verdict = judgeRemoval(facts, removal.policy);
  if (!isRemoval(verdict)) return { verdict };
  const moved = holding && !isUnknown(facts.contents) && facts.contents.head !== facts.head;
  if (moved && removal.policy.work !== "drop") return { verdict: CHANGED };
  const entry = await completeEntry(project, blank, facts, removal, holding);
  const refusal = makeRoom(project, entry);
  return refusal ? { verdict: refusal } : { verdict, entry, untracked: untrackedIn(facts, removal) };
}

/** The point of no return: once all is saved and pinned, a kill no longer takes the removal back. */
export function saveAndDecide(project: Project, intent: Omit<Intent, "decided">): Promise<void> {
  return takeBackOnFailure(project, intent, async () => {
    await saveFiles(project, intent, intent.holding);
    writeIntent(project, { ...intent, decided: true });
  });
}

/** Removes the worktree if the gate still allows it. Needs the repository's lock. */
export async function removeThroughGate(project: Project, removal: Removal): Promise<RemovalResult> {
  const { verdict, facts } = await judgeAgain(project, removal);
  if (!isRemoval(verdict)) return { verdict };
  const { path } = facts;
  const blank = blankEntry(project, verdict.action === "remove" ? "remove" : "prune", removal);
  const intent: Intent = { entry: blank, decided: false };
  const { untracked, ...result } = await takeBackOnFailure(project, intent, () => {
    if (blank.kind === "remove") intent.holding = renameAway(project, blank, path);
    return judgeFinally(project, intent, facts, removal);
  });
  const { entry } = result;
  const { holding } = intent;
  if (!entry) {
    await takeBack(project, intent);
    return result;
  }
  await saveAndDecide(project, { entry, holding });
  if (holding && !entry.inProgress && !entry.files.some(packageOf)) await removal.keepDependencies?.(holding);
  const leftOver = (holding && !entry.inProgress && (await removal.keepCheckout?.({ now: holding, untracked }))) || [];
  const done = await completeRemoval(project, { entry, holding, decided: true });
  return { ...result, ...done, trash: [...done.trash, ...leftOver] };
}
