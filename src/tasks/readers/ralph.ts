// Ralph's `prd.json`: user stories, which its loop does one after another, lowest `priority` first.

import { flagOf, labelledText, textOf, textsOf } from "../fields.js";
import { TaskGraph } from "../graph.js";
import { idsOf } from "../identity.js";
import { type JsonField, type JsonObject, jsonEdit, objectsOf, parseJsonValue, peekJson } from "../json-document.js";
import { isDone, tickOf } from "../marks.js";
import type { Passage } from "../passages.js";
import { errorAt, quoted, type SourceFile, type TaskEntry, type WarnAt } from "../source.js";
import type { Reader } from "./reader.js";

interface Story extends TaskEntry {
  priority: number;
}

const LISTS = ["userStories", "user_stories", "stories"];
const TEXTS = { description: "", acceptancecriteria: "Acceptance criteria", steps: "Steps", notes: "Notes" };
const KNOWN = new Set([
  "id",
  "title",
  "priority",
  "passes",
  "dependson",
  "dependencies",
  "completed",
  "done",
  "status",
]);
const LEVELS = ["critical", "high", "medium", "low"];

function priorityOf(source: SourceFile, field: JsonField | undefined): number {
  const form = /^\s*(p?-?\d+(\.\d+)?|critical|high|medium|low)\s*$/i;
  const text = textOf(source, field, "a number", form)?.trim().toLowerCase();
  if (text === undefined) return Number.MAX_VALUE;
  return LEVELS.includes(text) ? LEVELS.indexOf(text) : Number(text.replace("p", ""));
}

function storyOf(source: SourceFile, object: JsonObject, passage: Passage): Story {
  const { fields, offset } = object;
  // Ralph's agent reads the whole story, so keys that people have added reach this one too.
  const added = [...fields].filter(([name]) => !KNOWN.has(name) && !(name in TEXTS));
  const labels = { ...TEXTS, ...Object.fromEntries(added.map(([name, { key }]) => [name, key])) };
  return {
    id: textOf(source, fields.get("id"))?.trim() || undefined,
    title: textOf(source, fields.get("title") ?? fields.get("description"))?.trim() ?? "",
    description: labelledText(fields, labels),
    passage,
    dependsOn: textsOf(source, fields.get("dependson") ?? fields.get("dependencies"), "a list of ids"),
    priority: priorityOf(source, fields.get("priority")),
    allowEmpty: false,
    completed: flagOf(source, fields.get("passes")) || isDone(source, fields),
    source,
    offset,
    section: "",
    tickEdit: (completed) => jsonEdit(source.text, object, ...tickOf(source, fields, completed, "passes")),
  };
}

function parse(source: SourceFile, warnAt: WarnAt): Story[] {
  const top = parseJsonValue(source);
  const fields = top.kind === "map" ? top.fields : new Map([["stories", { key: "stories", offset: 0, value: top }]]);
  const list = fields.get("userstories") ?? fields.get("stories");
  if (!list) throw errorAt(source, top.offset, 'there is no "userStories" list.');
  const project = { heading: labelledText(fields, { project: "" }), text: labelledText(fields, { description: "" }) };
  const stories = objectsOf(source, list).map((object) => storyOf(source, object, project));
  const branch = fields.get("branchname");
  const name = textOf(source, branch);
  if (branch && name && stories.some(({ completed }) => !completed)) {
    const fix = "To land them there, make the branch and name it with --base.";
    warnAt(
      source,
      branch.offset,
      `the stories land on the run's base, whatever "branchName" says (${quoted(name)}). ${fix}`,
    );
  }
  return stories;
}

/** Chains the open stories, by priority as far as their own dependencies allow. */
function arrange(stories: Story[]): Story[] {
  const sorted = stories.toSorted((a, b) => a.priority - b.priority);
  const byId = new Map(idsOf(stories).map((id, index) => [stories[index], id]));
  const tasks = sorted.map((story) => ({ ...story, id: byId.get(story) ?? "" }));
  const before = new Map<string, string>();
  const graph = new TaskGraph(tasks);
  let last: string | undefined;
  for (let [next] = graph.ready(1); next; [next] = graph.ready(1)) {
    if (last !== undefined) before.set(next.id, last);
    last = next.id;
    graph.settle(last, true);
  }
  return sorted.map((story) => {
    const previous = before.get(byId.get(story) ?? "") ?? [];
    return { ...story, dependsOn: story.completed ? [] : [...new Set(story.dependsOn.concat(previous))] };
  });
}

export const reader: Reader = {
  recognises(_, source) {
    const top = source && /"(passes|userStories)"/.test(source.text) ? peekJson(source.text) : undefined;
    // A list whose items have titles is coppice's own, and so is a file with `tasks`.
    if (Array.isArray(top))
      return top.every((item) => item instanceof Object && "passes" in item && !("title" in item));
    return top instanceof Object && !("tasks" in top) && LISTS.some((key) => key in top);
  },
  open: () => ({ parse, arrange: (entries) => arrange(entries as Story[]) }),
};
