import { CoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { spendReserveIfFull } from "../safety/disk-reserve.js";
import type { UndoableChange } from "../safety/journal/history.js";
import { readHistory } from "../safety/journal/history.js";
import { withRepositoryLock } from "../safety/journal/recovery.js";
import { dropEntries } from "../safety/store/drop.js";
import { emptyTrash } from "../safety/trash.js";
import { withRecovery } from "../safety/with-recovery.js";

export interface DropOptions extends CommonOptions {
  ids?: readonly string[] | undefined;
  /** Also every entry older than this many milliseconds. */
  olderThan?: number | undefined;
}

export interface DropResult {
  dropped: string[];
  freedBytes: number;
}

/** Gives up the saved files and the pinned commits of journal entries, for good. */
export function drop(options: DropOptions): Promise<DropResult> {
  const { ids = [], olderThan } = options;
  return withRecovery(options, async (project) => {
    spendReserveIfFull(project);
    const dropped = await withRepositoryLock(project, async () => {
      const { changes } = readHistory(project);
      const unknown = ids.find((id) => !changes.has(id));
      if (unknown !== undefined || (ids.length === 0 && olderThan === undefined)) {
        throw new CoppiceError(
          "usage",
          unknown === undefined ? "drop needs an id or --older-than." : `No entry has the id "${unknown}".`,
          "See the ids: coppice log",
        );
      }
      const isOld = ({ entry, state }: UndoableChange): boolean =>
        olderThan !== undefined && state !== "dropped" && Date.now() - entry.at >= olderThan;
      const chosen = new Set([...ids, ...[...changes.values()].filter(isOld).map(({ entry }) => entry.id)]);
      await dropEntries(project, chosen, (id) => `Dropped the saved files and pins of ${id}.`);
      return [...chosen];
    });
    return { dropped, freedBytes: await emptyTrash(project) };
  });
}
