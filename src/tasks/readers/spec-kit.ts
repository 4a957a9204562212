// spec-kit's tasks.md, whose lines are `- [ ] T012 [P] [US1] What to do (depends on T010)`. Its `implement` command
// takes them in order, and finishes a phase before the next. Neighbours marked [P] may run together, unless they
// change the same file. Each such step becomes a group, so no task needs an edge to each of the tasks before it.

import { addTo } from "../../base/maps.js";
import type { Box } from "../checklist.js";
import { quoted, type SourceFile, type TaskEntry, type WarnAt } from "../source.js";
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

const DOCUMENTS = [
  "spec.md",
  "plan.md",
  "data-model.md",
  "research.md",
  "quickstart.md",
  "contracts/",
  "../../.specify/memory/constitution.md",
];

const ID = String.raw`T\d{3,6}(?:[a-zA-Z]\d?|[.-]\d{1,2}|-[a-z])?\b`;
const ID_LIST = String.raw`${ID}(?:(?:[\s,+&/–—.-]|and|through|to){1,8}${ID})*`;
const leadingId = new RegExp(String.raw`^(?:\*\*|\[|\`)?(${ID})[:.]?(?:\*\*|\]|\`)?[:.]?\s*(?:[-–—]\s+)?`);
const ownDependencies = new RegExp(
  String.raw`\b(?:depends?(?: (?:up)?on)?|dependenc(?:y|ies)|deps|requires|blocked by|(?<=\()after)[:*\s]{1,6}(${ID_LIST})`,
  "gi",
);
const statedOrder = new RegExp(
  String.raw`\b(${ID})(?: \([^()\n]{0,80}\))? ?(?:(depends on|requires|after)|blocks|before|→|->) ?(?=(${ID_LIST}))`,
  "g",
);
const tags = /^(?:\[[^\]]{1,30}\]\s*){1,8}/;

const hasId = (title: string): boolean => leadingId.test(title);
const idsIn = (text: string): string[] => text.match(new RegExp(ID, "g")) ?? [];

interface Step extends Box {
  parallel: boolean;
}

function stepOf(box: Box): Step {
  const [lead = "", id] = leadingId.exec(box.title) ?? [];
  const rest = box.title.slice(lead.length);
  const parallel = /\[P\]/i.test(tags.exec(rest)?.[0] ?? "");
  // A line that wraps right after its tags has nothing else for a title.
  const title = (parallel ? rest.replace(/\[P\]\s*/i, "") : rest) || (box.description.split("\n", 1)[0] ?? "");
  const stated = [...`${title}\n${box.description}`.matchAll(ownDependencies)].flatMap(([, list = ""]) => idsIn(list));
  const dependsOn = [...new Set(stated)].filter((other) => other !== id);
  return { ...box, id, title, parallel, dependsOn, allowEmpty: mayChangeNothing(title) };
}

/** What the file's prose says of the order, as in "T008 blocks T009": for each task, those that it waits for. */
function orderInProse(text: string): Map<string, string[]> {
  const waits = new Map<string, string[]>();
  for (const [, subject = "", subjectWaits, list = ""] of text.matchAll(statedOrder)) {
    for (const other of idsIn(list)) {
      const [later, earlier] = subjectWaits ? [subject, other] : [other, subject];
      addTo(waits, later, earlier);
    }
  }
  return waits;
}

/** The paths that a task names, apart from the plan's documents, which it only reads. */
function pathsIn({ title, description }: Step): string[] {
  return `${title} ${description.split(/^[ \t]*[-*+] /m, 1)[0]}`
    .split(/[\s`"',;]+/)
    .filter((word) => word.length < 300 && word.includes("/"))
    .map((word) => word.replace(/^\(|[).:]+$/g, ""))
    .filter((word) => /\.[a-z]\w{0,7}$/.test(word) && !/^(?:\W*specs|\W*contracts|https?:)\//.test(word));
}

function numberSteps(steps: Step[], source: SourceFile): void {
  const inProse = orderInProse(source.text);
  /** The ids and paths of the tasks in the present group. */
  const taken = new Set<string>();
  let group = 0;
  let previous: Step | undefined;
  for (const step of steps) {
    const paths = pathsIn(step);
    const needs = [...paths, ...step.dependsOn, ...(inProse.get(step.id ?? "") ?? [])];
    const isNeighbour = step.parallel && previous?.parallel && previous.passage === step.passage;
    if (!isNeighbour || needs.some((need) => taken.has(need))) {
      group++;
      taken.clear();
    }
    for (const name of [...paths, step.id ?? ""]) taken.add(name);
    step.group = group;
    previous = step;
  }
}

/** Moves a task that depends on a later one into that one's group. A cycle is left for the checks to refuse. */
function postpone(entries: TaskEntry[]): void {
  const waiting = new Map(entries.map((entry) => [entry, entry.dependsOn.length]));
  const dependants = new Map<string | undefined, TaskEntry[]>();
  for (const entry of entries) for (const id of entry.dependsOn) addTo(dependants, id, entry);
  const placed = entries.filter(({ dependsOn }) => dependsOn.length === 0);
  for (const { id, group = 0 } of placed) {
    for (const entry of dependants.get(id) ?? []) {
      entry.group = Math.max(entry.group ?? 0, group);
      const left = (waiting.get(entry) ?? 0) - 1;
      waiting.set(entry, left);
      if (left === 0) placed.push(entry);
    }
  }
}

function parse(source: SourceFile, warnAt: WarnAt): TaskEntry[] {
  const steps = readNumbered(source, warnAt, { hasId, asides: false }).map(stepOf);
  warnOfItems(warnAt, "not ticked, so to be run", steps.filter(isBegun), ({ mark }) => `marked [${mark}]`);
  numberSteps(steps, source);
  const ids = new Set(steps.map(({ id }) => id));
  for (const step of steps) {
    if (step.completed) step.dependsOn = [];
    const unknown = step.dependsOn.find((id) => !ids.has(id));
    if (unknown) warnAt(source, step.offset, `there is no task ${quoted(unknown)}, so this one does not wait for it.`);
    step.dependsOn = step.dependsOn.filter((id) => ids.has(id));
  }
  postpone(steps);
  return steps;
}

export const reader: Reader = {
  recognises(path, source = tasksOfSpec(path, ["spec.md", "plan.md"])) {
    if (!source || !isNumbered(source.text, hasId)) return false;
    return isNamedTasks(source.file) || /\[P\]|^#+ .{0,10}Phase /m.test(source.text);
  },
  open(path) {
    const file = tasksFileAt(path);
    return { files: [file], parse, documents: besides(file, DOCUMENTS) };
  },
};
