import { coppiceCommand } from "../../base/command-line.js";
import { plural, someOf } from "../../base/text.js";
import { formatBytes, formatDuration } from "../../base/units.js";
import { isWorktree, type ListedBranch, type ListedWork, type ListedWorktree } from "../../commands/list/entry.js";
import type { ListResult } from "../../commands/list/list.js";
import type { Reason } from "../../safety/policy.js";
import { type Line, pasteable, type Span, type Style, shortPath, styled } from "../output.js";
import type { Choice } from "../prompts.js";
import { stateCell } from "./agents.js";
import { pullRequestCell, pullRequestNotes } from "./pull-requests.js";
import { outputLines, serviceLine, servicesCell } from "./services.js";
import { type Cell, type Column, clip, keptApart, linesCell, table, textOf, widthOf } from "./table.js";
import { asTree } from "./tree.js";

const CONFLICTS_SHOWN = 12;
const HINTS_SHOWN = 5;
const OUTPUT_SHOWN = 3;

/** A line of the table. `prefix` joins it to its parent. */
type Row = (ListedWorktree | ListedBranch) & { name: string; prefix?: string };

/** For a column that says nothing of a branch without a worktree. */
const ofWorktree =
  (cell: (worktree: ListedWorktree) => Cell) =>
  (row: Row): Cell =>
    isWorktree(row) ? cell(row) : [];

const spaced = (...spans: (Span | false | 0 | null | undefined)[]): Cell =>
  spans.flatMap((span) => (span ? [" ", span] : [])).slice(1);

const SHORT_REASONS: Partial<Record<Reason, string>> = {
  "in-use": "in use",
  uncommitted: "edits",
  "holds-repository": "nested repo",
  "no-room": "no room",
};

function sweepCell({ sweep: { action, reason, deletesBranch } }: ListedWorktree): Cell {
  if (action === "skip") return reason === "main-checkout" ? [] : [styled("dim", `skip: ${reason}`)];
  if (action === "preserve") return [styled("dim", `keep: ${SHORT_REASONS[reason] ?? reason}`)];
  return [styled("green", deletesBranch ? `${action} + branch` : action)];
}

/** The STATE column has room for one fact about a worktree, so this picks the most urgent. */
function stateOf(work: ListedWork): [Style, string] | undefined {
  const { conflictsWith, conflictsUnknown, ahead } = work;
  const inConflict: [Style, string] | undefined = conflictsWith[0]
    ? ["red", `✗ ${conflictsWith.join(", ")}`]
    : undefined;
  if (!isWorktree(work)) return inConflict ?? ["dim", "no worktree"];
  const { paused, landed, changed, untracked, sweep, main } = work;
  if (paused) return ["red", `${paused} paused`];
  if (changed === null) return ["red", sweep.reason === "gone" ? "gone" : "unreadable"];
  if (inConflict) return inConflict;
  if (changed + (untracked ?? 0) > 0) return ["yellow", landed ? "landed, edited" : "editing"];
  if (landed) return ["green", "✓ landed"];
  if (main) return undefined;
  if (ahead === 0) return ["dim", "empty"];
  return ["cyan", conflictsUnknown || ahead === null ? "committed" : "ready"];
}

export function stateOfWorkCell(work: ListedWork): Cell {
  const state = stateOf(work);
  return state ? [styled(...state)] : [];
}

/** Names the first that it conflicts with, and counts the rest. */
function shortStateCell(row: Row, names: readonly string[], width: number): Cell {
  const [first, ...rest] = row.conflictsWith;
  if (first === undefined || !stateOf(row)?.[1].startsWith("✗")) return stateOfWorkCell(row);
  const more = rest.length > 0 ? ` +${rest.length}` : "";
  return [styled("red", `✗ ${keptApart(first, names, width - 2 - more.length)}${more}`)];
}

/** Its lines, committed or not. */
export function allLinesCell(work: ListedWork): Cell {
  const [diff, uncommitted] = [work.diff, isWorktree(work) ? work.uncommitted : null];
  return linesCell({
    added: (diff?.added ?? 0) + (uncommitted?.added ?? 0),
    deleted: (diff?.deleted ?? 0) + (uncommitted?.deleted ?? 0),
  });
}

function nameCell(row: Row): Cell {
  const { name, branch, prefix = "", conflictsWith } = row;
  const mark = isWorktree(row) && row.current ? styled("cyan", "▸ ") : "  ";
  const style = conflictsWith.length > 0 ? "red" : isWorktree(row) ? "bold" : "dim";
  return [mark, prefix && styled("dim", prefix), styled(style, name), styled("dim", branch ? "" : " (detached)")];
}

/** An empty worktree stands on a commit of the base, which says nothing about it. */
function subjectCell(row: Row): Cell {
  const { subject, ahead } = row;
  return subject && (ahead !== 0 || (isWorktree(row) && (row.landed || row.main)))
    ? [styled("dim", subject.slice(0, 72))]
    : [];
}

function shortNameCell(row: Row, names: readonly string[], width: number): Cell {
  const room = width - widthOf(nameCell({ ...row, name: "" }));
  return nameCell({ ...row, name: keptApart(row.name, names, room) });
}

