import width from "fast-string-width";
import { createLogUpdate } from "log-update";
import { type CoppiceEvent, formatDuration, printable, type TaskReport } from "../../index.js";
import { drawnInPlace, type Line, render, styled } from "../output.js";
import { cost, elapsed, statusLabel, tally } from "./tasks.js";

const FRAME_MS = 200;

/** When not all rows fit, those at work come first, then those in trouble. */
const RANKS = [/running|resolving|fixing|verifying|backing-off/, /queued|failed|conflict/, /waiting/, /./];

function toWidth(text: string, columns: number): string {
  const letters = [...printable(text).slice(0, 2 * Math.max(columns, 0))];
  const whole = width(printable(text)) <= columns;
  while (!whole && letters.length > 0 && width(letters.join("")) >= columns) letters.pop();
  const shown = letters.join("") + (whole || columns < 1 ? "" : "…");
  return shown + " ".repeat(Math.max(0, columns - width(shown)));
}

/** The state of every task, redrawn in place on stderr. */
export class LiveTable {
  readonly #draw = createLogUpdate(process.stderr, { showCursor: true });
  readonly #tasks = new Map<string, TaskReport>();
  readonly #activity = new Map<string, string>();
  readonly #began = Date.now();
  readonly #timer = setInterval(() => this.#frame(), FRAME_MS);

  /** Returns whether the table has taken the event. */
  take(event: CoppiceEvent): boolean {
    if (event.type === "run") for (const task of event.tasks) this.#tasks.set(task.id, task);
    else if (event.type === "activity") this.#activity.set(event.id, event.text);
    else if (event.type === "task") {
      this.#tasks.set(event.task.id, event.task);
      this.#activity.delete(event.task.id);
    } else return false;
    return true;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#draw.clear();
    drawnInPlace(undefined);
  }

  #frame(): void {
    const { columns, rows } = process.stderr;
    const tasks = [...this.#tasks.values()];
    const open = tasks.filter(({ status }) => status !== "skipped");
    if (open.length === 0) return;
    const rank = ({ status }: TaskReport): number => RANKS.findIndex((pattern) => pattern.test(status));
    const chosen = new Set(open.toSorted((a, b) => rank(a) - rank(b)).slice(0, Math.max(1, (rows || 24) - 3)));
    const room = (columns || 80) - 26;
    const titleWidth = Math.min(
      Math.ceil(room / 2),
      Math.max(...[...chosen].map(({ title }) => width(printable(title).slice(0, 200)))),
    );
    const lines = open
      .filter((task) => chosen.has(task))
      .map((task): Line => {
        const doing = this.#activity.get(task.id) ?? task.reason ?? "";
        const figures = `${elapsed(task).padStart(5)}${cost(task.usage).padStart(7)} `;
        return [
          statusLabel(task),
          toWidth(task.title, titleWidth),
          figures,
          styled("dim", toWidth(doing, room - titleWidth).trimEnd()),
        ];
      });
    const spent = tasks.some(({ usage }) => cost(usage))
      ? cost({ costUsd: tasks.reduce((sum, { usage }) => sum + (usage?.costUsd ?? 0), 0) })
      : "";
    const total = [tally(tasks), formatDuration(Date.now() - this.#began), spent].filter(Boolean).join(" · ");
    this.#draw(
      [...lines, styled("bold", toWidth(total, room + 25).trimEnd())]
        .map((line) => render(line, process.stderr))
        .join("\n"),
    );
    drawnInPlace(() => this.#draw.clear());
  }
}
