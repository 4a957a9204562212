import { ANONYMOUS, snapshotCommit } from "../../git/commits.js";
import { git } from "../../git/git.js";
import type { RefUpdate } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import type { Undoable } from "../journal/entries.js";

export const PINS = "refs/coppice/pins";

export function pinUpdates({ id, pins }: Undoable): RefUpdate[] {
  return pins.map((commit, index) => ({ ref: `${PINS}/${id}/${index}`, to: commit }));
}

/** A commit to pin, so that git's garbage collection spares the blobs that a saved index names. */
export async function holdStagedBlobs(project: Project, blobs: readonly string[]): Promise<string[]> {
  if (blobs.length === 0) return [];
  const input = [...new Set(blobs)].map((blob) => `100644 blob ${blob}\t${blob}\n`).join("");
  const tree = await git(project, ["mktree", "--missing"], { input });
  return [await snapshotCommit(project, tree, [], "Staged content, held for coppice restore\n", ANONYMOUS)];
}
