import { lstatSync, lutimesSync, mkdirSync, renameSync } from "node:fs";
import { forEachYielding } from "../../setup/spares/inventory.js";
import type { SpareFiles, Untouched } from "./untouched.js";

/**
 * Moves a spare's untouched files into an empty worktree, and returns how many they are. With a `time`,
 * that becomes their modification time. The spare's index is kept true.
 */
export async function moveUntouched(
  spare: SpareFiles,
  { files, whole }: Untouched,
  to: string,
  time: number | undefined,
): Promise<number> {
  let moved = 0;
  await forEachYielding(files, ([directory, untouched]) => {
    const { path, parent } = directory;
    moved += untouched.length;
    if (whole.has(directory)) {
      if (parent && !whole.has(parent)) {
        mkdirSync(to + parent.path, { recursive: true });
        renameSync(spare.top + path, to + path);
      }
      // The files inside a renamed directory are just as the index has them.
      if (time === undefined) return;
      lutimesSync(to + path, time, time);
    } else if (untouched.length > 0) {
      mkdirSync(to + path, { recursive: true });
      for (const file of untouched) renameSync(`${spare.top}/${file.path}`, `${to}/${file.path}`);
    }
    for (const file of untouched) {
      const arrived = `${to}/${file.path}`;
      if (time !== undefined) lutimesSync(arrived, time, time);
      spare.index.setTimes(file, lstatSync(arrived, { bigint: true }));
    }
  });
  return moved;
}
