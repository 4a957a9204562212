import { addTo } from "../base/maps.js";
import type { Task } from "../base/task.js";
import { FileTurns } from "./file-turns.js";

/**
 * A task, or the barrier before a group, which opens when the group below has landed. Without barriers, each task would
 * need an edge to every task of the group below.
 */
interface Node {
  task: Task | undefined;
  order: number;
  needs: Node[];
  neededBy: Node[];
  /** How many of its needs have not landed. */
  waiting: number;
  state: "open" | "taken" | "settled";
}

export interface Blocked {
  task: Task;
  /** The task whose failure this follows from, directly or not. */
  blockedBy: string;
}

function newNode(task: Task | undefined, order: number): Node {
  return { task, order, needs: [], neededBy: [], waiting: 0, state: "open" };
}

function link(node: Node, need: Node | undefined): void {
  if (!need) return;
  node.needs.push(need);
  need.neededBy.push(node);
  node.waiting++;
}

/** One node for each task, in order. A dependency that is not in the list counts as landed. */
function buildNodes(tasks: readonly Task[]): Map<string, Node> {
  const nodes = new Map(tasks.map((task, order) => [task.id, newNode(task, order)]));
  const groups = new Map<number, Node[]>();
  for (const node of nodes.values()) {
    const { dependsOn = [], group } = node.task ?? {};
    for (const id of dependsOn) link(node, nodes.get(id));
    if (group !== undefined) addTo(groups, group, node);
  }
  let below: Node[] = [];
  for (const [, members] of [...groups].sort(([a], [b]) => a - b)) {
    const barrier = below.length > 0 ? newNode(undefined, -1) : undefined;
    if (barrier) for (const need of below) link(barrier, need);
    for (const member of members) link(member, barrier);
    // The next barrier waits for this one too, or a group that is already completed would let later ones overtake
    // earlier ones.
    below = barrier ? [...members, barrier] : members;
  }
  return nodes;
}

/** A dependency cycle, if there is one: tasks that each wait for the next, and the last for the first. */
export function findCycle(tasks: readonly Task[]): Task[] | undefined {
  const nodes = [...buildNodes(tasks).values()];
  const free = nodes.filter((node) => node.waiting === 0);
  for (const node of free) for (const next of node.neededBy) if (--next.waiting === 0) free.push(next);
  const stuck = (node: Node): boolean => node.waiting > 0;
  const path = new Set<Node>();
  for (let node = nodes.find(stuck); node; node = node.needs.find(stuck)) {
    if (path.has(node)) return [...path].slice([...path].indexOf(node)).flatMap(({ task }) => task ?? []);
    path.add(node);
  }
  return undefined;
}

/**
 * Knows which tasks may start. A task waits for its `dependsOn` and for every lower group. Group 0 is the lowest, and
 * each of its tasks runs with nothing beside it.
 */
export class TaskGraph {
  private readonly nodes: Map<string, Node>;
  /** Open tasks that wait for nothing, in file order: those of group 0, and the rest. */
  private readonly alone: Node[] = [];
  private readonly together: Node[] = [];
  private readonly running = new Set<Node>();

  constructor(tasks: readonly Task[]) {
    this.nodes = buildNodes(tasks);
    const completed = [...this.nodes.values()].filter((node) => node.task?.completed);
    for (const node of completed) node.state = "settled";
    for (const node of this.nodes.values()) if (node.waiting === 0 && node.state === "open") this.enqueue(node);
    this.release(completed);
  }

  /** The tasks that may start now, all together, and have not been taken: the first `limit`, in file order. */
  ready(limit: number = Number.POSITIVE_INFINITY): Task[] {
    const [busy] = this.running;
    if (busy?.task?.group === 0) return [];
    const [solo] = this.alone;
    const isNext = solo && solo.order < (this.together[0]?.order ?? Number.POSITIVE_INFINITY);
    const startable = isNext ? this.alone.slice(0, busy ? 0 : 1) : this.together;
    return startable.slice(0, Math.max(0, limit)).map((node) => node.task as Task);
  }

  /** Records that a task has started. */
  take(id: string): void {
    const node = this.nodeOf(id);
    if (node.state !== "open") return;
    this.dequeue(node);
    node.state = "taken";
    this.running.add(node);
  }