function columnsFor(root: string, rows: readonly Row[]): Column<Row>[] {
  const names = rows.map(({ name }) => name);
  const hasUsualPath = ({ path, name, main }: ListedWorktree): boolean =>
    main || shortPath(path, root) === `.claude/worktrees/${name.replaceAll("/", "-")}`;
  return [
    {
      title: "  BRANCH",
      rank: 0,
      minWidth: 22,
      cell: nameCell,
      shorten: (row, width) => shortNameCell(row, names, width),
    },
    { title: "AGENT", rank: 0.5, cell: ofWorktree(({ agent }) => (agent ? stateCell(agent) : [])) },
    {
      title: "STATE",
      rank: 1,
      minWidth: 14,
      cell: stateOfWorkCell,
      shorten: (row, width) => shortStateCell(row, names, width),
    },
    { title: "PR", rank: 1.2, minWidth: 14, cell: ({ pullRequest }) => pullRequestCell(pullRequest) },
    { title: "SERVICES", rank: 3.8, minWidth: 12, cell: ofWorktree(({ services }) => servicesCell(services)) },
    {
      title: "BASE",
      rank: 2,
      cell: ({ ahead, behind }) => spaced(ahead && styled("green", `↑${ahead}`), behind && styled("dim", `↓${behind}`)),
    },
    {
      title: "LINES",
      rank: 3.5,
      cell: allLinesCell,
    },
    {
      title: "EDITS",
      rank: 3,
      cell: ofWorktree(({ changed, untracked }) =>
        spaced(changed && styled("yellow", `~${changed}`), untracked && styled("yellow", `?${untracked}`)),
      ),
    },
    {
      title: "AGE",
      rank: 5,
      alignRight: true,
      cell: ({ lastActivity }) => (lastActivity ? [formatDuration(Date.now() - lastActivity)] : []),
    },
    {
      title: "SIZE",
      rank: 1.5,
      alignRight: true,
      cell: ofWorktree(({ bytes }) => (bytes === null ? [] : [formatBytes(bytes)])),
    },
    {
      title: "IN IT",
      rank: 4,
      minWidth: 8,
      cell: ofWorktree(({ users }) => [
        styled(
          "blue",
          [...new Set(users.flatMap(({ name, ofAgent, ofService }) => (ofAgent || ofService ? [] : name)))].join(", "),
        ),
      ]),
    },
    { title: "BY", rank: 7, cell: ofWorktree(({ owner }) => [styled("dim", owner ?? "")]) },
    { title: "SWEEP", rank: 6, cell: ofWorktree(sweepCell) },
    { title: "LAST COMMIT", rank: 9, minWidth: 20, cell: subjectCell },
    {
      title: "PATH",
      rank: 10,
      cell: ofWorktree((row) => (hasUsualPath(row) ? [] : [styled("dim", shortPath(row.path, root))])),
    },
  ];
}

/** Each conflicting pair is shown once, and conflicts with a base come first. */
function conflictLines(rows: readonly Row[], room: number, base: string | undefined): Cell[] {
  const all = rows
    .flatMap((row) =>
      row.conflicts.flatMap((conflict) =>
        conflict.path && isWorktree(row) && conflict.path < row.path ? [] : [{ name: row.name, ...conflict }],
      ),
    )
    .sort((a, b) => Number(a.path !== null) - Number(b.path !== null));
  const names = rows.map(({ name }) => name);
  const lines = all.slice(0, CONFLICTS_SHOWN).flatMap((conflict): Cell[] => {
    const pairOf = (one: string, other: string): Cell => [styled("red", "✗ "), `${one} and ${other}`];
    const short = (name: string): string => keptApart(name, names, (room - widthOf(pairOf("", ""))) / 2);
    const whole = pairOf(conflict.name, conflict.with);
    const pair = widthOf(whole) <= room ? whole : pairOf(short(conflict.name), short(conflict.with));
    const files = [styled("dim", " conflict in "), someOf(conflict.files, 4)];
    return widthOf([...pair, ...files]) <= room ? [[...pair, ...files]] : [pair, [" ", ...files]];
  });
  const more = all.length - CONFLICTS_SHOWN;
  const incomplete = rows.filter(({ conflictsUnknown }) => conflictsUnknown);
  const unchecked = `? Not all merges of ${someOf(incomplete.map(({ name }) => name))} were tried: ${incomplete[0]?.conflictsUnknown}`;
  return [
    ...lines,
    ...(more > 0
      ? [
          [
            styled(
              "dim",
              `  and ${plural(more, "more pair")}: ${pasteable(coppiceCommand(["list", "--json"], { "--base": base }))}`,
            ),
          ],
        ]
      : []),
    ...(incomplete.length > 0 ? [[styled("yellow", unchecked)]] : []),
  ];
}

