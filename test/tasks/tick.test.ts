import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTasks } from "../../src/tasks/read.js";
import { tickTasks } from "../../src/tasks/tick.js";
import { read, tempDir, write } from "../support/sandbox.js";
import { fileOf, task } from "./support.js";

/** Ticks the task `a`, twice, in a file that reads `edited` by then. */
async function tick(name, original, edited = original, id = "a") {
  const file = fileOf(name, original);
  const chosen = JSON.parse(JSON.stringify((await readTasks(file)).filter((task) => task.id === id)));
  write(file, edited);
  await tickTasks(file, chosen);
  return { ...(await tickTasks(file, chosen)), text: read(file) };
}

// «» marks what a tick adds, and ‹› what it takes away.
const unticked = (text) => text.replace(/«[^»]*»|[‹›]/g, "");
const ticked = (text) => text.replace(/‹[^›]*›|[«»]/g, "");

describe("a tick changes nothing else", () => {
  test.each([
    ["t.md", "\uFEFF- [‹ ›«x»] A\r\n  - [ ] A\r\n\r\n1. [ ] B"],
    ["t.md", "# é😀\r\r* [‹ ›«x»] A\r"],
    ["t.yaml", "# top\ntasks:\n  - title: A # why\n«    completed: true\n»\n  # next\n  - title: B\n"],
    ["t.yaml", "\uFEFFtasks:\r\n- title: A\r\n  Completed:   ‹false›«true» # soon\r\n"],
    ["t.yaml", "\uFEFF- title: A\r\n«  completed: true\r\n»- title: B\r\n"],
    ["t.yaml", "- title: A\r«  completed: true\r»- title: B\r"],
    ["t.yaml", "- title: A«\n  completed: true»"],
    ["t.yaml", "-   title: A\n    run: |\n      x«\n    completed: true»"],
    ["t.yaml", "-\n  title: A\n  description: |+\n    x\n\n«  completed: true\n»- title: B\n"],
    ["t.yaml", "- title: B\n- title: A\n  depends_on:\n  - b # first\n«  completed: true\n»- title: C\n"],
    ["t.yaml", "- title: A\n  description:\n«  completed: true\n»- title: B\n"],
    ["t.yaml", "- title: A\n  completed:« true»\n- title: B\n"],
    ["t.yaml", "- title: A\n  completed: «true »# later\n"],
    ["t.yaml", "- { title: A, completed: '‹no›«true»' }\n"],
    ["t.yaml", "tasks: [{ title: A«, completed: true» }, {title: B}]"],
    ["t.yaml", "tasks:\n  - { title: A, run: x«, completed: true», }\n"],
    [
      "t.yaml",
      "x: &d { completed: false }\ntasks:\n- <<: *d\n  title: A\n«  completed: true\n»- { <<: *d, title: B }\n",
    ],
    ["t.yaml", "- { title: B, completed: &no false }\n- { title: A, completed: ‹*no›«true» }\n"],
    ["t.json", '{"tasks":[{"title":"A"«,"completed":true»},{"title":"B"}]}'],
    ["t.json", '\uFEFF[\r\n\t{\r\n\t\t"title": "A"«,\r\n\t\t"completed": true»\r\n\t}\r\n]'],
    ["t.json", '[{ "completed" : ‹false›«true», "title": "\\u0041" }]'],
  ])("%s %j", async (name, text) => {
    expect(await tick(name, unticked(text))).toEqual({ missing: [], text: ticked(text) });
  });

  test.each([
    "- &a\n  title: A\n«  completed: true\n»- <<: *a\n  title: B\n«  completed: false\n»",
    "- { title: A, completed: &no ‹false›«true» }\n- { title: B, completed: ‹*no›«false» }\n",
  ])("but keeps it from spreading through an anchor: %j", async (text) => {
    expect(await tick("t.yaml", unticked(text))).toEqual({ missing: [], text: ticked(text) });
  });

  test("not the mode, a link or the folder's other files", async () => {
    const target = fileOf("real.md", "- [ ] A\n");
    fs.chmodSync(target, 0o666);
    const folder = tempDir();
    fs.symlinkSync(target, join(folder, "a.md"));
    const other = write(join(folder, "b.md"), "- [ ] A\n");
    const { ino } = fs.statSync(other);
    await tickTasks(folder, (await readTasks(folder)).slice(0, 1));
    expect([read(target), fs.statSync(target).mode & 0o777]).toEqual(["- [x] A\n", 0o666]);
    expect(fs.readlinkSync(join(folder, "a.md"))).toBe(target);
    expect([read(other), fs.statSync(other).ino]).toEqual(["- [ ] A\n", ino]);
    expect(fs.readdirSync(dirname(target))).toEqual(["real.md"]);
  });
});

