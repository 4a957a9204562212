// The questions of `finish`. The call is given the commit that was shown, and refuses if the worktree has moved on.

import type { CoppiceError, ErrorCode } from "../../base/errors.js";
import { someOf } from "../../base/text.js";
import type { Line } from "../../cli/output.js";
import { styled } from "../../cli/output.js";
import { finishLines, hasNothingToMerge, stateLines, whatGoes } from "../../cli/views/finish.js";
import type { FinishOptions } from "../../commands/finish/finish.js";
import type { FinishState } from "../../commands/finish/state.js";
import type { Board, Dialog } from "../board.js";
import { Editor } from "../editor.js";
import type { Row } from "../rows.js";
import { conflictLines } from "../views/detail.js";
import { problemLines } from "../views/problem.js";
import { replyDraft } from "./agents.js";

/** The failures that the worktree's agent can fix. */
const FOR_THE_AGENT: readonly ErrorCode[] = ["verify-failed", "conflict"];

function draftReply(board: Board, path: string, { code, message, hint }: CoppiceError): void {
  const row = board.watch.rows.find(({ worktree }) => worktree?.path === path);
  if (!row?.agent?.hosted || !FOR_THE_AGENT.includes(code) || board.drafts.get(replyDraft(row))?.text) return;
  board.drafts.set(replyDraft(row), new Editor(`${message}\n${hint}\nPlease fix that, and commit.`));
  board.tell(`To hand that to the agent, press r on ${row.name}: the reply is written.`);
}

function finishWith(board: Board, state: FinishState, choices: FinishOptions): void {
  const { name, path, head, uncommitted } = state;
  board.act(`Finishing ${name}`, async (options) => {
    const { finish } = await import("../../commands/finish/finish.js");
    const shown = { worktree: path || name, head: head ?? undefined, uncommitted };
    const result = await finish({ ...options, ...choices, ...shown }).catch((error) => {
      draftReply(board, path, error);
      throw error;
    });
    if (result.error) board.report("error", result.error);
    return finishLines(result);
  });
}

function commitLines({ uncommitted }: FinishState): Line[] {
  return uncommitted.length > 0 ? [styled("yellow", `This first commits ${someOf(uncommitted)}.`)] : [];
}

function askToMerge(board: Board, state: FinishState, choices: Pick<FinishOptions, "push" | "discardOthers">): void {
  const { name, base, landsOn, landingRemote, uncommitted, otherAttempts } = state;
  const onlyRemoves = hasNothingToMerge(state);
  const editor = new Editor(state.message);
  const merge = (): void => {
    const message = editor.text;
    finishWith(board, state, { outcome: "merge", message, commit: uncommitted.length > 0, ...choices });
  };
  const steps = [
    onlyRemoves ? `Remove ${name}` : `Squash ${name} onto ${landsOn}`,
    ...(choices.push ? [`push ${landsOn} to ${landingRemote}`] : []),
    ...(choices.discardOthers ? [`discard ${someOf(otherAttempts)}`] : []),
  ];
  board.dialog = {
    title: `${steps.join(", and ")}?`,
    lines: [...commitLines(state), styled("dim", onlyRemoves ? `${base} has all of its work.` : "With this message:")],
    ...(!onlyRemoves && { editor }),
    bindings: [board.answer("enter", onlyRemoves ? "remove" : "merge", merge)],
  };
}

function askToPublish(board: Board, state: FinishState): void {
  const editor = state.uncommitted.length > 0 ? new Editor(state.message) : undefined;
  const publish = (): void =>
    finishWith(board, state, { outcome: "pr", ...(editor && { commit: true, message: editor.text }) });
  board.dialog = {
    title: `Push ${state.name} to ${state.remote}, and open a pull request?`,
    lines: ["The worktree stays.", ...commitLines(state), ...(editor ? [styled("dim", "With this message:")] : [])],
    ...(editor && { editor }),
    bindings: [board.answer("enter", "push", publish)],
  };
}

function askToDiscard(board: Board, state: FinishState): void {
  const { name } = state;
  const editor = new Editor();
  const discard = (): void => finishWith(board, state, { outcome: "discard", confirm: editor.text.trim() });
  board.dialog = {
    title: `Discard ${name}?`,
    lines: [`${whatGoes(state)} Undo brings them back. Type ${name} to go on:`],
    editor,
    bindings: [board.answer("enter", "discard", discard)],
  };
}

async function outcomes(board: Board, row: Row, worktree: string): Promise<Omit<Dialog, "title">> {
  const { finishState } = await import("../../commands/finish/state.js");
  const { obstacleAfterCommit } = await import("../../commands/finish/commit.js");
  // The finish itself fetches. The question need not wait for the network.
  const state = await finishState({ ...board.options, worktree, fetch: false });
  const obstacle = obstacleAfterCommit(state);
  const { verify } = board.project.config;
  const verifyLine: Line = [styled("dim", "  verify       "), verify || "none"];
  const merge = board.answer("m", hasNothingToMerge(state) ? "remove" : "merge", () =>
    askToMerge(board, state, { push: false }),
  );
  const takeOnly = board.answer("o", "only this", () => askToMerge(board, state, { push: false, discardOthers: true }));
  const isAttempt = state.otherAttempts.length > 0;
  const attemptsLine: Line = [
    styled("dim", "  attempts     "),
    `o merges, and discards ${someOf(state.otherAttempts)}`,
  ];
  const withRemote = [
    board.answer("M", "with push", () => askToMerge(board, state, { push: true })),
    board.answer("p", "PR", () => askToPublish(board, state)),
  ];
  return {
    lines: [
      ...stateLines(state).slice(1),
      verifyLine,
      ...(isAttempt && !obstacle ? [attemptsLine] : []),
      ...conflictLines(row),
      ...(obstacle ? problemLines("warning", obstacle) : []),
    ],
    bindings: [
      ...(obstacle ? [] : [merge, ...(isAttempt ? [takeOnly] : []), ...(state.remote ? withRemote : [])]),
      board.answer("k", "keep", () => finishWith(board, state, { outcome: "keep" })),
      board.answer("x", "discard", () => askToDiscard(board, state)),
    ],
  };
}

export function askToFinish(board: Board, row: Row, worktree: string): void {
  const title = `How should ${row.name} end?`;
  const ask = (dialog: Omit<Dialog, "title">): void => {
    board.dialog = { title, ...dialog };
  };
  void board.load(title, () => outcomes(board, row, worktree), ask);
}
