import type { Task } from "../base/task.js";

/** A task, or the gate of a group, which opens when the group below has landed. Gates keep the edges linear. */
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
    if (group !== undefined && !groups.get(group)?.push(node)) groups.set(group, [node]);
  }
  let below: Node[] = [];
  for (const [, members] of [...groups].sort(([a], [b]) => a - b)) {
    const gate = below.length > 0 ? newNode(undefined, -1) : undefined;
    if (gate) for (const need of below) link(gate, need);
    for (const member of members) link(member, gate);
    // The gate is passed on too, or a group that is already completed would let later ones overtake earlier ones.
    below = gate ? [...members, gate] : members;
  }
  return nodes;
}

/** Tasks that each wait for the next, and the last for the first. */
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
    for (const node of this.nodes.values()) if (node.waiting === 0 && node.state === "open") this.offer(node);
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

  take(id: string): void {
    const node = this.nodeOf(id);
    if (node.state !== "open") return;
    this.withdraw(node);
    node.state = "taken";
    this.running.add(node);
  }

  /** Records how a task ended, taken or not, and returns the tasks that now can never start. A repeat does nothing. */
  settle(id: string, ok: boolean): Blocked[] {
    const node = this.nodeOf(id);
    if (node.state === "settled") return [];
    this.withdraw(node);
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

  private offer(node: Node): void {
    const queue = this.queueOf(node);
    queue.splice(queue.findLastIndex((other) => other.order < node.order) + 1, 0, node);
  }

  private withdraw(node: Node): void {
    if (node.state !== "open" || node.waiting > 0) return;
    const queue = this.queueOf(node);
    queue.splice(queue.indexOf(node), 1);
  }

  private release(landed: Node[]): void {
    for (const node of landed) {
      for (const next of node.neededBy) {
        if (--next.waiting > 0 || next.state !== "open") continue;
        if (next.task) this.offer(next);
        else landed.push(next);
      }
    }
  }

  private block(failed: Node): Task[] {
    const lost = [failed];
    for (const node of lost) {
      for (const next of node.neededBy) {
        if (next.state !== "open") continue;
        next.state = "settled";
        lost.push(next);
      }
    }
    return lost
      .slice(1)
      .sort((a, b) => a.order - b.order)
      .flatMap(({ task }) => task ?? []);
  }
}

/** The tasks still to do, in the rounds they would take with no limit on slots and no failure. */
export function waves(tasks: readonly Task[]): Task[][] {
  const graph = new TaskGraph(tasks);
  const rounds: Task[][] = [];
  for (let round = graph.ready(); round.length > 0; round = graph.ready()) {
    rounds.push(round);
    for (const { id } of round) graph.settle(id, true);
  }
  return rounds;
}
