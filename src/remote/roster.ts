import type { Project } from "../repo/project.js";
import { warn } from "../base/events.js";
import { shellWord, someOf } from "../base/text.js";
import { SECOND } from "../base/units.js";
import { RunState } from "../run/state.js";
import { type Obstacle, obstacleTo, otherRelease, type Presence, type Ticket } from "../run/workers/protocol.js";
import { writeWorkerList } from "../run/workers/worker-list.js";

const WARN_AFTER = 10 * SECOND;

/** Workers that are started together do not arrive together. */
const GRACE = 5 * SECOND;

export interface RosterOptions {
  run: string;
  repository: string;
  /** The command that starts a worker. */
  command: string;
}

/** The workers as a coordinator knows them. */
export class Roster {
  readonly #project: Project;
  readonly #options: RosterOptions;
  readonly #said = new Set<string>();
  /** For each kind of job, since when no worker has been able to take it. */
  readonly #blockedSince = new Map<string, number>();
  #workers: Presence[] = [];
  #aloneSince = Date.now();
  #noted = "";
  /** Some worker that allows shell tasks has been seen. */
  hasHadShell = false;

  constructor(project: Project, options: RosterOptions) {
    this.#project = project;
    this.#options = options;
  }

  capacity(): number {
    return this.#workers.reduce((sum, { slots, tasks, draining }) => sum + (draining ? tasks.length : slots), 0);
  }

  update(everyone: readonly Presence[], sender: string): void {
    const { run, repository } = this.#options;
    this.#workers = everyone.filter((worker) => worker.repository === repository);
    this.hasHadShell ||= this.#workers.some(({ shell }) => shell);
    if (this.#workers.length > 0) this.#aloneSince = Date.now();
    else if (Date.now() - this.#aloneSince > WARN_AFTER) this.#reportAbsence(everyone);
    for (const worker of this.#workers) {
      const trouble =
        worker.release === COPPICE_VERSION ? worker.setbacks[sender] : otherRelease(worker, COPPICE_VERSION);
      if (!trouble || this.#said.has(trouble.message)) continue;
      this.#said.add(trouble.message);
      warn(this.#project.context, trouble.message, trouble.hint);
    }
    const reports = this.#workers.map(({ repository: _, setbacks: __, ...report }) => report);
    const text = JSON.stringify(reports);
    if (text !== this.#noted) writeWorkerList(this.#project, run, reports);
    this.#noted = text;
  }

  #reportAbsence(strangers: readonly Presence[]): void {
    const { run, repository, command } = this.#options;
    const { context } = this.#project;
    this.#aloneSince = Number.POSITIVE_INFINITY;
    const tasks = RunState.load(this.#project, run)?.plan.tasks ?? [];
    const flags = tasks.some((task) => task.run !== undefined && !task.completed) ? " --allow-shell" : "";
    warn(context, `No worker serves ${repository}, so the tasks wait. Start one in a clone of it:`, command + flags);
    if (strangers.length === 0) return;
    const others = someOf([...new Set(strangers.map((worker) => worker.repository))]);
    const hint = `git config coppice.repository ${shellWord(repository)}`;
    warn(context, `There are workers for ${others}. If that is this repository, restart them after:`, hint);
  }

  /** Set when there are workers, and for some seconds none of them has been able to take such a job. */
  deadlock(ticket: Ticket): Obstacle | undefined {
    const kind = [ticket.sender, ...Object.keys(ticket.work)].join();
    const obstacles = this.#workers.filter(({ draining }) => !draining).map((worker) => obstacleTo(worker, ticket));
    if (obstacles.length === 0 || obstacles.includes(undefined)) {
      this.#blockedSince.delete(kind);
      return undefined;
    }
    const since = this.#blockedSince.get(kind) ?? Date.now();
    this.#blockedSince.set(kind, since);
    return Date.now() - since > GRACE ? obstacles[0] : undefined;
  }
}
