// Kiro's tasks.md: `- [ ] 2. Title`, with sub-tasks `2.1`, `[-]` for one in progress and `[ ]*` for an optional one.
// Like Kiro's "Run all tasks", this runs the required tasks that have no sub-tasks, one after another or in the waves
// that the file lists, and ticks a parent with the last of its required sub-tasks.

import { resolve } from "node:path";
import type { Box } from "../checklist.js";
import type { Passage } from "../passages.js";
import type { Edit, SourceFile, TaskEntry, WarnAt } from "../source.js";
import {
  besides,
  isBegun,
  isNamedTasks,
  isNumbered,
  mayChangeNothing,
  readNumbered,
  tasksFileAt,
  tasksOfSpec,
} from "../specs.js";
import { warnOfItems } from "../tracker.js";
import type { Reader } from "./reader.js";

const REQUIREMENTS = ["requirements.md", "bugfix.md"];
const DOCUMENTS = [...REQUIREMENTS, "design.md", "../../steering/"];

/** The star of an optional task stands after its box, where Kiro's editor may escape it, or after its number. */
const leadingNumber =
  /^(\\?\*\s+)?(?:\*\*)?(?=\d{1,6}[a-z]?\.)(\d{1,6}[a-z]?(?:\.\d{1,6}[a-z]?){0,5})\.?(?:\*\*|(\\?\*))?\s+/;

const hasId = (title: string): boolean => leadingNumber.test(title);

interface Node extends Omit<Box, "passage"> {
  passage: Passage;
  optional: boolean;
  parent: Node | undefined;
  children: Node[];
}

function treeOf(boxes: Box[]): Node[] {
  const byId = new Map<string | undefined, Node>();
  return boxes.map((box) => {
    const [lead = "", starBefore, id, starAfter] =
      leadingNumber.exec(box.title) ?? /^(\\?\*\s+)?/.exec(box.title) ?? [];
    const parent = id?.includes(".") ? byId.get(id.replace(/\.\w+$/, "")) : undefined;
    const title = box.title.slice(lead.length);
    const optional = Boolean(starBefore ?? starAfter ?? parent?.optional);
    const node: Node = { ...box, id, title, allowEmpty: mayChangeNothing(title), optional, parent, children: [] };
    parent?.children.push(node);
    byId.set(id, node);
    return node;
  });
}

/** A parent is work of its own if no sub-task is required, or if it has details and its sub-tasks only test them. */
function isWork({ children, description, optional }: Node): boolean {
  const required = children.filter((child) => optional || !child.optional);
  const isTest = ({ title }: Node): boolean => /^write\b.{0,40}\btests?\b/i.test(title);
  return required.length === 0 || (/^(?![-*+]? *_Requirements)\S/m.test(description) && required.every(isTest));
}

/** Lets the sub-tasks of each parent that only heads them carry its words, and tick it. */
function linkToParents(nodes: Node[], work: Set<Node>): void {
  const finished = new Set<Node>();
  for (const node of nodes.toReversed()) {
    const isDone = work.has(node) ? node.completed : node.children.every((one) => one.optional || finished.has(one));
    if (isDone) finished.add(node);
  }
  const editsFrom = (node: Node | undefined): Edit[] => {
    if (!node || !finished.has(node)) return [];
    return [...(node.completed ? [] : [node.tickEdit(true)]), ...editsFrom(node.parent)];
  };
  const unticksFrom = (node: Node | undefined): Edit[] =>
    node && !work.has(node) ? [...(node.completed ? [node.tickEdit(false)] : []), ...unticksFrom(node.parent)] : [];
  for (const node of nodes) {
    node.parentEdits = () => editsFrom(node.parent);
    node.parentUnticks = () => unticksFrom(node.parent);
    const passage = { heading: `${node.id}. ${node.title}`, text: node.description, parent: node.passage };
    for (const child of node.children) child.passage = passage;
  }
}

/** The wave of each task that the file's dependency graph names: `{"waves": [{"id": 0, "tasks": ["1.1", "2.1"]}]}`. */
function wavesOf({ text }: SourceFile): Map<string | undefined, number> {
  const start = text.search(/"waves"\s*:/);
  const graph = start < 0 ? "" : (text.slice(start).split("```", 1)[0] ?? "");
  const lists = [...graph.matchAll(/"tasks"\s*:\s*\[([^[\]]*)\]/g)];
  return new Map(
    lists.flatMap(([, list = ""], wave) => (list.match(/\d+[a-z]?(?:\.\w+)*/g) ?? []).map((id) => [id, wave + 1])),
  );
}

/** A task that is in no wave, as checkpoints often are, runs alone after all that stands above it. */
function numberGroups(tasks: Node[], source: SourceFile): void {
  const waves = wavesOf(source);
  const room = tasks.length + 1;
  let highest = 0;
  for (const task of tasks) {
    const inWave = (waves.get(task.id) ?? 0) * room;
    const afterParent = (task.parent?.group ?? 0) + 1;
    task.group = inWave ? Math.max(inWave, afterParent) : highest + 1;
    highest = Math.max(highest, task.group);
  }
}

function parse(source: SourceFile, warnAt: WarnAt): TaskEntry[] {
  const nodes = treeOf(readNumbered(source, warnAt, { hasId, asides: true }));
  const work = new Set(nodes.filter(isWork));
  linkToParents(nodes, work);
  const open = [...work].filter(({ completed }) => !completed);
  const required = open.filter(({ optional }) => !optional);
  const underTick = required.filter(({ parent }) => parent?.completed && !work.has(parent));
  const optional = open.filter((node) => node.optional);
  warnOfItems(warnAt, "not ticked, so to be run", required.filter(isBegun), ({ mark }) => `marked [${mark}]`);
  warnOfItems(warnAt, "to be run, although the parent is ticked", underTick);
  warnOfItems(warnAt, "optional, so left out until you remove the *", optional);
  const tasks = [...work].filter((node) => node.completed || !node.optional);
  numberGroups(tasks, source);
  return tasks;
}

export const reader: Reader = {
  recognises(path, source = tasksOfSpec(path, REQUIREMENTS)) {
    if (!source || !isNumbered(source.text, hasId)) return false;
    const { file, text } = source;
    if (resolve(file).includes("/.kiro/specs/") || /^[ \t]*[-*+] _Requirements: /m.test(text)) return true;
    const hasMarks = /^# Implementation Plan|^[ \t]*[-*+] \[(?:[-~]\]|.\]\\?\* )/m.test(text);
    return isNamedTasks(file) && (hasMarks || besides(file, REQUIREMENTS).length > 0);
  },
  open(path) {
    const file = tasksFileAt(path);
    return { files: [file], parse, documents: besides(file, DOCUMENTS) };
  },
};
