import { join } from "node:path";
import { expect, test } from "vitest";
import { sameButForTraces, withOriginalMarks } from "../../src/tasks/mark-changes.js";
import { openPlan } from "../../src/tasks/readers/choose.js";
import { quietParser } from "../../src/tasks/tick.js";
import { tempDir, write } from "../support/sandbox.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const stories = (passes, notes) =>
  json({ userStories: ["A", "B"].map((id) => ({ id, title: id, passes, notes: id === "A" ? notes : "" })) });
const master = (status, details) =>
  json({ master: { tasks: [{ id: 1, title: "A", details, status, subtasks: [{ id: 1, title: "B", status }] }] } });
const issue = (id, fields) => `${JSON.stringify({ id, title: id, status: "open", ...fields })}\n`;
const closed = { status: "closed", closed_at: "2025-01-02T03:04:05Z" };
const backlog = (status, box, notes) =>
  `---\nid: task-1\ntitle: A\nstatus: ${status}\n---\n- [${box}] #1 It works\n${notes}`;

// Each row: the file, its text, what an agent made of it, and what may land.
test.each([
  ["PRD.md", "- [ ] a\n- [x] b\n- [ ] c\n", "- [x] a\n- [ ] b\n- [X] c!\n", "- [ ] a\n- [x] b\n- [ ] c!\n"],
  ["PRD.md", "- [ ] a\n- [x] b\n", "- [x] a\n- [x] b!\n", "- [ ] a\n- [x] b!\n"],
  [
    "PRD.md",
    "- [ ] a\r\n- [ ] a\r\n",
    "- [x] a\r\n- [-] a\r\n- [x] extra\r\n",
    "- [ ] a\r\n- [ ] a\r\n- [x] extra\r\n",
  ],
  [
    ".kiro/specs/x/tasks.md",
    "- [ ] 1. A\n  - [ ] 1.1 B\n- [ ] 2. C\n  - [ ] 2.1 D\n",
    "- [x] 1. A\n  - [x] 1.1 B\n    - Note\n- [x] 2. C\n  - [x] 2.1 D\n",
    "- [ ] 1. A\n  - [ ] 1.1 B\n    - Note\n- [ ] 2. C\n  - [ ] 2.1 D\n",
  ],
  [
    ".kiro/specs/x/tasks.md",
    "- [ ] 1. A\n  - [ ] 1.1 B\n  - [ ]* 1.2 Optional\n",
    "- [x] 1. A\n  - [x] 1.1 B\n  - [x]* 1.2 Optional\n",
    "- [ ] 1. A\n  - [ ] 1.1 B\n  - [ ]* 1.2 Optional\n",
  ],
  // A formatter's work is no mark.
  ["PRD.md", "# Plan  \n- [ ] a \n\n\n", "# Plan\n- [ ] a\n", "# Plan\n- [ ] a\n"],
  ["t.json", '[{"title":"a"}]', json([{ title: "a" }]), json([{ title: "a" }])],
  ["t.yaml", "- title: a\n", "- title: a\n  status: done\n- title: b\n", "- title: a\n- title: b\n"],
  [
    "t.yaml",
    "- title: a\n  run: |\n    done: no\n",
    "- title: a\n  run: |\n    done: yes\n",
    "- title: a\n  run: |\n    done: yes\n",
  ],
  ["prd.json", stories(false, ""), stories(true, "Learnt"), stories(false, "Learnt")],
  [".taskmaster/tasks/tasks.json", master("pending", ""), master("done", "More"), master("pending", "More")],
  [
    "issues.jsonl",
    issue("a") + issue("b"),
    issue("a", closed) + issue("b", { status: "in_progress" }) + issue("c"),
    issue("a") + issue("b") + issue("c"),
  ],
  [
    "backlog/tasks/task-1 - A.md",
    backlog("To Do", " ", ""),
    backlog("Done", "x", "Note\n"),
    backlog("To Do", " ", "Note\n"),
  ],
])("an agent's marks in %s go, and its edits stay: %j", async (name, original, edited, landing) => {
  const plan = await openPlan(write(join(tempDir(), name), edited), undefined);
  const [source] = plan.sources;
  expect(withOriginalMarks(quietParser(plan), { ...source, text: original }, source)).toBe(landing);
});

test.each([
  ["t.yaml", "- title: a", "- title: a\r\n  completed: false\r\n", true],
  ["t.json", json([{ title: "a" }]), json([{ title: "a", completed: false }]), true],
  ["t.json", json([{ title: "a" }]), '[{"title":"a"}]', false],
  ["PRD.md", "Text\nbreak\n", "Text  \nbreak\n", false],
  ["PRD.md", "- [ ] a\n", "- [ ] a\n  done: false\n", false],
])("what an untick leaves in %s is told from the user's edit: %j, %j", (name, committed, now, isTrace) => {
  expect(sameButForTraces(committed, now, name)).toBe(isTrace);
});
