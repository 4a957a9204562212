// What `status` and the end of a run print, for someone who was not watching: why the run stands still, the tasks that
// need them, those that succeeded with a remark, and then the rest. A task's own line and the totals are the same in
// every section, since scripts may read them.

import { addTo } from "../../base/maps.js";
import { type TaskReport, tally } from "../../base/task.js";
import { plural, someOf } from "../../base/text.js";
import { fullStatusCommand, logsCommand } from "../../run/report/next-commands.js";
import type { RunReport } from "../../run/report/report.js";
import { isTerminal, type Line, pasteable, pasteableMessage, styled } from "../output.js";
import { cost, elapsed, statusLabel } from "./tasks.js";

type Report = Omit<RunReport, "state" | "base"> & { base: string | null };

/** More tasks than this that stand alike are counted, and only the first few of them are shown. */
const MOST_ALIKE = 10;
const FEW = 3;
/** How much of the end of an agent's last message is shown. */
const [SAID_LINES, SAID_CHARACTERS] = [6, 600];

const BY_HAND =
  "A task that you land with `coppice finish` counts as done. If you do it any other way, tick it in its list.";

const TO_ANSWER = "To answer an agent, or to tell it more, add --prompt and your words to its `coppice retry`.";

/** The formats whose tasks are known by number, as in "T009 did not land", which no title would give away. */
const NUMBERED: readonly Report["format"][] = ["spec-kit", "kiro", "backlog", "task-master", "ralph", "beads"];

const note = (text: string): string => " ".repeat(12) + text;

function saidLines({ summary = "", reason }: TaskReport, all: boolean): Line[] {
  if (!summary || reason?.includes(summary)) return [];
  const lines = summary.split("\n").filter((line) => line.trim() !== "");
  const end = lines.slice(-SAID_LINES).join("\n").slice(-SAID_CHARACTERS);
  const shown = all || end === lines.join("\n") ? lines : `… ${end}`.split("\n");
  return shown.map((line, index) => note(`${index === 0 ? "said:" : "     "} ${line}`));
}

function refusedLines({ refused = [] }: TaskReport, all: boolean): Line[] {
  const shown = all || refused.length <= FEW + 1 ? refused : refused.slice(-FEW);
  const more = shown.length < refused.length ? [`${refused.length - shown.length} earlier calls`] : [];
  return [...more, ...shown].map((call) => note(`refused: ${call}`));
}

const warningLine = (warning: string): Line => [note(""), styled("yellow", "warning: "), pasteableMessage(warning)];

const hasRemarks = ({ warnings, refused }: TaskReport): boolean => Boolean(warnings ?? refused);

/** One view of one report. */
class ReportView {
  readonly #report: Report;
  readonly #all: boolean;
  /** Something was left out, which `status --all` shows. */
  #isShortened = false;
  /** The `next` commands that have been shown. Many tasks can share one, such as the resume of their run. */
  readonly #offered = new Set<string | undefined>();

  constructor(report: Report, all: boolean) {
    this.#report = report;
    this.#all = all;
  }

