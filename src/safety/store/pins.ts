import { COPPICE_IDENTITY, snapshotCommit } from "../../git/commits.js";
import { git } from "../../git/git.js";
import type { RefUpdate } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import type { Undoable } from "../journal/entries.js";

export const PINS = "refs/coppice/pins";

/**
 * Adds the tip of a branch that is about to be deleted or reset. It is pinned even if its work has landed or another
 * ref has it, since a force push can take that away. expire.ts lets go of the pins that turn out to be needless.
 */
export const withTip = (tip: string, pins: readonly string[]): string[] => [...new Set([tip, ...pins])];

export function pinUpdates({ id, pins }: Undoable): RefUpdate[] {
  return pins.map((commit, index) => ({ ref: `${PINS}/${id}/${index}`, to: commit }));
}

/** The id of the entry that a pin belongs to. */
export const idOfPin = (ref: string): string => ref.split("/").at(-2) ?? "";

export function unpinUpdates(entry: Undoable): RefUpdate[] {
  return pinUpdates(entry).map(({ ref }) => ({ ref, to: null }));
}

/** A commit to pin, so that git's garbage collection keeps the blobs that a saved index names. */
export async function holdStagedBlobs(project: Project, blobs: readonly string[]): Promise<string[]> {
  if (blobs.length === 0) return [];
  const input = [...new Set(blobs)].map((blob) => `100644 blob ${blob}\t${blob}\n`).join("");
  const tree = await git(project, ["mktree", "--missing"], { input });
  return [await snapshotCommit(project, tree, [], "Staged content, held for coppice restore\n", COPPICE_IDENTITY)];
}
