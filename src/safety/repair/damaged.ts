// The damaged files among the journal, intents, saved entries and worktree records, each with what can be done about it.

import { renameSync } from "node:fs";
import { basename, join } from "node:path";
import { isUnknown } from "../../base/fact.js";
import { exists, listDirectory } from "../../base/files.js";
import { plural, shellWord } from "../../base/text.js";
import { metadataDirectories } from "../../git/links.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { RECORD_FILE, readRecord, updateRecord } from "../../repo/worktree-record.js";
import { heldCheckout } from "../facts/presence.js";
import type { Undoable } from "../journal/entries.js";
import { readHistory } from "../journal/history.js";
import { damagedIntents, intentIds, intentPath } from "../journal/intents.js";
import { appendEntries, journalPath, lostEntries, newStamp } from "../journal/journal.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { reportRecovery } from "../journal/report.js";
import { takeBack } from "../journal/take-back.js";
import { damagedSavedEntries, savedPaths, writeSavedEntry } from "../store/saved.js";
import { pinsById } from "./pins.js";

const byHand = (what: string, directory: string): string =>
  `Copy out what you need, then delete ${what}. To see the files: ls -AR ${shellWord(directory)}`;

export function recordDamage(project: Project): DamagedFile[] {
  return [project.gitDir, ...metadataDirectories(project)].flatMap((gitDir) => {
    const record = readRecord(gitDir);
    if (!isUnknown(record)) return [];
    const remedy = "Write it again. The worktree then counts as kept, and its next start runs setup.";
    const fix = async (): Promise<void> => updateRecord(gitDir, {});
    return [{ path: join(gitDir, RECORD_FILE), problem: `${record.unknown}.`, remedy, fix }];
  });
}

export function savedEntryDamage(project: Project): DamagedFile[] {
  return damagedSavedEntries(project.stateDir).map(({ id, ...file }) => {
    const entry = readHistory(project).changes.get(id)?.entry;
    if (!entry) return { ...file, remedy: byHand("its directory", savedPaths(project.stateDir, id).root) };
    const fix = (): Promise<unknown> =>
      withRepositoryLock(project, async () => writeSavedEntry(project.stateDir, entry) || keepForReading(file.path));
    return { ...file, remedy: "Write it again from the journal.", fix };
  });
}

/** Under this name the file stops counting, and a person can still read it. */
const keepForReading = (path: string): void => renameSync(path, `${path}.damaged`);

/** The removal with this id, rebuilt from the checkout that it holds. Undefined if it holds none that is registered. */
async function heldRemoval(project: Project, id: string): Promise<{ entry: Undoable; holding: string } | undefined> {
  for (const worktree of await listWorktrees(project)) {
    const holding = worktree.main ? undefined : heldCheckout(project, id, worktree);
    if (!holding) continue;
    const files = listDirectory(savedPaths(project.stateDir, id).files);
    const where = { path: worktree.path, metadata: basename(worktree.gitDir) };
    const pins = (await pinsById(project)).get(id) ?? [];
    return { entry: { ...newStamp(project), id, kind: "remove", ...where, pins, files, bytes: 0 }, holding };
  }
  return undefined;
}

async function damageOfIntent(project: Project, { id, ...file }: DamagedFile & { id: string }): Promise<DamagedFile> {
  const saved = savedPaths(project.stateDir, id);
  const journalled = readHistory(project).changes.has(id);
  const removal = journalled ? undefined : await heldRemoval(project, id);
  if (removal) {
    const fix = (): Promise<void> =>
      withRepositoryLock(project, async () => {
        // Another doctor may have been quicker.
        const current = await heldRemoval(project, id);
        if (!current) return;
        await takeBack(project, { ...current, decided: false });
        reportRecovery(project, `Took back the interrupted removal of ${current.entry.path}.`);
      });
    return { ...file, remedy: `Put ${removal.entry.path} back, with all its files.`, fix };
  }
  if (!journalled && listDirectory(saved.root).length > 0)
    return {
      ...file,
      remedy: byHand(exists(file.path) ? "it and the directory of files saved with it" : "it", saved.root),
    };
  const fix = (): Promise<void> => withRepositoryLock(project, async () => keepForReading(file.path));
  return { ...file, remedy: "Rename it out of the way: no saved file depends on it.", fix };
}

/**
 * The directories of the saved store that nothing describes. A change writes its intent before its directory, and its
 * entry before it clears the intent, so looking in that order never takes a live change for one of these.
 */
async function undescribed(project: Project): Promise<string[]> {
  const ids = listDirectory(join(project.stateDir, "saved"));
  const pending = intentIds(project);
  const { changes } = readHistory(project);
  const found: string[] = [];
  for (const id of ids.filter((one) => !pending.includes(one) && !changes.has(one))) {
    const saved = savedPaths(project.stateDir, id);
    const holdsFiles = [saved.files, saved.extras, saved.metadata, saved.checkout].some(
      (part) => listDirectory(part).length > 0,
    );
    if (!exists(saved.entry) && (holdsFiles || (await heldRemoval(project, id)))) found.push(id);
  }
  return found;
}

export async function intentDamage(project: Project): Promise<DamagedFile[]> {
  const missing = (await undescribed(project)).map((id) => {
    const problem = `${savedPaths(project.stateDir, id).root} belongs to a change of which no record is left.`;
    return { id, path: intentPath(project, id), problem };
  });
  return Promise.all([...damagedIntents(project), ...missing].map((file) => damageOfIntent(project, file)));
}

export function journalDamage(project: Project): DamagedFile[] {
  const lost = lostEntries(project).length;
  if (lost === 0) return [];
  const path = journalPath(project);
  const fix = (): Promise<void> =>
    withRepositoryLock(project, async () => appendEntries(project, lostEntries(project)));
  const problem = `${path} has lost ${plural(lost, "entry", "entries")}.`;
  return [{ path, problem, remedy: "Bring back what is lost from the journal's copy.", fix }];
}
