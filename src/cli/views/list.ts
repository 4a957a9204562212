import {
  formatBytes,
  formatDuration,
  type ListedWorktree,
  type ListResult,
  plural,
  type Reason,
  someOf,
} from "../../index.js";
import { type Line, type Span, type Style, shortPath, styled } from "../output.js";
import type { Choice } from "../prompts.js";
import { type Cell, type Column, clip, table, textOf, widthOf } from "./table.js";

const CONFLICTS_SHOWN = 12;

const spaced = (...spans: (Span | false | 0 | null | undefined)[]): Cell =>
  spans.flatMap((span) => (span ? [" ", span] : [])).slice(1);

const KEPT_FOR: Partial<Record<Reason, string>> = {
  "in-use": "in use",
  uncommitted: "edits",
  "holds-repository": "nested repo",
  "no-room": "no room",
};

function sweepCell({ sweep: { action, reason, deletesBranch } }: ListedWorktree): Cell {
  if (action === "skip") return reason === "main-checkout" ? [] : [styled("dim", `skip: ${reason}`)];
  if (action === "preserve") return [styled("dim", `keep: ${KEPT_FOR[reason] ?? reason}`)];
  return [styled("green", deletesBranch ? `${action} + branch` : action)];
}

/** The one thing about it that most needs saying. */
function stateOf(worktree: ListedWorktree): [Style, string] | undefined {
  const { conflictsWith, conflictsUnknown, paused, landed, ahead, changed, untracked, sweep, main } = worktree;
  if (paused) return ["red", `${paused} paused`];
  if (changed === null) return ["red", sweep.reason === "gone" ? "gone" : "unreadable"];
  if (conflictsWith.length > 0) return ["red", `✗ ${conflictsWith.join(", ")}`];
  if (changed + (untracked ?? 0) > 0) return ["yellow", landed ? "landed, edited" : "editing"];
  if (landed) return ["green", "✓ landed"];
  if (main) return undefined;
  if (ahead === 0) return ["dim", "empty"];
  return ["cyan", conflictsUnknown || ahead === null ? "committed" : "ready"];
}

function nameCell({ name, branch, current, conflictsWith }: ListedWorktree): Cell {
  const mark = current ? styled("cyan", "▸ ") : "  ";
  return [mark, styled(conflictsWith.length > 0 ? "red" : "bold", name), styled("dim", branch ? "" : " (detached)")];
}

/** An empty worktree stands on a commit of the base, which says nothing about it. */
function subjectCell({ subject, ahead, landed, main }: ListedWorktree): Cell {
  return subject && (ahead !== 0 || landed || main) ? [styled("dim", subject.slice(0, 72))] : [];
}

function columnsFor(root: string): Column<ListedWorktree>[] {
  const usual = ({ path, name, main }: ListedWorktree): boolean =>
    main || shortPath(path, root) === `.claude/worktrees/${name.replaceAll("/", "-")}`;
  return [
    { title: "  BRANCH", rank: 0, least: 22, cell: nameCell },
    {
      title: "STATE",
      rank: 1,
      least: 14,
      cell: (worktree) => {
        const state = stateOf(worktree);
        return state ? [styled(...state)] : [];
      },
    },
    {
      title: "BASE",
      rank: 2,
      cell: ({ ahead, behind }) => spaced(ahead && styled("green", `↑${ahead}`), behind && styled("dim", `↓${behind}`)),
    },
    {
      title: "LINES",
      rank: 8,
      cell: ({ diff }) =>
        spaced(diff?.added && styled("green", `+${diff.added}`), diff?.deleted && styled("red", `-${diff.deleted}`)),
    },
    {
      title: "EDITS",
      rank: 3,
      cell: ({ changed, untracked }) =>
        spaced(changed && styled("yellow", `~${changed}`), untracked && styled("yellow", `?${untracked}`)),
    },
    {
      title: "AGE",
      rank: 5,
      right: true,
      cell: ({ lastActivity }) => (lastActivity ? [formatDuration(Date.now() - lastActivity)] : []),
    },
    { title: "SIZE", rank: 1.5, right: true, cell: ({ bytes }) => (bytes === null ? [] : [formatBytes(bytes)]) },
    {
      title: "IN IT",
      rank: 4,
      least: 8,
      cell: ({ users }) => [styled("blue", [...new Set(users.map(({ name }) => name))].join(", "))],
    },
    { title: "BY", rank: 7, cell: ({ owner }) => [styled("dim", owner ?? "")] },
    { title: "SWEEP", rank: 6, cell: sweepCell },
    { title: "LAST COMMIT", rank: 9, least: 20, cell: subjectCell },
    { title: "PATH", rank: 10, cell: (row) => (usual(row) ? [] : [styled("dim", shortPath(row.path, root))]) },
  ];
}