  /** Records how a task ended, taken or not, and returns the tasks that now can never start. A repeat does nothing. */
  settle(id: string, ok: boolean): Blocked[] {
    const node = this.nodeOf(id);
    if (node.state === "settled") return [];
    this.dequeue(node);
    this.running.delete(node);
    node.state = "settled";
    if (!ok) return this.block(node).map((task) => ({ task, blockedBy: id }));
    this.release([node]);
    return [];
  }

  private nodeOf(id: string): Node {
    const node = this.nodes.get(id);
    if (!node) throw new Error(`The task list has no id ${id}`);
    return node;
  }

  private queueOf(node: Node): Node[] {
    return node.task?.group === 0 ? this.alone : this.together;
  }

  private enqueue(node: Node): void {
    const queue = this.queueOf(node);
    queue.splice(queue.findLastIndex((other) => other.order < node.order) + 1, 0, node);
  }

  private dequeue(node: Node): void {
    if (node.state !== "open" || node.waiting > 0) return;
    const queue = this.queueOf(node);
    queue.splice(queue.indexOf(node), 1);
  }

  /** Queues the tasks that waited only for these. A barrier that opens counts as landed in its turn. */
  private release(landed: Node[]): void {
    for (const node of landed) {
      for (const next of node.neededBy) {
        if (--next.waiting > 0 || next.state !== "open") continue;
        if (next.task) this.enqueue(next);
        else landed.push(next);
      }
    }
  }

  /** Settles and returns every task that waits for the failed one, directly or not. */
  private block(failed: Node): Task[] {
    const blocked = [failed];
    for (const node of blocked) {
      for (const next of node.neededBy) {
        if (next.state !== "open") continue;
        next.state = "settled";
        blocked.push(next);
      }
    }
    return blocked
      .slice(1)
      .sort((a, b) => a.order - b.order)
      .flatMap(({ task }) => task ?? []);
  }
}

/** The tasks still to do, in the rounds they would take with no limit on slots and no failure. */
export function waves(tasks: readonly Task[]): Task[][] {
  const graph = new TaskGraph(tasks);
  const turns = new FileTurns();
  const rounds: Task[][] = [];
  for (;;) {
    const round: Task[] = [];
    const start = (task: Task): void => {
      round.push(task);
      turns.hold(task);
    };
    for (let task = turns.next(); task; task = turns.next()) start(task);
    for (const task of graph.ready()) {
      graph.take(task.id);
      if (!turns.defer(task)) start(task);
    }
    if (round.length === 0) return rounds;
    rounds.push(round);
    for (const { id } of round) {
      graph.settle(id, true);
      turns.release(id);
    }
  }
}

/** The tasks that can never start if those that are `done` have landed, and those that have `failed` never do. */
export function blockedBy(tasks: readonly Task[], done: readonly string[], failed: readonly string[]): Blocked[] {
  const graph = new TaskGraph(tasks);
  for (const id of done) graph.settle(id, true);
  return failed.flatMap((id) => graph.settle(id, false));
}

/** The tasks with these ids, and the open tasks that they wait for, directly or not, in the list's order. */
export function withNeeds<T extends Task>(tasks: readonly T[], ids: readonly string[]): T[] {
  const nodes = buildNodes(tasks);
  const wanted = new Set(ids.flatMap((id) => nodes.get(id) ?? []));
  for (const { task, needs } of wanted)
    if (!task?.completed) for (const need of needs) if (!need.task?.completed) wanted.add(need);
  const chosen = new Set([...wanted].map(({ task }) => task));
  return tasks.filter((task) => chosen.has(task));
}

/** Tells which tasks of a list wait for others, and which are waited for. Group 0 runs alone, so it counts as both. */
export class Positions {
  private readonly dependencies: ReadonlySet<string>;
  private readonly groups: readonly number[];

  constructor(tasks: readonly Task[]) {
    const open = tasks.filter(({ completed }) => !completed);
    this.dependencies = new Set(open.flatMap(({ dependsOn }) => dependsOn));
    this.groups = [...new Set(open.flatMap(({ group }) => group ?? []))].sort((a, b) => a - b);
  }

  follows({ dependsOn, group }: Task): boolean {
    return dependsOn.length > 0 || group === 0 || (group !== undefined && (this.groups[0] ?? group) < group);
  }

  leads({ id, group }: Task): boolean {
    return this.dependencies.has(id) || group === 0 || (group !== undefined && (this.groups.at(-1) ?? group) > group);
  }
}
