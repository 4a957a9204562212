// An agent that follows an absolute path edits the main checkout, and its task then lands without those edits. Nothing
// tells such an edit from the user's own, so it is only named. A `git status` of a big checkout is slow, so there is
// one at the start, one at the end, and one after an attempt only if that took long or came back empty. The time of
// each change says which tasks it belongs to.

import { fstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { statOf } from "../../base/files.js";
import { isFinderFile } from "../../base/finder-files.js";
import { ancestorsOf, isWithin } from "../../base/paths.js";
import { someOf } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import { type GitPlace, git, splitRecords } from "../../git/git.js";
import { changedPaths } from "../../git/merge.js";
import { readRefMoves } from "../../git/refs.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { AttemptResult, Job } from "../attempts/job.js";

/** The time for which one attempt ran. */
interface Span extends Pick<Job, "taskId" | "taskList"> {
  began: number;
  ended: number;
}

/** When a path changed. A reflog gives that only to the second. */
interface Change {
  path: string;
  earliest: number;
  latest: number;
}

/** The checkout as it was before the first attempt. */
interface Start {
  place: GitPlace;
  /** The signature of each path that was uncommitted. */
  signatures: Map<string, string>;
  /** The length of HEAD's reflog. */
  moves: number;
}

/** A worker never takes the last look, and must not gather spans for ever. */
const MOST_SPANS = 20_000;

/** The kernel stamps files by a clock that lags a little. */
const CLOCK_LAG = 20;

const signatureOf = (stat: Stats | undefined): string => (stat ? `${stat.mtimeMs} ${stat.size}` : "gone");

/** Output that is sent to a file in the checkout changes it all the time. */
const isOutput = (path: string, stat: Stats | undefined): boolean =>
  /\.log$|^nohup\.out$/.test(path) ||
  [1, 2].map((stream) => fstatSync(stream)).some(({ dev, ino }) => dev === stat?.dev && ino === stat.ino);

export class MainCheckoutWatch {
  readonly #project: Project;
  readonly #unchecked: Span[] = [];
  /** It gives undefined if there is no checkout to watch. */
  #start: Promise<Start | undefined> | undefined;
  #lookTook = 0;
  #lastEmptyLook = 0;

  constructor(project: Project) {
    this.#project = project;
  }

  /** Runs an attempt, and adds a warning to its result if a look is due and finds a change. */
  async around(job: Job, attempt: () => Promise<AttemptResult>): Promise<AttemptResult> {
    // The watch only gives warnings, so a checkout that cannot be read must not fail a task.
    this.#start ??= this.#begin().catch(() => undefined);
    if (!(await this.#start)) return attempt();
    const began = Date.now();
    const result = await attempt();
    const span = { taskId: job.taskId, taskList: job.taskList, began, ended: Date.now() };
    const isCheapAfter = (since: number): boolean => span.ended - since > Math.max(5 * SECOND, 50 * this.#lookTook);
    const isEmpty = result.commit === job.from && result.ended !== "aborted" && isCheapAfter(this.#lastEmptyLook);
    if (isEmpty) this.#lastEmptyLook = span.ended;
    if (!isEmpty && !isCheapAfter(began)) {
      if (this.#unchecked.push(span) > MOST_SPANS) this.#unchecked.shift();
      return result;
    }
    const warnings = (await this.#look([span])).map(([, message]) => message);
    return warnings.length > 0 ? { ...result, warnings: [...(result.warnings ?? []), ...warnings] } : result;
  }

  /** The warnings, each with its task's id, for the attempts that have had no look of their own. */
  lastLook(): Promise<[string, string][]> {
    return this.#look(this.#unchecked.splice(0));
  }

  async #begin(): Promise<Start | undefined> {
    const project = this.#project;
    if (project.bare && project.mainCheckout === project.root) return undefined;
    const main = (await listWorktrees(project)).find(({ path }) => path === project.mainCheckout);
    if (!main) return undefined;
    const place = placeOf(project, main);
    const paths = await this.#uncommitted(place);
    const signatures = new Map(paths.map((path) => [path, signatureOf(statOf(join(main.path, path)))]));
    return { place, signatures, moves: (await readRefMoves(place, "HEAD")).length };
  }

  async #uncommitted(place: GitPlace): Promise<string[]> {
    const began = performance.now();
    const status = ["status", "--porcelain", "-z", "-unormal", "--no-renames", "--ignore-submodules"];
    const records = splitRecords(await git(place, status, { readOnly: true }), "\0");
    this.#lookTook = performance.now() - began;
    return records.map((record) => record.slice(3).replace(/\/$/, ""));
  }

  async #edits({ place, signatures }: Start): Promise<Change[]> {
    const { mainCheckout, managedDirs } = this.#project;
    return [...new Set([...(await this.#uncommitted(place)), ...signatures.keys()])].flatMap((path) => {
      const file = join(mainCheckout, path);
      const stat = statOf(file);
      if (signatures.get(path) === signatureOf(stat) || isFinderFile(file) || isOutput(path, stat)) return [];
      if (managedDirs.some((own) => isWithin(file, own) || isWithin(own, file))) return [];
      if (stat) return { path, earliest: stat.ctimeMs, latest: stat.ctimeMs + CLOCK_LAG };
      // A deletion stamps the directory above it, as later changes there do too, so its time is not known.
      const above = ancestorsOf(file).map(statOf).find(Boolean);
      return { path, earliest: 0, latest: (above?.ctimeMs ?? 0) + CLOCK_LAG };
    });
  }

  /** What was committed in the checkout. A landing is a fast-forward, and so is not among these. */
  async #commits({ place, moves }: Start, since: number): Promise<Change[]> {
    const changes: Change[] = [];
    for (const { before, after, message, at } of (await readRefMoves(place, "HEAD")).slice(moves)) {
      if (at < since - SECOND || !message.startsWith("commit")) continue;
      for (const path of await changedPaths(place, before, after))
        changes.push({ path, earliest: at, latest: at + SECOND });
    }
    return changes;
  }

  async #look(spans: readonly Span[]): Promise<[string, string][]> {
    const start = await this.#start;
    if (!start || spans.length === 0) return [];
    const find = async (): Promise<Change[]> => {
      // In the middle of a landing its files look edited, so only what two looks show is taken.
      const first = new Set((await this.#edits(start)).map(({ path }) => path));
      const edits = first.size > 0 ? (await this.#edits(start)).filter(({ path }) => first.has(path)) : [];
      return [...edits, ...(await this.#commits(start, Math.min(...spans.map(({ began }) => began))))];
    };
    const changes = await find().catch(() => []);
    return spans.flatMap(({ taskId, taskList, began, ended }): [string, string][] => {
      const isTick = (path: string): boolean =>
        taskList !== undefined && (isWithin(path, taskList) || isWithin(taskList, path));
      const during = changes.filter(
        ({ path, earliest, latest }) => latest >= began && earliest <= ended && !isTick(path),
      );
      const paths = [...new Set(during.map(({ path }) => path))].sort();
      return paths.length > 0 ? [[taskId, `The main checkout changed while it ran: ${someOf(paths, 10)}.`]] : [];
    });
  }
}