/** Each pair once, and those with a base first. */
function conflictLines(worktrees: readonly ListedWorktree[], room: number): Cell[] {
  const all = worktrees
    .flatMap(({ name, path, conflicts }) =>
      conflicts.flatMap((conflict) => (conflict.path && conflict.path < path ? [] : [{ name, ...conflict }])),
    )
    .sort((a, b) => Number(a.path !== null) - Number(b.path !== null));
  const lines = all.slice(0, CONFLICTS_SHOWN).flatMap((conflict): Cell[] => {
    const pair = [styled("red", "✗ "), `${conflict.name} and ${conflict.with}`];
    const files = [styled("dim", " conflict in "), someOf(conflict.files, 4)];
    return widthOf([...pair, ...files]) <= room ? [[...pair, ...files]] : [pair, [" ", ...files]];
  });
  const more = all.length - CONFLICTS_SHOWN;
  const blind = worktrees.filter(({ conflictsUnknown }) => conflictsUnknown);
  const unchecked = `? Not all merges of ${someOf(blind.map(({ name }) => name))} were tried: ${blind[0]?.conflictsUnknown}`;
  return [
    ...lines,
    ...(more > 0 ? [[styled("dim", `  and ${plural(more, "more pair")}: coppice list --json`)]] : []),
    ...(blind.length > 0 ? [[styled("yellow", unchecked)]] : []),
  ];
}

function totals(worktrees: readonly ListedWorktree[]): string {
  const linked = worktrees.filter(({ main }) => !main);
  if (linked.length === 0) return "No worktrees yet. Make one: coppice start <branch>";
  const count = (label: string, test: (worktree: ListedWorktree) => unknown): string[] => {
    const { length } = linked.filter(test);
    return length > 0 ? [`${length} ${label}`] : [];
  };
  const bytes = linked.reduce((sum, worktree) => sum + (worktree.bytes ?? 0), 0);
  return [
    plural(linked.length, "worktree"),
    ...count("in conflict", ({ conflicts }) => conflicts.length),
    ...count("ready", (worktree) => stateOf(worktree)?.[1] === "ready"),
    ...count("to sweep", ({ sweep }) => sweep.action === "remove" || sweep.action === "prune"),
    ...(bytes > 0 ? [formatBytes(bytes)] : []),
  ].join(" · ");
}

/** The checkouts that can be entered, the most recently active first and the current one last. */
export function pickerChoices(worktrees: readonly ListedWorktree[], room: number): Choice<string>[] {
  const rows = worktrees
    .filter(({ sweep }) => sweep.reason !== "gone")
    .toSorted((a, b) => Number(a.current) - Number(b.current) || (b.lastActivity ?? 0) - (a.lastActivity ?? 0));
  const columns = columnsFor("").filter(({ title }) => /BRANCH|STATE|BASE|AGE|LAST COMMIT/.test(title));
  const lines = table(columns, rows, room).slice(1);
  return rows.map(({ path, name }, at) => ({
    value: path,
    keyword: name,
    label: (lines[at] ?? []).map(textOf).join(""),
  }));
}

/** `room` is the terminal's width, or Infinity. */
export function listLines({ root, worktrees }: ListResult, room: number): Line[] {
  const notes = [...conflictLines(worktrees, room), [styled("dim", totals(worktrees))]];
  return [...table(columnsFor(root), worktrees, room), "", ...notes.map((note) => clip(note, room))];
}
