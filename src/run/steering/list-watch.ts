// Lets the tasks that are added to a live run's file join the run. The file is read only when its size or time has
// changed, and believed only once it has stood still, since an editor may be halfway through saving it.

import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { realPath, statOf } from "../../base/files.js";
import { tryLock } from "../../base/lock.js";
import { printable, someOf } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import type { Run } from "../context.js";
import { warnOfUncountedTasks } from "../holds/uncounted-cost.js";
import { taskListLock } from "../planning/prepare.js";
import { rerunCommand } from "../report/next-commands.js";
import { additionsTo } from "./additions.js";
import { addedTasks, type ListNow, noticeLanded, readListNow } from "./list-now.js";

/** How long a changed file must stand still when the run has nothing else to do, and how often that is waited for. */
const LAST_WAIT = SECOND / 2;
const MOST_LAST_WAITS = 10;

export class ListWatch {
  readonly #run: Run;
  readonly #path: string;
  readonly #warned = new Set<string>();
  #files: string[] = [];
  /** The state of the files that has been dealt with, and the one that was seen last. */
  #settled: string | undefined;
  #seen: string | undefined;
  #nextLook = Date.now() + SECOND;

  constructor(run: Run, path: string) {
    this.#run = run;
    this.#path = path;
  }

  /** Looks if it is time to, and returns whether tasks have joined. */
  async poll(): Promise<boolean> {
    const began = Date.now();
    if (began < this.#nextLook) return false;
    const joined = await this.#look();
    // Even a huge list that keeps changing takes only a twentieth of the run's time.
    this.#nextLook = Date.now() + Math.max(SECOND, 20 * (Date.now() - began));
    return joined === true;
  }

  /** Looks now, and waits for a file that has changed to stand still. */
  async catchUp(): Promise<boolean> {
    this.#seen = undefined;
    for (let waits = 0; waits < MOST_LAST_WAITS && !this.#run.signal.aborted; waits++) {
      const joined = await this.#look();
      if (joined !== undefined) return joined;
      await sleep(LAST_WAIT);
    }
    return false;
  }

  /** A folder's time changes when it gains a file. */
  #stamp(): string {
    const folders = this.#files.flatMap((file) => (file === this.#path ? [] : dirname(file)));
    const paths = new Set([this.#path, ...folders, ...this.#files]);
    return [...paths]
      .map((path) => statOf(realPath(path)))
      .map((stats) => stats && [stats.ino, stats.size, stats.ctimeMs].join())
      .join(" ");
  }

  /** Whether tasks have joined. Undefined if there is news, but the file may still be changing. */
  async #look(): Promise<boolean | undefined> {
    let stamp: string | undefined;
    let now: ListNow | undefined;
    let problem: string | undefined;
    try {
      stamp = this.#stamp();
      if (stamp === this.#settled) return false;
      now = await readListNow(this.#run.state.plan);
    } catch (error) {
      problem = messageOf(error);
    }
    this.#files = now?.files ?? this.#files;
    const added = now ? addedTasks(now) : [];
    const hasNews = problem !== undefined || added.length > 0;
    const hasStoodStill = stamp === this.#seen;
    this.#seen = stamp;
    if (hasNews && !hasStoodStill) return undefined;
    this.#settled = stamp;
    if (problem) this.#warn(`No new task can join the run until its file can be read again. ${problem}`);
    if (!now || added.length === 0) return false;
    await noticeLanded(this.#run, now, added);
    return this.#admit(now);
  }

  async #admit(now: ListNow): Promise<boolean> {
    const run = this.#run;
    const { project, state } = run;
    const { joining, moved, refusals } = additionsTo(run, now);
    for (const [id, why] of refusals)
      this.#warn(`The new task ${id} does not join the run. ${why}`, `Run it afterwards: ${rerunCommand(state)}`);
    if (joining.length === 0) return false;
    const names = printable(someOf(joining.map(({ id }) => id)));
    // A run that began after the edit has these tasks already, and one that begins from now on must wait.
    const lock = await tryLock(taskListLock(project, { source: state.plan.source, tasks: now.tasks }));
    if (!lock) {
      progress(project.context, `Another run of the list has the new tasks: ${names}.`);
      return false;
    }
    run.locks.push(lock);
    run.commit({
      defined: [...moved, ...joining],
      tasks: joining.map(({ id }) => ({ id, stage: { status: "waiting", partial: null } })),
    });
    progress(project.context, `New in the task file, and now part of the run: ${names}.`);
    warnOfUncountedTasks(project, joining, { ...run.settings, review: undefined });
    return true;
  }

  #warn(message: string, hint?: string): void {
    if (!this.#warned.has(message)) warn(this.#run.project.context, printable(message), hint);
    this.#warned.add(message);
  }
}
