// One sync runs at a time. One that repeats an interrupted sync goes on as the same operation of the journal, so that
// a single `restore` still undoes all of it.

import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { progress } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { isLocked, withLock } from "../../base/lock.js";
import { branchRef, readRefs } from "../../git/refs.js";
import { readSettings } from "../../git/repository.js";
import { syncLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { type DamagedFile, damagedAmong, type Format, readStored, writeStored } from "../../repo/stored.js";
import { readHistory, undoableByDefault, undoneTogether } from "../../safety/journal/history.js";
import { recoverInterrupted } from "../../safety/with-recovery.js";
import type { SyncOptions } from "./result.js";

/** Stored while a sync runs, and so left behind by one that is interrupted. */
interface UnfinishedSync {
  operation: string;
  /** What it was asked to sync. */
  request: string;
}

const UNFINISHED_FORMAT: Format<UnfinishedSync> = {
  version: 1,
  schema: z.object({ operation: z.string(), request: z.string() }),
};

const unfinishedFile = ({ stateDir }: Project): string => join(stateDir, "sync.json");

export function damagedSyncFile(project: Project): DamagedFile[] {
  return damagedAmong(UNFINISHED_FORMAT, [unfinishedFile(project)]).map((file) => ({
    ...file,
    remedy: "Delete it. An interrupted sync and its repeat then take one restore each.",
    fix: async () => rmSync(file.path, { force: true }),
  }));
}

/** The operation of an interrupted sync of the same request, if it is the latest change and its branches are as it left them. */
async function operationToContinue(project: Project, request: string): Promise<string | undefined> {
  const unfinished = readStored(UNFINISHED_FORMAT, unfinishedFile(project));
  if (!unfinished || isUnknown(unfinished) || unfinished.request !== request) return undefined;
  const latest = undoneTogether(undoableByDefault(readHistory(project))).map(({ entry }) => entry);
  if (latest[0]?.operation !== unfinished.operation) return undefined;
  const refs = await readRefs(project);
  const leftAt = new Map(latest.reverse().map(({ branch = "", resetTo }) => [branchRef(branch), resetTo]));
  return [...leftAt].every(([ref, commit]) => refs.get(ref) === commit) ? unfinished.operation : undefined;
}

/** Runs `work` once no other sync is running, on the project as it is by then. */
export async function takeTurn<T>(
  opened: Project,
  { all, worktrees = [], onto }: SyncOptions,
  work: (project: Project) => Promise<T>,
): Promise<T> {
  const request = JSON.stringify({ of: all ? "all" : worktrees.length > 0 ? worktrees : opened.cwd, onto });
  if (await isLocked(syncLock(opened))) progress(opened.context, "Waiting for another sync to end");
  return withLock(syncLock(opened), opened.context.signal, async () => {
    // The sync before this one may have changed the records of stacks, or have been killed.
    const project = { ...opened, settings: await readSettings(opened) };
    await recoverInterrupted(project);
    const operation = (await operationToContinue(project, request)) ?? project.operation;
    writeStored(UNFINISHED_FORMAT, unfinishedFile(project), { operation, request });
    const result = await work({ ...project, operation });
    rmSync(unfinishedFile(project), { force: true });
    return result;
  });
}
