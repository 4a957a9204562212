// Shares the screen out among the panels. Every line passes through `shownLine`, which drops its control characters.

import { basename } from "node:path";
import { plural } from "../../base/text.js";
import type { Line } from "../../cli/output.js";
import { render, spansOf, styled } from "../../cli/output.js";
import { STATE_STYLES } from "../../cli/views/agents.js";
import type { Cell } from "../../cli/views/table.js";
import { clip, linesCell, widthOf } from "../../cli/views/table.js";
import { cost } from "../../cli/views/tasks.js";
import { BY_URGENCY } from "../../sessions/status.js";
import { bindingsOf } from "../bindings.js";
import type { Board } from "../board.js";
import type { Frame, Panel } from "../frame.js";
import { previewKind } from "../live/preview.js";
import type { Review } from "../review/review.js";
import { detailLines } from "./detail.js";
import { dialogLines, fitted } from "./dialog.js";
import { fileListLines, reviewLines } from "./diff.js";
import { costOf, listHeight, listLines } from "./list.js";
import { problemLines } from "./problem.js";
import type { Size } from "./text.js";

/** From this width on, the preview stands beside the list. */
const WIDE = 140;
const LOWEST_PANEL = 3;

const shownLine = (line: Line, columns: number): string => render(clip(spansOf(line), columns), process.stdout);

const inside = ({ width, height }: Size): Size => ({ width: width - 4, height: height - 2 });

function panel(title: Line, lines: readonly Line[], size: Size): Panel {
  const { width, height } = inside(size);
  const shown = lines.slice(0, height).map((line) => shownLine(line, width));
  return { title: ` ${shownLine(title, width - 2)} `, lines: shown, ...size };
}

function header({ project, watch: { rows } }: Board): Cell {
  const states = BY_URGENCY.flatMap((state) => {
    const { length } = rows.filter(({ agent, task }) => !task && agent?.state === state);
    return length > 0 ? [styled(STATE_STYLES[state], `${length} ${state}`)] : [];
  });
  const tasks = rows.filter(({ task }) => task).length;
  const inConflict = rows.filter(({ listed }) => listed?.conflicts.length).length;
  const spent = rows.reduce((sum, row) => sum + (costOf(row) ?? 0), 0);
  const parts = [
    ...states,
    ...(tasks > 0 ? [styled("blue", plural(tasks, "task"))] : []),
    ...(inConflict > 0 ? [styled("red", `${inConflict} in conflict`)] : []),
    ...(spent > 0 ? [cost({ costUsd: spent })] : []),
  ];
  return [" ", styled("bold", basename(project.root)), ...parts.flatMap((part) => [styled("dim", " · "), part])];
}

function footer(board: Board, columns: number): Cell {
  const keys = bindingsOf(board).flatMap(({ keys: [key = ""], label }) => (label ? { key, label } : []));
  if (board.dialog?.editor) keys.splice(-1, 0, { key: "ctrl-j", label: "new line" });
  const cells = keys.map(({ key, label }): Cell => [" ", styled("cyan", key === "escape" ? "esc" : key), ` ${label} `]);
  // Keys are dropped until the footer fits, but never the last two: in the list and the review, those are help and quit.
  while (cells.length > 2 && widthOf(cells.flat()) > columns + 1) cells.splice(-3, 1);
  return cells.flat();
}

function listPanel(board: Board, size: Size): Panel {
  const { watch, selected, position } = board;
  board.page = Math.max(1, size.height - 3);
  const place = styled("dim", ` ${selected ? position + 1 : "-"}/${watch.rows.length}`);
  return panel(["Worktrees", place], listLines(watch.rows, selected, position, inside(size)), size);
}

function detailPanel({ selected: row, wantsDiff, preview }: Board, size: Size, listWidth = size.width): Panel {
  if (!row)
    return panel("Nothing selected", [styled("dim", "Choose a row with j or k, or start an agent with n.")], size);
  const kind = previewKind(row, wantsDiff);
  const other = previewKind(row, !wantsDiff);
  const what = kind === "screen" ? `${row.agent?.name}'s screen` : kind;
  const title = [styled("bold", row.name), ` · ${what}`, styled("dim", other === kind ? "" : ` · tab: ${other}`)];
  return panel(
    title,
    detailLines(row, preview.of(row, kind), inside(size), inside({ ...size, width: listWidth }).width),
    size,
  );
}

function reviewPanels(board: Board, review: Review, { width, height }: Size): Panel[] {
  const { name, diff, comments, current } = review;
  const left = width >= WIDE ? Math.floor(width / 4) : 0;
  const [files, code] = [
    { width: left, height },
    { width: width - left, height },
  ];
  board.page = Math.max(1, height - 3);
  const file = current?.file && ` · ${diff.files.indexOf(current.file) + 1}/${diff.files.length} ${current.file.path}`;
  const title = [
    styled("bold", name),
    ` · ${diff.since === "seen" ? "since you last looked" : "all changes"}`,
    styled("red", diff.paused ? ` · ${diff.paused} paused` : ""),
    styled("yellow", comments.length > 0 ? ` · ${comments.length} unsent` : ""),
    styled("dim", file ?? ""),
  ];
  const main = panel(title, reviewLines(review, inside(code)), code);
  if (left === 0) return [main];
  const summary = [`${plural(diff.files.length, "file")} `, ...linesCell(diff)];
  return [panel(summary, fileListLines(review, inside(files)), files), main];
}

function mainBands(board: Board, { width, height }: Size): Panel[][] {
  if (height < LOWEST_PANEL) return [];
  if (board.review) return [reviewPanels(board, board.review, { width, height })];
  if (width >= WIDE) {
    const left = Math.min(100, Math.max(76, Math.floor(width * 0.45)));
    return [[listPanel(board, { width: left, height }), detailPanel(board, { width: width - left, height }, left)]];
  }
  if (height < 12) return [[listPanel(board, { width, height })]];
  const upper = Math.min(listHeight(board.watch.rows) + 2, Math.floor(height * 0.55));
  return [[listPanel(board, { width, height: upper })], [detailPanel(board, { width, height: height - upper })]];
}

function activityLines({ watch, calls, notices, problems }: Board): Line[] {
  const problem = watch.problems.look ?? watch.problems.list;
  return [
    ...(problem ? problemLines("error", problem) : []),
    ...[...calls].map(({ title, progress }): Line => [styled("cyan", `${title}… `), styled("dim", progress)]),
    ...problems.flat(),
    ...notices,
  ];
}

export function frameOf(board: Board, width: number, rows: number): Frame {
  const ends = { header: shownLine(header(board), width), footer: shownLine(footer(board, width - 1), width) };
  let height = rows - 2;
  if (width < 20 || height < LOWEST_PANEL) return { ...ends, bands: [] };
  const lower: Panel[][] = [];
  const add = (title: Line, lines: readonly Cell[]): void => {
    if (lines.length === 0 || height < LOWEST_PANEL) return;
    // If too few lines are left for another panel, this one takes them. Otherwise they would keep an old frame's text.
    const own = height - lines.length - 2 < LOWEST_PANEL ? height : lines.length + 2;
    lower.unshift([panel(title, lines, { width, height: own })]);
    height -= own;
  };
  const { dialog } = board;
  if (dialog) add(styled("bold", dialog.title), dialogLines(dialog, inside({ width, height })));
  const title = ["Activity", styled("dim", board.problems.length > 0 && !dialog ? " · esc clears" : "")];
  add(title, fitted(activityLines(board), inside({ width, height: Math.max(5, Math.floor(height * 0.6)) })));
  return { ...ends, bands: [...mainBands(board, { width, height }), ...lower] };
}