/** What each waiting agent asks, the one that has waited longest first. */
function questionLines(worktrees: readonly ListedWorktree[], room: number): Cell[] {
  return worktrees
    .toSorted((a, b) => (a.agent?.since ?? 0) - (b.agent?.since ?? 0))
    .flatMap(({ name, agent }) => {
      if (agent?.state !== "waiting" || !(agent.message || agent.approval)) return [];
      const who = [styled("yellow", "? "), `${name} ${agent.approval ? "needs approval" : "asks"}`];
      if (!agent.message) return [who];
      const line = [...who, `: ${agent.message}`];
      return widthOf(line) <= room || widthOf(who) < room / 3 ? [line] : [[...who, ":"], [`  ${agent.message}`]];
    });
}

/** A setup that was put off on purpose is not shown. */
function setupLines(worktrees: readonly ListedWorktree[], room: number): Cell[] {
  return worktrees.flatMap(({ name, branch, setupProblem }) => {
    if (!setupProblem || setupProblem.state === "pending") return [];
    const problem = [
      styled(setupProblem.state === "outdated" ? "yellow" : "red", "! "),
      `${name}: ${setupProblem.reason}`,
    ];
    if (!branch) return [problem];
    return withHint(problem, `To run it again: ${coppiceCommand(["start", branch])}`, room);
  });
}

/** The addresses of the services that listen, and the last output of those that have exited. */
function serviceLines(worktrees: readonly ListedWorktree[], room: number): Cell[] {
  return worktrees.flatMap(({ name, services }) =>
    services.flatMap((service) => {
      if (service.state === "running")
        return service.ports.length > 0 ? [[styled("green", "● "), `${name}: `, ...serviceLine(service)]] : [];
      const hint = `To start it again: ${coppiceCommand(["up", name], { "--service": service.name })}`;
      const note = [styled("red", "! "), `${name}: `, ...serviceLine(service)];
      return [...withHint(note, hint, room), ...outputLines(service, OUTPUT_SHOWN)];
    }),
  );
}

/** The hint goes on a line of its own if both do not fit. */
function withHint(note: Cell, hint: string, room: number): Cell[] {
  const remedy = styled("dim", `  ${pasteable(hint)}`);
  return widthOf([...note, remedy]) <= room ? [[...note, remedy]] : [note, [remedy]];
}

function stackLines(rows: readonly Row[], room: number): Cell[] {
  return rows.flatMap(({ stackProblem: problem }) =>
    problem ? withHint([styled("red", "! "), problem.message], problem.hint, room) : [],
  );
}

function branchLines(branches: readonly ListedBranch[], room: number): Cell[] {
  const unlanded = branches.filter(({ ahead, stackProblem }) => ahead !== 0 && !stackProblem);
  const lines = unlanded
    .slice(0, HINTS_SHOWN)
    .flatMap(({ branch, hint }) =>
      withHint([styled("cyan", "○ "), `${branch} has not landed, and has no worktree.`], `Next: ${hint}`, room),
    );
  const more = unlanded.length - HINTS_SHOWN;
  return more > 0 ? [...lines, [styled("dim", `  and ${plural(more, "more branch", "more branches")}`)]] : lines;
}

function totals({ worktrees, branches }: ListResult): string {
  const linked = worktrees.filter(({ main }) => !main);
  if (linked.length + branches.length === 0) return pasteable("No worktrees yet. Make one: coppice start <branch>");
  const count = (label: string, test: (worktree: ListedWorktree) => unknown): string[] => {
    const { length } = linked.filter(test);
    return length > 0 ? [`${length} ${label}`] : [];
  };
  const bytes = linked.reduce((sum, worktree) => sum + (worktree.bytes ?? 0), 0);
  return [
    plural(linked.length, "worktree"),
    ...(branches.length > 0 ? [`${plural(branches.length, "branch", "branches")} without one`] : []),
    ...count("waiting", ({ agent }) => agent?.state === "waiting"),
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
  const columns = columnsFor("", rows).filter(({ title }) => /BRANCH|AGENT|STATE|BASE|AGE|LAST COMMIT/.test(title));
  const lines = table(columns, rows, room).slice(1);
  return rows.map(({ path, name }, at) => ({
    value: path,
    keyword: name,
    label: (lines[at] ?? []).map(textOf).join(""),
  }));
}

/** `room` is the terminal's width, or Infinity. */
export function listLines(result: ListResult, room: number, base?: string): Line[] {
  const { root, worktrees, branches } = result;
  const all: Row[] = [...worktrees, ...branches.map((branch) => ({ ...branch, name: branch.branch }))];
  const parentOf = ({ parent }: Row): Row | undefined =>
    parent ? all.find(({ branch }) => branch === parent) : undefined;
  const rows = asTree(all, parentOf).map(({ row, prefix }) => ({ ...row, prefix }));
  const notes = [
    ...questionLines(worktrees, room),
    ...conflictLines(rows, room, base),
    ...stackLines(rows, room),
    ...setupLines(worktrees, room),
    ...serviceLines(worktrees, room),
    ...branchLines(branches, room),
    ...pullRequestNotes(result).flatMap(({ note, hint }) => withHint(note, hint, room)),
    [styled("dim", totals(result))],
  ];
  return [...table(columnsFor(root, rows), rows, room), "", ...notes.map((note) => clip(note, room))];
}
