// Keeps the rows true, at two speeds. Names and states come from small files, and are read at every look. Changes and
// conflicts come from `list`, which runs git in every worktree, so it is called when there is a sign of change. An edit
// to a file gives no sign, so `list` also runs after a rest that is long enough to make its cost negligible.

import { join } from "node:path";
import type { CoppiceError } from "../../base/errors.js";
import { toCoppiceError } from "../../base/errors.js";
import { statOf } from "../../base/files.js";
import { SECOND } from "../../base/units.js";
import type { ListedBranch, ListedWorktree } from "../../commands/list/entry.js";
import type { Worktree } from "../../git/worktrees.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { type ServiceStatus, servicesIn } from "../../sessions/services/status.js";
import { agentsIn } from "../../sessions/status.js";
import type { Row } from "../rows.js";
import { rowsOf } from "../rows.js";
import { TaskWatch } from "./tasks.js";

/** The rest between two calls of `list`: so many times as long as the last one took, and at least so long. */
const RESTS = {
  changed: { times: 2, least: 0 },
  working: { times: 100, least: 5 * SECOND },
  quiet: { times: 200, least: 15 * SECOND },
};

/** Finding the ports of services takes a look at every process, which is too costly for each frame. */
const SERVICES_EVERY_MS = 3 * SECOND;

/** Git makes a lock file beside each index or ref that it changes, and that moves the directory's date. */
function signsOfChange({ gitDir }: Project, worktrees: readonly Worktree[]): unknown[] {
  const shared = [gitDir, join(gitDir, "refs/heads"), join(gitDir, "reftable")];
  return [...shared, ...worktrees.flatMap(({ path, gitDir }) => [path, gitDir])].map((path) => statOf(path)?.mtimeMs);
}

/** A scratch worktree is on no branch, so the records of the others need not be read. */
const isScratch = ({ branch, gitDir }: Worktree): boolean => !branch && assumedRecord(gitDir).scratch === true;

export class RowWatch {
  rows: Row[] = [];
  /** Why the rows may be out of date. */
  problems: { look?: CoppiceError | undefined; list?: CoppiceError | undefined } = {};
  /** Counts the calls of `list` that have ended. */
  listings = 0;
  readonly #project: Project;
  readonly #onListed: () => void;
  readonly #tasks = new TaskWatch();
  #listed = new Map<string, ListedWorktree>();
  #branches: ListedBranch[] = [];
  #services = { at: 0, byWorktree: new Map<string, ServiceStatus[] | undefined>() };
  #signs = "";
  #last = { signs: "", endedAt: 0, ms: 0 };

  constructor(project: Project, onListed: () => void) {
    this.#project = project;
    this.#onListed = onListed;
  }

  /** Reads the names and states. */
  async look(): Promise<void> {
    const project = this.#project;
    try {
      const worktrees = (await listWorktrees(project)).filter((worktree) => !isScratch(worktree));
      const users = worktrees.map(({ path }) => this.#listed.get(path)?.users ?? []);
      const [agents, tasks] = await Promise.all([agentsIn(project, worktrees, users), this.#tasks.look(project)]);
      const services = await this.#servicesOf(worktrees);
      const withAgents = worktrees.map((worktree, at) => ({
        worktree,
        agent: agents[at]?.[0],
        services: services.get(worktree.gitDir),
      }));
      this.rows = rowsOf(withAgents, tasks, this.#listed, this.#branches);
      const states = this.rows.map(({ id, agent, task }) => [id, agent?.state, task?.status]);
      this.#signs = JSON.stringify([states, signsOfChange(project, worktrees)]);
      this.problems.look = undefined;
    } catch (error) {
      this.problems.look = toCoppiceError(error);
    }
  }

  async #servicesOf(worktrees: readonly Worktree[]): Promise<ReadonlyMap<string, ServiceStatus[] | undefined>> {
    if (Date.now() - this.#services.at >= SERVICES_EVERY_MS) {
      const found = await servicesIn(worktrees, this.#project.context);
      this.#services = { at: Date.now(), byWorktree: new Map(worktrees.map(({ gitDir }, at) => [gitDir, found[at]])) };
    }
    return this.#services.byWorktree;
  }

  /** Makes `list` due at once. */
  expire(): void {
    this.#last.signs = "";
    this.#last.ms = 0;
  }

  async listIfDue(): Promise<void> {
    const isWorking = this.rows.some(({ agent, task }) => task || agent?.state === "working");
    const { times, least } = RESTS[this.#signs === this.#last.signs ? (isWorking ? "working" : "quiet") : "changed"];
    const began = performance.now();
    if (began - this.#last.endedAt < Math.max(least, times * this.#last.ms)) return;
    this.#last = { signs: this.#signs, endedAt: Infinity, ms: 0 };
    try {
      const { list } = await import("../../commands/list/list.js");
      const { worktrees, branches } = await list({ cwd: this.#project.root, signal: this.#project.context.signal });
      this.#listed = new Map(worktrees.map((worktree) => [worktree.path, worktree]));
      this.#branches = branches;
      this.problems.list = undefined;
    } catch (error) {
      this.problems.list = toCoppiceError(error);
    }
    this.#last.endedAt = performance.now();
    this.#last.ms = this.#last.endedAt - began;
    this.listings++;
    this.#onListed();
  }
}
