// All that the dashboard shows, and the calls that it has under way. Keys change it, and views/ draws it.

import { isDeepStrictEqual } from "node:util";
import { toCoppiceError } from "../base/errors.js";
import type { CommonOptions, CoppiceEvent } from "../base/events.js";
import { exists } from "../base/files.js";
import type { Line } from "../cli/output.js";
import { styled } from "../cli/output.js";
import type { AgentFlags } from "../commands/start/options.js";
import type { Project } from "../repo/project.js";
import type { Editor } from "./editor.js";
import type { Binding } from "./keys.js";
import { Preview } from "./live/preview.js";
import { PullRequestWatch } from "./live/pull-requests.js";
import { RowWatch } from "./live/watch.js";
import type { Review } from "./review/review.js";
import type { Row } from "./rows.js";
import { Terminal } from "./terminal.js";
import { problemLines } from "./views/problem.js";

/** A question. It has every key until it closes, and acts on the row that it was opened for. Esc closes it. */
export interface Dialog {
  title: string;
  lines: readonly Line[];
  editor?: Editor;
  bindings: readonly Binding[];
}

/** A library call that has not returned. */
export interface PendingCall {
  title: string;
  progress: string;
  ended: Promise<void>;
}

const STEPS_SHOWN = 6;

export class Board {
  readonly project: Project;
  /** The agent that `n` offers first. */
  readonly agentFlags: AgentFlags;
  readonly terminal: Terminal = new Terminal();
  readonly watch: RowWatch;
  readonly preview: Preview;
  readonly pullRequests: PullRequestWatch;
  readonly calls: Set<PendingCall> = new Set();
  /** Typed text that is not delivered yet, by what it is for. Neither Esc nor a failure loses it. */
  readonly drafts: Map<string, Editor> = new Map();
  dialog: Dialog | undefined;
  review: Review | undefined;
  /** Settles when all that was given to `save` is written. */
  saved: Promise<void> = Promise.resolve();
  /** Results, which stay until the next key outside a dialog. */
  notices: Line[] = [];
  /** Errors and warnings. One can come between two keys, so they stay until Esc or the next action. */
  problems: Line[][] = [];
  wantsDiff = false;
  /** How many lines the list or the diff had when it was last drawn. */
  page = 1;
  readonly redraw: () => void;
  readonly quit: () => void;
  #selection: { id: string; at: number } | undefined;

  constructor(project: Project, agentFlags: AgentFlags, { redraw, quit }: Pick<Board, "redraw" | "quit">) {
    this.project = project;
    this.agentFlags = agentFlags;
    this.redraw = redraw;
    this.quit = quit;
    this.watch = new RowWatch(project, () => void this.look());
    this.preview = new Preview(project, redraw);
    const onRefreshed = (): void => {
      this.watch.expire();
      redraw();
    };
    this.pullRequests = new PullRequestWatch(project, onRefreshed, (problem) => this.report("warning", problem));
  }

  /** Undefined once its row has gone. No neighbour takes over, since a key meant for the old row would act on it. */
  get selected(): Row | undefined {
    return this.watch.rows.find(({ id }) => id === this.#selection?.id);
  }

  /** Where the selected row stands, or last stood. */
  get position(): number {
    return this.#selection?.at ?? 0;
  }

  select(at: number): void {
    const { rows } = this.watch;
    const within = Math.max(0, Math.min(at, rows.length - 1));
    this.#selection = rows[within] && { id: rows[within].id, at: within };
  }

  move(by: number): void {
    // If the selected row has gone, the one below has moved up into its place, which is one step down already.
    const isOneDown = !this.selected && by > 0;
    this.select(this.position + by - (isOneDown ? 1 : 0));
  }

  async look(): Promise<void> {
    await this.watch.look();
    if (this.watch.listings > 0) void this.pullRequests.refreshIfDue(this.watch.rows);
    const { selected } = this;
    if (selected || !this.#selection) this.select(selected ? this.watch.rows.indexOf(selected) : 0);
    this.redraw();
  }

  /** For a library call. The directory that the user started in can be gone by now, if it was in a finished worktree. */
  get options(): CommonOptions {
    const { cwd, root, context } = this.project;
    return { cwd: exists(cwd) ? cwd : root, signal: context.signal };
  }

  tell(...lines: Line[]): void {
    this.notices.push(...lines);
    this.redraw();
  }

  report(kind: "error" | "warning", problem: { message: string; hint?: string }): void {
    const lines = problemLines(kind, problem);
    this.problems = [...this.problems.filter((other) => !isDeepStrictEqual(other, lines)), lines];
    this.redraw();
  }

  fail(error: unknown): void {
    this.report("error", toCoppiceError(error));
  }

  /** Runs a library call while the dashboard goes on. Its progress is shown, and then the lines that it gives. */
  act(title: string, work: (options: CommonOptions) => Promise<readonly Line[]>): void {
    const call: PendingCall = { title, progress: "", ended: Promise.resolve() };
    const steps: Line[] = [];
    // A failure is shown with the last lines of progress, since the end of a failed verify's output arrives as those.
    const onFailure = (error: unknown): void => {
      if (this.project.context.signal?.aborted) this.tell(`${title} was interrupted.`);
      else this.problems.push([...steps.slice(-STEPS_SHOWN), ...problemLines("error", toCoppiceError(error))]);
    };
    const onEvent = (event: CoppiceEvent): void => {
      if (event.type === "progress") steps.push(styled("dim", event.message));
      if (event.type === "progress") call.progress = event.message;
      else if (event.type === "count") call.progress = `${event.label} ${event.done}/${event.total}`;
      else if (event.type === "warning") this.report("warning", event);
      else if (event.type === "recovery") this.tell([styled("cyan", "recovered: "), event.message]);
      if (event.type !== "subprocess") this.redraw();
    };
    this.problems = [];
    this.calls.add(call);
    call.ended = work({ ...this.options, onEvent })
      .then((lines) => this.tell(...lines), onFailure)
      .then(() => {
        this.calls.delete(call);
        this.watch.expire();
        return this.look();
      });
  }

  /** Runs a short write after those before it. Quitting waits for it, and does not interrupt it. */
  save(work: (options: CommonOptions) => Promise<void>): void {
    this.saved = this.saved.then(() => work({ cwd: this.options.cwd })).then(this.redraw, (error) => this.fail(error));
  }

  /** Reads what a dialog or the review needs, and shows it. Keys are ignored meanwhile, except Esc, which gives up. */
  async load<T>(title: string, read: () => Promise<T>, show: (facts: T) => void): Promise<void> {
    const waiting: Dialog = { title, lines: [styled("dim", "Looking…")], bindings: [] };
    this.dialog = waiting;
    const next = await read().then(
      (facts) => () => show(facts),
      (error) => () => this.fail(error),
    );
    if (this.dialog !== waiting) return;
    this.dialog = undefined;
    next();
    this.redraw();
  }

  confirm(title: string, lines: readonly Line[], onYes: () => void): void {
    this.dialog = { title, lines, bindings: [this.answer("y", "yes", onYes), this.answer("n", "no", () => {})] };
  }

  /** A binding that closes the dialog before it runs. */
  answer(key: string, label: string, run: () => void): Binding {
    return {
      keys: [key],
      label,
      run: () => {
        this.dialog = undefined;
        run();
      },
    };
  }
}
