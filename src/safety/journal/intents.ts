// One file under `pending/` for each change that has begun and not ended. journal.ts says how they are used.
//
// While a change is under way, its intent alone knows where the files came from. So it is flushed before anything
// moves, and a copy under `copies/` stands in for it if the disk loses it all the same.

import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod/mini";
import { isUnknown } from "../../base/fact.js";
import { listDirectory } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import { type DamagedFile, damagedAmong, type Format, readStored, writeStored } from "../../repo/stored.js";
import { type Intent, UNDOABLE_SCHEMA } from "./entries.js";
import { relocateIntent } from "./relocate.js";

interface State {
  stateDir: string;
}

interface StoredIntent extends Intent {
  /** Where the repository was when this was written. */
  gitDir?: string | undefined;
}

const INTENT_FORMAT: Format<StoredIntent> = {
  version: 1,
  schema: z.object({
    entry: UNDOABLE_SCHEMA,
    decided: z.boolean(),
    holding: z.optional(z.string()),
    gitDir: z.optional(z.string()),
  }),
};

export const intentPath = ({ stateDir }: State, id: string): string => join(stateDir, "pending", `${id}.json`);

const copyPath = ({ stateDir }: State, id: string): string => join(stateDir, "copies", `${id}.json`);

/** Damaged ones included. Oldest first, since ids sort by time. */
export function intentIds({ stateDir }: State): string[] {
  return listDirectory(join(stateDir, "pending"))
    .filter((name) => name.endsWith(".json"))
    .map((name) => basename(name, ".json"))
    .sort();
}

export function writeIntent(project: Project, intent: Intent): void {
  const stored = { ...intent, gitDir: project.gitDir };
  writeStored(INTENT_FORMAT, intentPath(project, intent.entry.id), stored, { flush: true });
  writeStored(INTENT_FORMAT, copyPath(project, intent.entry.id), stored);
}

export function clearIntent(state: State, id: string): void {
  for (const file of [copyPath(state, id), intentPath(state, id)]) rmSync(file, { force: true });
}

/** Undefined if the intent is gone, or if it and its copy are both damaged. */
function readIntent(state: State, id: string): StoredIntent | undefined {
  const original = readStored(INTENT_FORMAT, intentPath(state, id));
  const intent = isUnknown(original) ? readStored(INTENT_FORMAT, copyPath(state, id)) : original;
  return isUnknown(intent) ? undefined : intent;
}

/** The intents that can be acted on. Nobody can finish a damaged one or take it back, so those are left out. */
export function readIntents(project: Project): Intent[] {
  return intentIds(project).flatMap((id) => {
    const intent = readIntent(project, id);
    if (!intent) return [];
    return intent.gitDir && intent.gitDir !== project.gitDir ? relocateIntent(project, intent, intent.gitDir) : intent;
  });
}

/**
 * The resets under way, by branch. A reset moves a paused rebase to the saved store, so until its checkout is done
 * only the intent may show that the branch has a worktree.
 */
export function pendingResets(project: Project): Map<string | undefined, Intent> {
  const resets = readIntents(project).filter(({ entry }) => entry.kind === "reset");
  return new Map(resets.map((intent) => [intent.entry.branch, intent]));
}

/** The file's name still gives the id, and with it the directory in the saved store that belongs to the change. */
export function damagedIntents(state: State): (DamagedFile & { id: string })[] {
  return intentIds(state)
    .filter((id) => !readIntent(state, id))
    .flatMap((id) => damagedAmong(INTENT_FORMAT, [intentPath(state, id)]).map((file) => ({ ...file, id })));
}
