import { syncLines } from "../../cli/views/sync.js";
import type { SyncOptions } from "../../commands/sync/result.js";
import type { Board } from "../board.js";
import type { Row } from "../rows.js";

export function askToSync(board: Board, { name, worktree, listed }: Row): void {
  const syncThese = (title: string, which: SyncOptions) => (): void =>
    board.act(title, async (options) => {
      const { sync } = await import("../../commands/sync/sync.js");
      return syncLines(await sync({ ...options, ...which }));
    });
  board.dialog = {
    title: `Fetch, and rebase ${name} onto ${listed?.base ?? "its base"}?`,
    lines: ["Uncommitted work or a working agent keeps a worktree as it is. Nothing is pushed."],
    bindings: [
      board.answer("y", "yes", syncThese(`Syncing ${name}`, { worktrees: [worktree?.path ?? name] })),
      board.answer("a", "all worktrees", syncThese("Syncing all", { all: true })),
      board.answer("n", "no", () => {}),
    ],
  };
}