  lines(): Line[] {
    const { tasks, needsPerson, id } = this.#report;
    const needed = new Set(needsPerson);
    const hasFailedItself = ({ status }: TaskReport): boolean => ["failed", "conflict", "empty"].includes(status);
    const first = tasks.filter((task) => needed.has(task.id)).sort((a, b) => +hasFailedItself(b) - +hasFailedItself(a));
    const others = tasks.filter((task) => !needed.has(task.id));
    const [remarked, rest] = [others.filter(hasRemarks), others.filter((task) => !hasRemarks(task))];
    const section = (heading: string, lines: Line[]): Line[] =>
      lines.length > 0 && rest.length < tasks.length ? [styled("bold", heading), ...lines] : lines;
    return [
      ...section("Needs you:", this.#counted(first, true)),
      ...section("Worth a look:", this.#remarked(remarked)),
      ...section("The rest:", this.#counted(rest, false)),
      ...(this.#isShortened && id ? [styled("dim", pasteable(`For each task: ${fullStatusCommand(id)}`))] : []),
    ];
  }

  #task(task: TaskReport, withWords: boolean): Line[] {
    const { status, title, commit, branch, reason, next, log, pullRequest, warnings = [] } = task;
    const { id, format, holds = [] } = this.#report;
    const number = NUMBERED.includes(format) && /\d/.test(task.id) ? `${task.id} ` : "";
    const where = status === "landed" ? commit?.slice(0, 7) : (pullRequest ?? branch);
    const facts = [where, status === "cancelled" ? "" : elapsed(task), cost(task.usage)].filter(Boolean).join(", ");
    const isSaidAbove = holds.some(({ message }) => message === reason);
    const toRead = log && id && (hasRemarks(task) || (withWords && task.summary)) && logsCommand({ id }, task.id);
    const read = status === "failed" || status === "conflict" ? log : toRead && toRead !== next && pasteable(toRead);
    const isNextNew = this.#all || !this.#offered.has(next);
    this.#offered.add(next);
    return [
      [statusLabel(task), number + title.slice(0, 200), styled("dim", facts && ` (${facts})`)],
      ...(reason && !isSaidAbove ? [note(reason)] : []),
      ...(withWords || this.#all || status === "empty" ? saidLines(task, this.#all) : []),
      ...refusedLines(task, this.#all),
      ...warnings.map(warningLine),
      ...(read ? [note(`log: ${read}`)] : []),
      ...(next && isNextNew ? [note(`next: ${pasteable(next)}`)] : []),
    ];
  }

  /** What a task has in common with those that it may be counted with. Undefined if it must be shown. */
  #likeness(task: TaskReport): string | undefined {
    const { status, reason, commit } = task;
    if (this.#all || hasRemarks(task)) return undefined;
    // In a pipe, each landing keeps its line. On a terminal they would push what needs a person off the screen.
    if (status === "landed") return isTerminal(process.stdout) ? status : undefined;
    if (status === "skipped" || status === "ready") return status;
    const isUntouched = commit === null && ["waiting", "backing-off", "blocked", "cancelled"].includes(status);
    return isUntouched ? `${status} ${reason}` : undefined;
  }

  #counted(tasks: readonly TaskReport[], withWords: boolean): Line[] {
    const groups = new Map<string | undefined, TaskReport[]>();
    for (const task of tasks) addTo(groups, this.#likeness(task), task);
    return tasks.flatMap((task) => {
      const likeness = this.#likeness(task);
      const alike = likeness === undefined ? [] : (groups.get(likeness) ?? []);
      const shown = task.status === "skipped" ? 0 : task.status === "landed" ? MOST_ALIKE : FEW;
      if (alike.length <= shown + MOST_ALIKE || alike.slice(0, shown).includes(task))
        return this.#task(task, withWords && task.status !== "ready");
      if (task !== alike[shown]) return [];
      this.#isShortened = true;
      const count = alike.length - shown;
      return [[statusLabel(task), shown === 0 ? `${count} tasks that were done already` : `${count} more like this`]];
    });
  }

  /** An agent tends to be refused the same call in every task, so among many tasks each remark is made once. */
  #remarked(tasks: readonly TaskReport[]): Line[] {
    if (this.#all || tasks.length <= MOST_ALIKE)
      return tasks.flatMap((task) => this.#task(task, task.refused !== undefined));
    this.#isShortened = true;
    const [warned, refused] = [new Map<string, string[]>(), new Map<string, string[]>()];
    for (const task of tasks) {
      for (const warning of task.warnings ?? []) addTo(warned, warning, task.id);
      for (const call of task.refused ?? []) addTo(refused, call, task.id);
    }
    const calls = [...refused].sort(([, a], [, b]) => b.length - a.length);
    const bare = tasks.map((task) => ({ ...task, warnings: undefined, refused: undefined }));
    return [
      ...[...warned].map(
        ([warning, ids]): Line => [
          styled("yellow", "warning".padEnd(12)),
          `${someOf(ids)}: ${pasteableMessage(warning)}`,
        ],
      ),
      ...calls.slice(0, MOST_ALIKE).map(([call, ids]) => `${"refused".padEnd(12)}${someOf(ids)}: ${call}`),
      ...(calls.length > MOST_ALIKE ? [note(`and ${plural(calls.length - MOST_ALIKE, "other call")}`)] : []),
      ...this.#counted(bare, false),
    ];
  }
}

/** `all` leaves nothing out. `afterHolds` stands between the reasons for a pause or a stop and the tasks. */
export function runLines(report: Report, { all = false, afterHolds = [] as readonly Line[] } = {}): Line[] {
  const { tasks, usage, base, holds = [] } = report;
  if (tasks.length === 0) return ["There are no tasks."];
  const { inputTokens, outputTokens } = usage;
  const tokens =
    (inputTokens ?? outputTokens) === undefined ? "" : `${inputTokens ?? 0} tokens in, ${outputTokens ?? 0} out`;
  const spent = [tokens, cost(usage)].filter(Boolean).join(", ");
  const byHand = tasks.some(({ status, next }) => status !== "unmerged" && next?.startsWith("coppice start"));
  const mayHaveAsked = tasks.some(
    ({ status, summary, next }) => status === "empty" && summary && next?.startsWith("coppice retry"),
  );
  return [
    ...holds.flatMap(({ message, hint }) => [styled("yellow", message), `  ${pasteable(hint)}`]),
    ...afterHolds,
    ...new ReportView(report, all).lines(),
    ...(mayHaveAsked ? [styled("dim", TO_ANSWER)] : []),
    ...(byHand ? [styled("dim", BY_HAND)] : []),
    styled("bold", `${plural(tasks.length, "task")} for ${base}: ${tally(tasks)}.${spent && ` ${spent}.`}`),
  ];
}
