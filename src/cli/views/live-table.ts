import { createLogUpdate } from "log-update";
import type { CoppiceEvent } from "../../base/events.js";
import type { TaskReport } from "../../base/task.js";
import { tally } from "../../base/task.js";
import { formatDuration } from "../../base/units.js";
import { eraseBeforePrinting, type Line, render, styled } from "../output.js";
import { clip, widthOf } from "./table.js";
import { cost, elapsed, statusLabel } from "./tasks.js";

const FRAME_MS = 200;

/** When not all rows fit, running tasks are shown first, then those that are queued or have failed. */
const RANKS = [/running|resolving|fixing|verifying|backing-off/, /queued|failed|conflict/, /waiting/, /./];

/** The state of every task, redrawn in place on stderr. */
export class LiveTable {
  readonly #draw = createLogUpdate(process.stderr, { showCursor: true });
  readonly #tasks = new Map<string, TaskReport>();
  readonly #activity = new Map<string, string>();
  readonly #began = Date.now();
  readonly #timer = setInterval(() => this.#frame(), FRAME_MS);

  /** Returns true if the table shows the event, so that the caller need not print it. */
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
    eraseBeforePrinting(undefined);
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
      Math.max(...[...chosen].map(({ title }) => widthOf([title.slice(0, 200)]))),
    );
    const lines = open
      .filter((task) => chosen.has(task))
      .map((task): Line => {
        const doing = this.#activity.get(task.id) ?? task.reason ?? "";
        const figures = `${elapsed(task).padStart(5)}${cost(task.usage).padStart(7)} `;
        const title = clip([task.title], titleWidth);
        return [
          statusLabel(task),
          ...title,
          " ".repeat(Math.max(0, titleWidth - widthOf(title))),
          figures,
          ...clip([styled("dim", doing)], room - titleWidth),
        ];
      });
    const spent = tasks.some(({ usage }) => cost(usage))
      ? cost({ costUsd: tasks.reduce((sum, { usage }) => sum + (usage?.costUsd ?? 0), 0) })
      : "";
    const total = [tally(tasks), formatDuration(Date.now() - this.#began), spent].filter(Boolean).join(" · ");
    this.#draw(
      [...lines, clip([styled("bold", total)], room + 25)].map((line) => render(line, process.stderr)).join("\n"),
    );
    eraseBeforePrinting(() => this.#draw.clear());
  }
}