describe("a file edited during the run", () => {
  test.each([
    ["a new description", "t.md", "- [ ] A\n", "- [ ] New\n- [‹ ›«x»] A\n  more\n"],
    ["a new namesake above", "t.md", "- [ ] A\n  one\n", "- [ ] A\n  two\n- [‹ ›«x»] A\n  one\n"],
    ["swapped sections", "t.md", "# 1\n- [ ] A\n# 2\n- [ ] A\n", "# 2\n- [ ] A\n# 1\n- [‹ ›«x»] A\n"],
    [
      "a new title for an id",
      "t.yaml",
      "- { id: a, title: B }",
      "- { title: B }\n- { id: a, title: C«, completed: true» }",
    ],
    ["its id given to another", "t.yaml", "- { title: A }", "- { id: a, title: C }\n- { title: A«, completed: true» }"],
  ])("gets its tick after %s", async (_, name, original, edited) => {
    expect(await tick(name, original, unticked(edited))).toEqual({ missing: [], text: ticked(edited) });
  });

  test.each([
    ["was replaced by one with the same slug", "t.md", "- [ ] A\n", "- [ ] a!\n"],
    ["left only its namesake", "t.md", "- [ ] A\n  one\n- [ ] A\n  two\n", "- [ ] A\n  two\n"],
    ["left only its copy", "t.md", "- [ ] A\n- [ ] A\n", "- [ ] A\n"],
    ["gained a copy", "t.md", "- [ ] A\n", "- [ ] A\n- [ ] A\n"],
    ["left a namesake with no id", "t.yaml", "- { id: a, title: A }\n- title: A\n", "- title: A\n"],
  ])("is left alone when the task %s", async (_, name, original, edited) => {
    expect(await tick(name, original, edited)).toEqual({ missing: ["a"], text: edited });
  });

  test("says why when it is broken or gone", async () => {
    const broken = await tick("t.yaml", "- title: A\n", "- title: [A\n");
    expect(broken).toEqual({ missing: ["a"], text: "- title: [A\n", problem: expect.stringMatching(/t.yaml:\d/) });
    expect((await tickTasks(join(tempDir(), "t.md"), [task("a")])).problem).toMatch(/does not exist/);
  });
});

test("ticks made at once all stay", async () => {
  const file = fileOf("t.yaml", "- title: A\n- title: B\n- title: C\n");
  await Promise.all((await readTasks(file)).map((task) => tickTasks(file, [task])));
  expect((await readTasks(file)).map((task) => task.completed)).toEqual([true, true, true]);
});

const styles = {
  "list.md": (items) =>
    items
      .map((t) => `* [${t.done ? "x" : " "}] ${t.title}\n  ${t.description}\n\n\`\`\`\n- [ ] ${t.title}\n\`\`\`\n`)
      .join(""),
  "block.yaml": (items) =>
    items
      .map((t) => {
        const flag = t.done || t.spelled ? `  completed: ${t.done}\n` : "";
        return `# note\n- title: ${JSON.stringify(t.title)}\n  description: |\n    ${t.description}\n${flag}\n`;
      })
      .join(""),
  "flow.yaml": (items) =>
    `tasks:\n${records(items)
      .map((record) => ` - ${JSON.stringify(record)} # note\n`)
      .join("")}`,
  "tabs.json": (items) => JSON.stringify({ tasks: records(items) }, null, "\t"),
  "dense.json": (items) => JSON.stringify(records(items)),
};

function records(items) {
  return items.map(({ title, description, done, spelled }) => ({
    title,
    description,
    completed: done || spelled ? done : undefined,
  }));
}

test.each(Object.keys(styles))("after any reordering, insertion and deletion, %s gets just its ticks", async (name) => {
  const file = join(tempDir(), name);
  const item = fc.record({
    title: fc.constantFrom("Same", "same!", "Añadir 😀", "completed: false", "[ ] box"),
    done: fc.boolean(),
    spelled: fc.boolean(),
    fate: fc.constantFrom("landed", "landed", "pending", "inserted", "deleted"),
    position: fc.nat(20),
  });
  const saved = fc.record({ bom: fc.constantFrom("", "\uFEFF"), newline: fc.constantFrom("\n", "\r\n") });
  const property = fc.asyncProperty(fc.array(item, { maxLength: 8 }), saved, async (drawn, { bom, newline }) => {
    const render = (items) => bom + styles[name](items).replaceAll("\n", newline);
    const anchor = { title: "First", done: false, fate: "pending", position: 0 };
    const items = [anchor, ...drawn].map((item, n) => ({ ...item, description: `detail ${n}` }));
    const original = items.filter(({ fate }) => fate !== "inserted");
    // A deleted task and an inserted one of the same title are, to any reader, one task that was edited.
    const isEdit = (t) => t.fate === "inserted" && items.some((o) => o.fate === "deleted" && o.title === t.title);
    const edited = items.filter((t) => t.fate !== "deleted" && !isEdit(t)).sort((a, b) => a.position - b.position);
    const tasks = await readTasks(write(file, render(original)));
    write(file, render(edited));
    const { missing } = await tickTasks(
      file,
      tasks.filter((_, n) => original[n].fate !== "pending"),
    );
    expect(missing).toEqual(tasks.filter((_, n) => original[n].fate === "deleted").map(({ id }) => id));
    expect(read(file)).toBe(render(edited.map((t) => ({ ...t, done: t.done || t.fate === "landed" }))));
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
