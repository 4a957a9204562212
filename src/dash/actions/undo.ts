import { isDeepStrictEqual } from "node:util";
import { CoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import type { Line } from "../../cli/output.js";
import { restoredLines } from "../../cli/views/restore.js";
import type { LogEntry } from "../../commands/log.js";
import type { Board } from "../board.js";

async function nextToUndo(options: CommonOptions): Promise<LogEntry[]> {
  const { log } = await import("../../commands/log.js");
  const { entries, allNextToRestore } = await log(options);
  return entries.filter(({ id }) => allNextToRestore.includes(id));
}

/** `restore` is given no target, so that it takes back the whole command. That must still be the one that was shown. */
async function undo(shown: readonly LogEntry[], options: CommonOptions): Promise<Line[]> {
  if (!isDeepStrictEqual(await nextToUndo(options), shown))
    throw new CoppiceError("preserved", "That is no longer the latest change.", "See them all: coppice log");
  const { restore } = await import("../../commands/restore/restore.js");
  return (await restore(options)).restored.flatMap(restoredLines);
}

export function askToUndo(board: Board): void {
  const title = "Undo the latest change?";
  const ask = (entries: LogEntry[]): void => {
    if (entries.length === 0) board.tell("There is nothing to undo.");
    else {
      const lines = entries.map(({ message }) => message.replace(`${board.project.root}/`, ""));
      lines.push("What has landed stays on its base.");
      board.confirm(title, lines, () => board.act("Restoring", (options) => undo(entries, options)));
    }
  };
  void board.load(title, () => nextToUndo(board.options), ask);
}
