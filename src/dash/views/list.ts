import { formatDuration, MINUTE } from "../../base/units.js";
import { styled } from "../../cli/output.js";
import { STATE_STYLES } from "../../cli/views/agents.js";
import { allLinesCell, stateOfWorkCell } from "../../cli/views/list.js";
import { pullRequestCell } from "../../cli/views/pull-requests.js";
import { servicesCell } from "../../cli/views/services.js";
import type { Cell, Column } from "../../cli/views/table.js";
import { keptApart, table } from "../../cli/views/table.js";
import { cost } from "../../cli/views/tasks.js";
import type { Row } from "../rows.js";
import type { Size } from "./text.js";
import { topFor } from "./text.js";

/** No seconds are shown, so that a dashboard on which nothing happens has nothing to draw. */
const age = (since: number): string => (Date.now() - since < MINUTE ? "<1m" : formatDuration(Date.now() - since));

function agentCell({ agent, task }: Row): Cell {
  if (task) return [styled("blue", task.status), task.startedAt ? ` ${age(task.startedAt)}` : ""];
  return agent ? [styled(STATE_STYLES[agent.state], agent.state), ` ${age(agent.since)}`] : [];
}

let shortened = { names: "", byWidth: new Map<string, string>() };

/** Cuts a name so that it stays apart from the others. That is too slow for every frame, so the answers are kept. */
function shortener(rows: readonly Row[]): (name: string, width: number) => string {
  const names = rows.map(({ name }) => name).sort();
  if (shortened.names !== names.join("\n")) shortened = { names: names.join("\n"), byWidth: new Map() };
  return (name, width) => {
    const short = shortened.byWidth.get(`${width} ${name}`) ?? keptApart(name, names, width);
    shortened.byWidth.set(`${width} ${name}`, short);
    return short;
  };
}

export const costOf = ({ agent, task }: Row): number | undefined => task?.usage?.costUsd ?? agent?.costUsd ?? undefined;

const lastWords = ({ agent, task }: Row): string =>
  task?.title ?? ((agent?.state !== "waiting" && agent?.message) || "");

function columnsFor(rows: readonly Row[], selected: Row | undefined, room: number, isTall: boolean): Column<Row>[] {
  const shorten = shortener(rows);
  const agentsDiffer = new Set(rows.flatMap(({ agent }) => agent?.name ?? [])).size > 1;
  const nameCell = (row: Row, name = row.name): Cell => [
    row === selected ? styled("cyan", "▸ ") : "  ",
    row.prefix ? styled("dim", row.prefix) : "",
    styled(row === selected ? "inverse" : row.worktree || row.task ? "bold" : "dim", name),
  ];
  return [
    {
      title: "  BRANCH",
      rank: 0,
      minWidth: Math.floor(room / 4),
      cell: (row) => nameCell(row),
      shorten: (row, width) => nameCell(row, shorten(row.name, width - 2 - (row.prefix?.length ?? 0))),
    },
    { title: "WHO", rank: 6, cell: ({ agent }) => [(agentsDiffer && agent?.name) || ""] },
    { title: "AGENT", rank: 1, cell: agentCell },
    { title: "WORK", rank: 2, minWidth: 14, cell: ({ listed }) => (listed ? stateOfWorkCell(listed) : []) },
    { title: "PR", rank: 2.5, minWidth: 12, cell: ({ listed }) => pullRequestCell(listed?.pullRequest) },
    { title: "SERVICES", rank: 2.8, minWidth: 12, cell: ({ services = [] }) => servicesCell(services) },
    { title: "LINES", rank: 3, cell: ({ listed }) => (listed ? allLinesCell(listed) : []) },
    { title: "COST", rank: 4, alignRight: true, cell: (row) => [cost({ costUsd: costOf(row) })] },
    { title: "LATEST", rank: 5, minWidth: 12, cell: (row) => [styled("dim", isTall ? "" : lastWords(row))] },
  ];
}

/** A question has a line of its own, so that it can be read at any width. */
export function questionLines({ agent }: Row): Cell[] {
  if (agent?.state !== "waiting" || !(agent.message || agent.approval)) return [];
  return [[styled("yellow", `    ${agent.approval ? "approve:" : "↳"} ${agent.message ?? "a dialog is open"}`)]];
}

export const listHeight = (rows: readonly Row[]): number => 1 + rows.length + rows.flatMap(questionLines).length;

/** The heading, and the rows around the one at `position`. With room for two lines a row, last words get their own. */
export function listLines(rows: readonly Row[], selected: Row | undefined, position: number, size: Size): Cell[] {
  const isTall = size.height > 2 * rows.length;
  const below = (row: Row): Cell[] =>
    isTall && lastWords(row) ? [[styled("dim", `    ${lastWords(row)}`)]] : questionLines(row);
  const [heading = [], ...cells] = table(columnsFor(rows, selected, size.width, isTall), rows, size.width);
  const lines = rows.flatMap((row, at) => [cells[at] ?? [], ...below(row)]);
  const top = topFor(listHeight(rows.slice(0, position)) - 1, lines.length, size.height - 1);
  return [heading, ...lines.slice(top)];
}
