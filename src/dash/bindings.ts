// Which key does what. The footer and the help are drawn from these same tables.

import { styled } from "../cli/output.js";
import { askToReply, askToStart, askToStop, goToAgent } from "./actions/agents.js";
import { askToSendFeedback } from "./actions/feedback.js";
import { askToFinish } from "./actions/finish.js";
import { askForComment, askToDeleteComment, askToSendComments, closeReview, openReview } from "./actions/review.js";
import { askToSync } from "./actions/sync.js";
import { askToUndo } from "./actions/undo.js";
import type { Board } from "./board.js";
import type { Binding, Key } from "./keys.js";
import type { Review } from "./review/review.js";
import type { Row } from "./rows.js";

function askToQuit(board: Board): void {
  if (board.calls.size === 0) board.quit();
  else {
    const lines = [...board.calls].map(({ title }) => `${title} has not ended. It can be repeated later.`);
    board.confirm("Interrupt it, and quit?", lines, board.quit);
  }
}

function showHelp(board: Board, bindings: readonly Binding[]): void {
  const lines = bindings.map(({ keys, label = "", help = label }) => [styled("cyan", keys.join(" ").padEnd(18)), help]);
  board.dialog = { title: "Keys", lines, bindings: [] };
}

function moves(move: (by: number) => void, page: number): Binding[] {
  return [
    { keys: ["j", "down"], help: "down", run: () => move(1) },
    { keys: ["k", "up"], help: "up", run: () => move(-1) },
    { keys: ["space", "pagedown"], help: "a page down", run: () => move(page) },
    { keys: ["b", "pageup"], help: "a page up", run: () => move(-page) },
    { keys: ["g", "home"], help: "to the top", run: () => move(-Infinity) },
    { keys: ["G", "end"], help: "to the end", run: () => move(Infinity) },
  ];
}

function listBindings(board: Board): Binding[] {
  const onRow = (action: (board: Board, row: Row) => void) => (): void => {
    if (board.selected) action(board, board.selected);
    else board.tell("The selected row has gone. Choose another with j or k.");
  };
  const onWorktree = (action: (board: Board, row: Row, worktree: string) => void): (() => void) =>
    onRow((_, row) => {
      if (row.worktree) action(board, row, row.worktree.path);
      else if (row.task) board.tell(`The task ${row.name} has no worktree here at the moment.`);
      else board.tell(`${row.name} has no worktree. Press r to start an agent in a new one.`);
    });
  const onAgent = (action: (board: Board, row: Row, worktree: string) => void): (() => void) =>
    onWorktree((_, row, worktree) =>
      row.task ? board.tell("A run's task has no session. Its log is shown here.") : action(board, row, worktree),
    );
  const replyOrStart = onAgent((_, row, worktree) =>
    row.agent ? askToReply(board, row, worktree) : askToStart(board, row),
  );
  const reply = onRow((_, row) => (row.worktree || row.task ? replyOrStart() : askToStart(board, row)));
  const finish = onRow((_, row) =>
    row.worktree || row.task ? onWorktree(askToFinish)() : askToFinish(board, row, row.name),
  );
  const sync = onRow((_, row) =>
    row.task ? board.tell("A run keeps its own tasks up to date.") : askToSync(board, row),
  );
  const lookAgain = (): void => {
    board.watch.expire();
    board.pullRequests.expire();
  };
  const toggle = (): void => {
    board.wantsDiff = !board.wantsDiff;
  };
  return [
    { keys: ["n"], label: "new", help: "start an agent on a prompt, in a new worktree", run: () => askToStart(board) },
    { keys: ["r"], label: "reply", help: "give the agent a message", run: reply },
    {
      keys: ["a", "enter"],
      label: "attach",
      help: "go to the agent; back by Ctrl-b d (in your tmux: Ctrl-b l)",
      run: onAgent(goToAgent),
    },
    {
      keys: ["d"],
      label: "review",
      help: "read the diff, and comment on it",
      run: onWorktree((_, { name }, worktree) => openReview(board, name, worktree)),
    },
    { keys: ["f"], label: "finish", help: "merge, open a pull request, keep or discard", run: finish },
    { keys: ["s"], label: "stop", help: "end the agent, or cancel the task", run: onRow(askToStop) },
    { keys: ["u"], label: "undo", help: "take back the latest removal or sync", run: () => askToUndo(board) },
    { keys: ["y"], label: "sync", help: "rebase it onto its parent or base", run: sync },
    {
      keys: ["p"],
      label: "feedback",
      help: "send the pull request's failed checks and comments",
      run: onAgent(askToSendFeedback),
    },
    { keys: ["tab"], help: "the screen, or the diff", run: toggle },
    { keys: ["ctrl-l"], help: "look again at everything, and fetch", run: lookAgain },
    ...moves((by) => board.move(by), board.page),
    { keys: ["q"], label: "quit", run: () => askToQuit(board) },
  ];
}

function reviewBindings(board: Board, review: Review): Binding[] {
  const { name, diff } = review;
  const reopen = (since: typeof diff.since) => (): void => openReview(board, name, review.worktree, since);
  const isAll = diff.since === "base";
  const isOnComment = review.current?.kind === "comment";
  return [
    { keys: ["c", "enter"], label: isOnComment ? "edit" : "comment", run: () => askForComment(board, review) },
    { keys: ["x"], label: "delete", help: "delete the comment", run: () => askToDeleteComment(board, review) },
    { keys: ["s"], label: "send", help: "send all comments to the agent", run: () => askToSendComments(board, review) },
    { keys: ["n"], label: "file", help: "the next file", run: () => review.jump("file", 1) },
    { keys: ["]"], label: "hunk", help: "the next hunk", run: () => review.jump("hunk", 1) },
    {
      keys: ["tab"],
      label: isAll ? "unseen" : "all",
      help: "all changes, or those since you last looked",
      run: reopen(isAll ? "seen" : "base"),
    },
    { keys: ["p"], help: "the file before", run: () => review.jump("file", -1) },
    { keys: ["["], help: "the hunk before", run: () => review.jump("hunk", -1) },
    { keys: ["C"], help: "the next comment", run: () => review.jump("comment", 1) },
    { keys: ["ctrl-l"], help: "read the diff again", run: reopen(diff.since) },
    ...moves((by) => review.move(by), board.page),
    { keys: ["q", "escape"], label: "back", run: () => closeReview(board) },
  ];
}

/** The keys that work now. */
export function bindingsOf(board: Board): Binding[] {
  const { dialog } = board;
  if (dialog) {
    const close = board.answer("escape", "close", () => {});
    return [...dialog.bindings, dialog.editor ? close : { ...close, keys: ["escape", "q"] }];
  }
  const own = board.review ? reviewBindings(board, board.review) : listBindings(board);
  return own.toSpliced(-1, 0, { keys: ["?"], label: "help", run: () => showHelp(board, own) });
}

export function press(board: Board, key: Key): void {
  const { dialog } = board;
  if (key.name === "ctrl-l") board.terminal.forget();
  if (!dialog) board.notices = [];
  const binding = bindingsOf(board).find(({ keys }) => keys.includes(key.name));
  if (key.name === "ctrl-c") board.quit();
  else if (key.name === "escape" && !dialog && board.problems.length > 0) board.problems = [];
  else if (!binding) dialog?.editor?.press(key);
  else {
    try {
      binding.run();
    } catch (error) {
      board.fail(error);
    }
  }
  board.redraw();
}
