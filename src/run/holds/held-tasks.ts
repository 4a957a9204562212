import type { Task } from "../../base/task.js";
import type { Run } from "../context.js";
import { isUnderWay } from "../state/task-state.js";
import { agentKey } from "./holds.js";

/** The tasks whose turn came while their agent was held. They take no slot, so the tasks behind them can start. */
export class HeldTasks {
  readonly #run: Run;
  /** For each agent, in the order of their turns. */
  readonly #byAgent = new Map<string, Set<Task>>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Sets the task aside if it must not start now, and returns whether it did. */
  holdBack(task: Task): boolean {
    const { holds, isSerial } = this.#run;
    // A serial run keeps its order: a paused task waits in its slot, and nothing starts after a halt.
    if (isSerial) return holds.halts.length > 0;
    if (task.run !== undefined) return false;
    const key = agentKey(task);
    const held = this.#byAgent.get(key) ?? new Set();
    this.#byAgent.set(key, held);
    if (holds.mayStart(key) === "now") held.delete(task);
    else held.add(task);
    return held.has(task);
  }

  /** For a task that now waits for something else. */
  forget(task: Task): void {
    this.#byAgent.get(agentKey(task))?.delete(task);
  }

  /** The first task that was set aside and may start now, or the first that may start later. */
  first(when: "now" | "later"): Task | undefined {
    const { holds, state } = this.#run;
    for (const [key, held] of this.#byAgent) {
      if (held.size === 0 || holds.mayStart(key) !== when) continue;
      for (const task of held) {
        if (isUnderWay(state.task(task.id))) return task;
        held.delete(task);
      }
    }
    return undefined;
  }
}
