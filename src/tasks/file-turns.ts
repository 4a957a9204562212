// Keeps tasks whose `files` may overlap from running at once.
//
// Two globs are compared only by the text that every match begins with and the ending that every match has. So some
// that share no file count as overlapping, which costs a wait, where the opposite mistake could cost a conflict.

import type { Task } from "../base/task.js";

/** The paths that a glob may match. */
interface Region {
  /** A path with no wildcard has a slash added, so that `lib` is no start of `library`. */
  start: string;
  /** Such as `.test.ts`. Empty if a match may be a folder, whose files end in anything. */
  ending: string;
}

function regionOf(written: string): Region {
  const glob = written.toLowerCase();
  const wildcard = glob.search(/[!@+]\(|[*?[{(|\\]/);
  const last = glob.slice(Math.max(...[..."/*?]})|\\"].map((mark) => glob.lastIndexOf(mark))) + 1);
  const ending = /^.+\.\w+$/.test(last) || (wildcard >= 0 && /[^/]\.\w+$/.test(glob)) ? last : "";
  return { start: wildcard < 0 ? `${glob}/` : glob.slice(0, wildcard), ending };
}

function overlap(a: Region, b: Region): boolean {
  const [outer, inner] = a.start.length <= b.start.length ? [a, b] : [b, a];
  if (!inner.start.startsWith(outer.start)) return false;
  // A name such as `conf.d` looks like a file's, until the other glob goes on inside it.
  const isFolder = outer.ending !== "" && inner.start.includes(`${outer.ending}/`);
  return isFolder || a.ending.endsWith(b.ending) || b.ending.endsWith(a.ending);
}

const breadth = ({ start, ending }: Region): number => -start.length - ending.length;

const prefixesOf = ({ start }: Region): string[] =>
  Array.from({ length: start.length + 1 }, (_, length) => start.slice(0, length));

/** Finds the regions that overlap another without looking at each, since a dry run holds all of a round's at once. */
class Regions {
  readonly #byStart = new Map<string, Set<Region>>();
  readonly #byPrefix = new Map<string, Set<Region>>();

  #setsOf(region: Region): Set<Region>[] {
    const setIn = (index: Map<string, Set<Region>>, key: string): Set<Region> => {
      const set = index.get(key) ?? new Set();
      index.set(key, set);
      return set;
    };
    return [setIn(this.#byStart, region.start), ...prefixesOf(region).map((prefix) => setIn(this.#byPrefix, prefix))];
  }

  add(region: Region): void {
    for (const set of this.#setsOf(region)) set.add(region);
  }

  delete(region: Region): void {
    for (const set of this.#setsOf(region)) set.delete(region);
  }

  hasEqual({ start, ending }: Region): boolean {
    return [...(this.#byStart.get(start) ?? [])].some((other) => other.ending === ending);
  }

  overlapping(region: Region): Region | undefined {
    const around = prefixesOf(region).map((prefix) => this.#byStart.get(prefix));
    for (const set of [...around, this.#byPrefix.get(region.start)])
      for (const other of set ?? []) if (overlap(region, other)) return other;
    return undefined;
  }
}

/** Tasks that wait for the same reason, so that one look tells whether any of them may start. */
interface WaitingLine {
  isClosed(): boolean;
  tasks: Set<Task>;
}

export class FileTurns {
  /** The regions of each running task. */
  readonly #held = new Map<string, Region[]>();
  readonly #regions = new Regions();
  readonly #lines = new Map<string, WaitingLine>();
  readonly #waiting = new Map<string, { task: Task; line: WaitingLine }>();

  /** Puts the task in a line if a running one may change its files, and returns whether it did. */
  defer(task: Task): boolean {
    const clash = this.#clashOf(task);
    if (!clash) return false;
    // Many tasks can share only the broader of the two regions, so the line is named after that one.
    const isOwn = breadth(clash.own) >= breadth(clash.held);
    const region = isOwn ? clash.own : clash.held;
    const key = JSON.stringify([isOwn, region]);
    const isClosed = (): boolean =>
      isOwn ? this.#regions.overlapping(region) !== undefined : this.#regions.hasEqual(region);
    const line = this.#lines.get(key) ?? { isClosed, tasks: new Set() };
    this.#leaveLine(task.id);
    this.#lines.set(key, line);
    line.tasks.add(task);
    this.#waiting.set(task.id, { task, line });
    return true;
  }

  /** A deferred task that may start now. */
  next(): Task | undefined {
    for (const [key, line] of this.#lines) {
      if (line.tasks.size === 0) this.#lines.delete(key);
      else if (!line.isClosed()) for (const task of line.tasks) if (!this.defer(task)) return task;
    }
    return undefined;
  }

  /** Records that a task has started. */
  hold({ id, files = [] }: Task): void {
    this.release(id);
    const regions = files.map(regionOf);
    this.#held.set(id, regions);
    for (const region of regions) this.#regions.add(region);
  }

  /** Records that a task no longer runs or waits. */
  release(id: string): void {
    this.#leaveLine(id);
    for (const region of this.#held.get(id) ?? []) this.#regions.delete(region);
    this.#held.delete(id);
  }

  #leaveLine(id: string): void {
    const waiting = this.#waiting.get(id);
    waiting?.line.tasks.delete(waiting.task);
    this.#waiting.delete(id);
  }

  #clashOf({ files = [] }: Task): { own: Region; held: Region } | undefined {
    for (const own of files.map(regionOf)) {
      const held = this.#regions.overlapping(own);
      if (held) return { own, held };
    }
    return undefined;
  }
}
