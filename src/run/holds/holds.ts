// Holds an agent's tasks back while the agent cannot work, so that no task is blamed for that. Each agent and model of a
// run is held by itself, and shell tasks never are.
//
// - A usage limit pauses the agent. When it should be over, one attempt goes first, and the others follow if it gets on.
// - A spent budget, a wrong model, a limit that does not end, or a streak of like failures (same-failure.ts) halts the
//   agent. Its attempts in flight go on, its other tasks stay as they are, and the run ends unfinished once nothing
//   else is left to do.
//
// Holds are journalled only so that they can be shown. A resume starts without any, since the user may have put the
// cause right.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError, type ErrorCode } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import type { Hold } from "../../base/hold.js";
import type { Task } from "../../base/task.js";
import { MINUTE, SECOND } from "../../base/units.js";
import { notify } from "../../exec/notify.js";
import type { Project } from "../../repo/project.js";
import type { Outcome } from "../attempts/job.js";
import { labelOfAgent } from "../options.js";
import { rerunCommand, resumeCommand } from "../report/next-commands.js";
import type { RunChange } from "../state/journal.js";
import type { RunState } from "../state/state.js";
import type { TaskChange } from "../state/task-state.js";
import { FailureStreak, reopeningsOfExcused, SAME_FAILURES } from "./same-failure.js";
import { backOff, clockTime, LONGEST_WAIT, MOST_WAITS, waitUntil } from "./waits.js";

/** An attempt that has run this long has not been refused. */
const PROBE_TIME = MINUTE;

/** A limit that is said to last for days is tried only this often, in case that was a mistake. */
const MOST_WAITS_IF_FAR = 3;

/** The provider's clock may be a little behind this machine's. */
const MARGIN = 2 * SECOND;

/** Thrown for a task that must stay as it is until a resume. */
export class AgentHalted extends Error {}

interface Pause {
  hold: Hold;
  /** When it began, or was last extended. */
  renewedAt: number;
  probeAt: number;
  /** The task that went first, and when. */
  probe?: { id: string; at: number } | undefined;
}

/** How one agent and model stand. */
interface Standing {
  pause?: Pause | undefined;
  halt?: { hold: Hold; code: ErrorCode };
  /** How often its limit has been waited out since it last did any work. */
  waits: number;
  /** How many started tasks wait for the pause to end. */
  waiting: number;
  streak: FailureStreak;
}

/** Tasks with the same key are held together. */
export const agentKey = ({ agent = "", model = "" }: Task): string => `${agent}\n${model}`;

const sentence = (text: string): string => text.replace(/[.!?]?$/, (mark) => mark || ".");

export class Holds {
  readonly #project: Project;
  readonly #state: RunState;
  readonly #commit: (change: RunChange) => void;
  readonly #standings = new Map<string, Standing>();
  readonly #startedAt = Date.now();

  constructor(project: Project, state: RunState, commit: (change: RunChange) => void) {
    this.#project = project;
    this.#state = state;
    this.#commit = commit;
  }

