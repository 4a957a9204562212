// An install replaces whole packages, and would take any edits to them along. So those wait in the saved store while
// setup runs, and go back into each package whose version is still the same. If setup fails or is killed before a package
// is there again, the worktree's record keeps its edits waiting for the next setup.

import { basename, dirname, join } from "node:path";
import { timeBoundary } from "../../base/changed-files.js";
import { throwIfAborted } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import { exists, listDirectory, readText, statOf } from "../../base/files.js";
import { LogFile } from "../../base/log-file.js";
import { someOf } from "../../base/text.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord, updateRecord, type WaitingEdits } from "../../repo/worktree-record.js";
import { isCopyOf } from "../../safety/facts/copies.js";
import { findDependencyEdits, mayHaveEdits, packageOf } from "../../safety/facts/dependency-edits.js";
import { rememberEdits } from "../../safety/store/dependency-edits.js";
import { savedPaths } from "../../safety/store/saved.js";
import { leaveCopies, setEditsAside } from "../../safety/store/set-edits-aside.js";
import { reapplyEdits } from "../../safety/undo/reapply-edits.js";
import type { SetupReport } from "../run-setup.js";
import { readPackageJson } from "./package-json.js";
import { readStatuses, untrackedIn } from "./status.js";

/** Empty if nothing is installed there. Python's version is in the name of each distribution that lists the package. */
function versionOf(directory: string): string {
  const [parent, name] = [dirname(directory), basename(directory)];
  if (basename(parent) !== "site-packages")
    return String(readPackageJson(join(directory, "package.json")).version ?? "");
  const listsIt = (distribution: string): boolean => {
    const record = `\n${readText(join(parent, distribution, "RECORD"))}`;
    return record.includes(`\n${name}/`) || record.includes(`\n${name},`);
  };
  return String(
    listDirectory(parent)
      .filter((entry) => entry.endsWith(".dist-info") && listsIt(entry))
      .sort(),
  );
}

/** The version of the package that holds each file. */
function versionsAt(checkout: string, files: readonly string[]): Record<string, string> {
  const packages = [...new Set(files.map(packageOf))];
  const versions = new Map(packages.map((name) => [name, versionOf(join(checkout, name ?? ""))]));
  return Object.fromEntries(files.map((file) => [file, versions.get(packageOf(file)) ?? ""]));
}

export async function editsIn(project: Project, worktree: WorktreeLocation): Promise<string[]> {
  const { path, gitDir } = worktree;
  if (!mayHaveEdits(gitDir)) return [];
  const untracked = untrackedIn(path, await readStatuses(placeOf(project, worktree)));
  return findDependencyEdits({ checkout: path, gitDir }, untracked, project.context);
}

/** Edits that `restore` has brought back since the last setup. They may lie in the wrong version of a package, or none. */
function restoredEdits(gitDir: string): string[] {
  const { edits = [], editsAt = 0, installedAt = 0 } = assumedRecord(gitDir).dependencies ?? {};
  return editsAt > installedAt ? edits : [];
}

/** The waiting files that the user has neither restored nor dropped. */
const stillSaved = ({ stateDir }: Project, { id, versions }: WaitingEdits): string[] =>
  Object.keys(versions).filter((file) => exists(join(savedPaths(stateDir, id).files, file)));

/** The waiting files that were edited further meanwhile: they differ, though no install has replaced their package. */
function editedFurther(project: Project, checkout: string, waiting: WaitingEdits): string[] {
  return stillSaved(project, waiting).filter(
    (file) =>
      exists(join(checkout, file)) &&
      (statOf(join(checkout, packageOf(file) ?? ""))?.birthtimeMs ?? 0) < waiting.since &&
      !isCopyOf(join(savedPaths(project.stateDir, waiting.id).files, file), join(checkout, file)),
  );
}

/** Notes that the packages are as setup left them, so that any later change is an edit. */
export async function recordInstalled(gitDir: string): Promise<void> {
  const installedAt = await timeBoundary(gitDir);
  updateRecord(gitDir, { dependencies: { ...assumedRecord(gitDir).dependencies, installedAt } });
}

/** Puts back the edits that fit their packages, and tells of the others. Returns whether any go on waiting. */
async function putBack(project: Project, checkout: string, waiting: WaitingEdits, failed: boolean): Promise<boolean> {
  const files = stillSaved(project, waiting);
  if (files.length === 0) return false;
  rememberEdits(checkout, editedFurther(project, checkout, waiting));
  const now = versionsAt(checkout, files);
  const fitting = files.filter((file) => (waiting.versions[file] ?? now[file]) === now[file]);
  const left = await reapplyEdits(project, waiting.id, fitting);
  if (left.length === 0) return false;
  const why = failed ? "and go back when setup succeeds" : "since their packages have changed";
  const hint = `To have them back${failed ? " now" : ""}: coppice restore ${waiting.id}`;
  warn(project.context, `The edits to ${someOf(left)} were saved, ${why}.`, hint);
  return failed;
}

function failedBeforeRunning(problem: string, log: string): SetupReport {
  const file = new LogFile(log);
  file.write(Buffer.from(`Setup was not run: ${problem}\n`));
  file.close();
  return { status: "failed", commands: [], warm: null, log, problem };
}

/**
 * Runs `setUp` so that no edit to a dependency is lost. It is told whether it installs over edited packages. If the
 * search for edits fails, so does setup, without running.
 */
export async function keepingDependencyEdits(
  project: Project,
  worktree: WorktreeLocation & { log: string },
  setUp: (overEdits: boolean) => Promise<SetupReport>,
): Promise<SetupReport> {
  const { path, gitDir } = worktree;
  const found = await establish(() => editsIn(project, worktree));
  throwIfAborted(project.context.signal);
  if (isUnknown(found)) return failedBeforeRunning(found.unknown, worktree.log);
  // The newest come first, since an edit that has gone back keeps an older one of that file in the store.
  const waiting = assumedRecord(gitDir).dependencies?.waiting ?? [];
  const further = waiting.flatMap((earlier) => editedFurther(project, path, earlier));
  const edits = [...new Set([...found, ...further])];
  const restored = restoredEdits(gitDir);
  let hasDependencies = mayHaveEdits(gitDir) || waiting.length > 0;
  let overEdits = waiting.length > 0;
  let id: string | undefined;
  if (edits.length > 0) {
    const versions = { ...versionsAt(path, edits), ...Object.fromEntries(restored.map((file) => [file, null])) };
    id = await setEditsAside(project, path, edits);
    waiting.unshift({ id, since: Date.now(), versions });
  }
  // If setup is killed, the next one must not take the half-made install for edits.
  if (hasDependencies) updateRecord(gitDir, { dependencies: { waiting } });
  let failed = true;
  try {
    if (id) {
      const installed = versionsAt(path, edits);
      const needed = edits.filter((file) => !restored.includes(file) || installed[file]);
      leaveCopies(project, id, path, needed);
      overEdits ||= needed.length > 0;
    }
    const report = await setUp(overEdits);
    failed = report.status === "failed";
    hasDependencies ||= report.status !== "none";
    return report;
  } finally {
    if (hasDependencies && exists(gitDir)) await recordInstalled(gitDir);
    if (waiting.length > 0 && exists(gitDir)) {
      const left: WaitingEdits[] = [];
      for (const one of waiting) if (await putBack(project, path, one, failed)) left.push(one);
      updateRecord(gitDir, { dependencies: { ...assumedRecord(gitDir).dependencies, waiting: left } });
      await recordInstalled(gitDir);
    }
  }
}
