// beads' `issues.jsonl`: one issue a line, exported from its database. The rules follow `bd ready`.

import { basename, resolve } from "node:path";
import { addTo } from "../../base/maps.js";
import { shellWord } from "../../base/text.js";
import { flagOf, labelledText, textOf, wordOf } from "../fields.js";
import { type JsonObject, jsonEdit, objectsOf, parseJsonValue, peekJson } from "../json-document.js";
import { isDone } from "../marks.js";
import { applyEdits, type Edit, errorAt, limitError, MAX_TASKS, type SourceFile, type WarnAt } from "../source.js";
import { arrangeTracker, type TrackerItem } from "../tracker.js";
import type { Reader } from "./reader.js";

interface Issue extends TrackerItem {
  deleted: boolean;
  /** The issues whose children it waits for. */
  waitsFor: string[];
}

const CONTAINERS = new Set(["epic", "milestone", "molecule"]);
const NOT_WORK = new Set(["gate", "message", "event", "agent", "role", "rig", "merge-request"]);
const TEXTS = { description: "", design: "Design", acceptancecriteria: "Acceptance criteria", notes: "Notes" };

function heldBecause(source: SourceFile, { fields }: JsonObject, status: string, type: string): string | undefined {
  if (status !== "open") return status;
  if (NOT_WORK.has(type)) return `its type is ${type}`;
  const mark = ["pinned", "istemplate", "ephemeral"].map((name) => fields.get(name)).find((at) => flagOf(source, at));
  const until = textOf(source, fields.get("deferuntil")) ?? "";
  return mark?.key ?? (Date.parse(until) > Date.now() ? `deferred until ${until}` : undefined);
}

/** beads refuses a closed issue without `closed_at`, and skips one whose `updated_at` is older than its own copy. */
function closingEdit({ text }: SourceFile, object: JsonObject, closed: boolean): Edit {
  const now = new Date().toISOString();
  const values = { status: closed ? "closed" : "open", updated_at: now, closed_at: closed ? now : null };
  const edits = Object.entries(values).map(([key, value]) => jsonEdit(text, object, key, value));
  const { offset: start, end } = object;
  const within = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return { start, end, text: applyEdits(text.slice(start, end), within) };
}

function issueOf(source: SourceFile, object: JsonObject): Issue {
  const { fields, offset } = object;
  const id = textOf(source, fields.get("id"))?.trim();
  if (!id) throw errorAt(source, offset, 'this issue has no "id".');
  const links = objectsOf(source, fields.get("dependencies"));
  const linked = (kind: string): string[] =>
    links
      .filter((link) => (wordOf(source, link.fields.get("type")) ?? "blocks") === kind)
      .flatMap((link) => textOf(source, link.fields.get("dependsonid"))?.trim() || []);
  const status = wordOf(source, fields.get("status")) ?? "open";
  const type = wordOf(source, fields.get("issuetype")) ?? "task";
  const [mustFail] = linked("conditional-blocks");
  const priority = textOf(source, fields.get("priority"), "a number from 0 to 4", /^\s*p?\d\s*$/i) ?? "2";
  return {
    id,
    title: textOf(source, fields.get("title"))?.trim() ?? "",
    description: labelledText(fields, TEXTS),
    dependsOn: linked("blocks"),
    waitsFor: linked("waits-for"),
    parent: linked("parent-child")[0],
    priority: Number(priority.replace(/p/i, "")),
    container: CONTAINERS.has(type),
    held: heldBecause(source, object, status, type) ?? (mustFail && `only if ${mustFail} fails`),
    deleted: status === "tombstone",
    allowEmpty: false,
    completed: isDone(source, fields),
    source,
    offset,
    section: "",
    tickEdit: (completed) => closingEdit(source, object, completed),
  };
}

function parse(source: SourceFile): Issue[] {
  const issues: Issue[] = [];
  for (const { 0: line, index } of source.text.matchAll(/\S[^\r\n]*/g)) {
    const value = parseJsonValue(source, index, index + line.length);
    if (value.kind !== "map") throw errorAt(source, index, "each line must be one issue, as a JSON object.");
    // An export can also hold memories and a header.
    if ((wordOf(source, value.fields.get("type")) ?? "issue") !== "issue" && !value.fields.has("title")) continue;
    if (issues.push(issueOf(source, value)) > MAX_TASKS) throw limitError(source.file);
  }
  return issues;
}

function arrange(all: Issue[], warnAt: WarnAt): Issue[] {
  const deleted = new Set(all.filter((issue) => issue.deleted).map(({ id }) => id));
  const issues = all.filter((issue) => !issue.deleted);
  const known = new Set(issues.map(({ id }) => id));
  const children = new Map<string | undefined, string[]>();
  for (const { id, parent } of issues) addTo(children, parent, id);
  const linked = issues.map((issue) => {
    const awaited = issue.waitsFor.flatMap((id) => children.get(id) ?? id);
    const dependsOn = [...issue.dependsOn, ...awaited].filter((id) => !deleted.has(id));
    const missing = dependsOn.find((id) => !known.has(id));
    const isParent = children.has(issue.id);
    // An epic that is under way holds up nothing: that is how it looks while its children are worked on.
    const own = isParent && issue.container && issue.held === "in-progress" ? undefined : issue.held;
    const held =
      own ??
      (missing && `waits for ${missing}, which is not in the file`) ??
      (issue.container && !isParent ? "it has no children yet" : undefined);
    return { ...issue, dependsOn, held, allowEmpty: isParent };
  });
  const tasks = arrangeTracker(linked, warnAt);
  const first = tasks.find(({ completed }) => !completed);
  if (first) {
    const why = "beads' database does not see ticks in this file, and its next export undoes them.";
    warnAt(first.source, 0, `${why} After the run: bd import -i ${shellWord(resolve(first.source.file))}`);
  }
  return tasks;
}

export const reader: Reader = {
  recognises(path, source) {
    if (basename(path).toLowerCase() === "issues.jsonl") return true;
    const [line = ""] = /\S[^\r\n]*/.exec(source?.text ?? "") ?? [];
    const first = peekJson(line);
    return first instanceof Object && ("_type" in first || ("id" in first && "title" in first));
  },
  open: () => ({ parse, arrange: (entries, warnAt) => arrange(entries as Issue[], warnAt) }),
};
