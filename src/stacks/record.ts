// What a branch remembers of its place in a stack, in its own section of git's config.

import { BASE_KEY, type BranchSettings, branchSetting, writeBranchSettings } from "../git/branch-settings.js";
import { isObjectId } from "../git/ref-files.js";
import type { Project } from "../repo/project.js";

/**
 * The base at the bottom of the branch's stack. `BASE_KEY` names the parent then. If the two are the same, the branch
 * is not stacked. Release 0.1 wrote no such key, so without it the answer is worked out from the history.
 */
const BOTTOM_KEY = "coppicestackbase";

/** Commits of the branch's present or former parent, newest first. Those in its history are not its own work. */
const FORK_KEY = "coppicefork";

/** A branch's place, as it is stored. */
export interface StackRecord {
  /** The branch that it lands on. */
  base: string;
  /** The same as `base`, unless it is stacked. */
  bottom: string;
  forkPoints: readonly string[];
}

export const recordedBottom = (project: Project, branch: string): string | undefined =>
  branchSetting(project, branch, BOTTOM_KEY) || undefined;

export const recordedForkPoints = (project: Project, branch: string): string[] =>
  (branchSetting(project, branch, FORK_KEY) ?? "").split(" ").filter(isObjectId);

/**
 * The settings that must be written for the branch to have this record. They are in a safe order: a kill between two
 * writes never leaves a branch on a new base with its old parent's commits counted as its own.
 */
export function changedSettings(project: Project, branch: string, record: StackRecord): BranchSettings {
  const changed = Object.entries(settingsFor(record)).filter(
    ([key, value]) => value !== (branchSetting(project, branch, key) ?? ""),
  );
  return Object.fromEntries(changed);
}

export function settingsFor({ base, bottom, forkPoints }: StackRecord): BranchSettings {
  return { [FORK_KEY]: [...new Set(forkPoints)].join(" "), [BASE_KEY]: base, [BOTTOM_KEY]: bottom };
}

/** A copy of the project in which these branches have these records. It is for reading only. */
export function withRecords(project: Project, records: Iterable<readonly [string, StackRecord]>): Project {
  const settings = new Map(project.settings);
  for (const [branch, record] of records)
    for (const [key, value] of Object.entries(settingsFor(record))) settings.set(`branch.${branch}.${key}`, value);
  return { ...project, settings };
}

export function writeRecord(project: Project, branch: string, record: StackRecord): Promise<void> {
  return writeBranchSettings(project, branch, changedSettings(project, branch, record));
}