  /** The holds of the agents that are halted. */
  get halts(): Hold[] {
    return [...this.#standings.values()].flatMap(({ halt }) => halt?.hold ?? []);
  }

  /** The first halt, as the error that the run ends with. */
  get error(): CoppiceError | undefined {
    const halt = [...this.#standings.values()].find((standing) => standing.halt)?.halt;
    return halt && new CoppiceError(halt.code, halt.hold.message, halt.hold.hint);
  }

  /** Whether a task of the agent with this key may be started now, later, or not before a resume. */
  mayStart(key: string): "now" | "later" | "never" {
    const standing = this.#standings.get(key);
    if (standing?.halt) return "never";
    return !standing?.pause || (standing.waiting === 0 && this.#isOpen(standing)) ? "now" : "later";
  }

  /** Lets an agent's attempt begin, if it may. If this returns a pause, the caller must `wait` and ask again. */
  admit(task: Task): "admitted" | "halted" | Hold {
    const standing = this.#standingOf(task);
    if (standing.halt) return "halted";
    if (!this.#isOpen(standing) && standing.pause) return standing.pause.hold;
    if (standing.pause) standing.pause.probe = { id: task.id, at: Date.now() };
    return "admitted";
  }

  /** Waits until it is worth asking `admit` again. */
  async wait(task: Task, signal: AbortSignal): Promise<void> {
    const standing = this.#standingOf(task);
    standing.waiting++;
    try {
      await waitUntil(() => standing.halt !== undefined || this.#isOpen(standing), signal);
    } finally {
      standing.waiting--;
    }
  }

  /** Must follow each attempt that was admitted, however it ended, so that another task can take over as the probe. */
  leave(task: Task): void {
    const { pause } = this.#standingOf(task);
    if (pause?.probe?.id === task.id) pause.probe = undefined;
  }

  /** Takes in how an agent's attempt ended. Returns whether it has held the agent: the attempt then does not count. */
  judge(task: Task, outcome: Outcome, startedAt: number): boolean {
    const standing = this.#standingOf(task);
    const { ended, limit } = outcome;
    if (limit === "usage-limit") this.#pause(task, outcome, startedAt);
    else if (limit) this.halt(task, outcome);
    if (limit) return true;
    if (ended !== "done" && ended !== "failed" && ended !== "timeout") return false;
    // An attempt that began before the limit was met does not show that the limit is over.
    if (startedAt >= (standing.pause?.renewedAt ?? 0)) {
      standing.waits = 0;
      this.#lift(standing);
    }
    if (!standing.streak.blamesAgent(task.id, outcome)) return false;
    const message = `${SAME_FAILURES} tasks in a row failed alike, so the fault may be the agent's: ${outcome.message}`;
    const hint = `If it is, correct that first. Tasks that fail like this again are then failed: ${resumeCommand(this.#state.plan)}`;
    const excuses = standing.streak.excuses(outcome);
    this.#halt(task, "agent-unavailable", { cause: "same-failure", message, hint }, excuses);
    this.reopenExcused();
    return true;
  }

  /** Halts the agent for a limit that waiting does not end. */
  halt(task: Task, { limit = "usage-limit", message, retryAfterMs }: Outcome): void {
    const state = this.#state;
    const resume = resumeCommand(state.plan);
    const until = retryAfterMs && retryAfterMs > MINUTE ? Date.now() + retryAfterMs : undefined;
    const hints = {
      "usage-limit": `When it is over, or with another --agent: ${resume}`,
      budget: `Add credit or raise the limit, then: ${resume}`,
      model: task.model
        ? `Correct the model of ${task.id} in its list, then: ${rerunCommand(state)}`
        : state.settings.queue === undefined
          ? `Name a model that it has: ${resumeCommand(state.plan, { "--model": "MODEL" })}`
          : `Start the workers with another --model, then: ${resume}`,
    };
    const hold = {
      cause: limit,
      message: until ? `${sentence(message)} That lasts until ${clockTime(until)}` : message,
      hint: hints[limit],
      until,
    };
    this.#halt(task, limit === "budget" ? "agent-credentials" : "agent-unavailable", hold);
  }

  /** Reopens the tasks that failed by the agent's fault. One may have been about to end when that came out. */
  reopenExcused(): void {
    const tasks = reopeningsOfExcused(this.#state);
    if (tasks.length > 0) this.#commit({ tasks });
  }

  #standingOf(task: Task): Standing {
    const key = agentKey(task);
    const standing = this.#standings.get(key) ?? {
      waits: 0,
      waiting: 0,
      streak: new FailureStreak(this.#state, this.#startedAt),
    };
    this.#standings.set(key, standing);
    return standing;
  }

  /** Whether an attempt may begin. It lifts the pause if the probe has got on. */
  #isOpen(standing: Standing): boolean {
    const { pause } = standing;
    if (!pause?.probe) return !pause || Date.now() >= pause.probeAt;
    if (Date.now() - pause.probe.at < PROBE_TIME) return false;
    this.#lift(standing);
    return true;
  }

  #pause(task: Task, outcome: Outcome, startedAt: number): void {
    const standing = this.#standingOf(task);
    const earlier = standing.pause;
    // The attempts that were in flight together meet the same limit.
    if (standing.halt || (earlier && startedAt < earlier.renewedAt)) return;
    const { retryAfterMs = 0 } = outcome;
    const isFar = retryAfterMs > LONGEST_WAIT;
    if (standing.waits >= (isFar ? MOST_WAITS_IF_FAR : MOST_WAITS)) {
      this.halt(task, outcome);
      return;
    }
    const now = Date.now();
    const until = retryAfterMs > 0 && !isFar ? now + retryAfterMs : undefined;
    const probeAt = Math.max(now + backOff(standing.waits++), (until ?? 0) + MARGIN);
    const message = `Paused ${until ? `until ${clockTime(until)}` : "to try again later"}: ${sentence(outcome.message)}`;
    const hint = `The run goes on by itself. To stop it instead: ${coppiceCommand(["cancel"], { "--run": this.#state.plan.id })}`;
    const since = earlier?.hold.since ?? now;
    const hold: Hold = { kind: "paused", cause: "usage-limit", agent: this.#nameOf(task), message, hint, since, until };
    standing.pause = { hold, renewedAt: now, probeAt };
    this.#journal();
    // A probe that is refused again is news only if that puts the end well off.
    if (earlier && (until ?? 0) - now < 10 * MINUTE) return;
    warn(this.#project.context, message, hint);
    notify(this.#project, { event: "paused", branch: this.#state.plan.base, message });
  }

  #lift(standing: Standing): void {
    if (!standing.pause) return;
    const { agent } = standing.pause.hold;
    standing.pause = undefined;
    this.#journal();
    progress(this.#project.context, `The pause is over: ${agent} is working again.`);
  }

  #halt(
    task: Task,
    code: ErrorCode,
    why: Pick<Hold, "cause" | "message" | "hint" | "until">,
    tasks?: TaskChange[],
  ): void {
    const standing = this.#standingOf(task);
    const isNew = !standing.halt;
    const [agent, message] = [this.#nameOf(task), sentence(why.message)];
    standing.halt ??= { code, hold: { kind: "stopped", ...why, message, agent, since: Date.now() } };
    standing.pause = undefined;
    this.#journal(tasks);
    if (isNew)
      progress(this.#project.context, `No more tasks start with ${agent}. Work that is under way still lands.`);
  }

  #nameOf({ agent, model }: Task): string {
    const { settings } = this.#state;
    const ofRun = settings.queue === undefined ? labelOfAgent(this.#project, settings) : "the workers' agent";
    return `${agent ?? ofRun ?? "the agent"}${model ? ` (${model})` : ""}`;
  }

  #journal(tasks: TaskChange[] = []): void {
    const holds = [...this.#standings.values()].flatMap(({ halt, pause }) => (halt ?? pause)?.hold ?? []);
    this.#commit({ holds, tasks });
  }
}
