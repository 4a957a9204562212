import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { waves } from "../../src/tasks/graph.js";
import { readTaskList } from "../../src/tasks/read.js";
import { tickTasks } from "../../src/tasks/tick.js";
import { tempDir, write } from "../support/sandbox.js";
import { fileOf } from "./support.js";

const lines = (...all) => `${all.join("\n")}\n`;

async function read(path, format) {
  const warnings = [];
  const list = await readTaskList(path, format, { onEvent: ({ message }) => warnings.push(message) });
  const order = waves(list.tasks)
    .map((wave) => wave.map(({ id }) => id).join(" "))
    .join(" > ");
  const task = (id) => list.tasks.find((one) => one.id === id);
  const tick = async (...ids) => expect(await tickTasks(path, ids.map(task), list.format)).toEqual({ missing: [] });
  return { ...list, order, task, tick, warnings: warnings.join("\n") };
}

test("a box with an emoji or another sign never vanishes", async () => {
  const text = lines(
    "- [ ] T001 A",
    "- [🔄] T002 B",
    "- [*] T003 C",
    "- [☑️] T004 D",
    "- [o] T005 E",
    "- [1] A reference",
  );
  const [spec, plain] = [await read(fileOf("tasks.md", text)), await read(fileOf("tasks.md", text), "markdown")];
  expect([spec.order, plain.warnings.match(/marked \S+/g)]).toEqual([
    "T001 > T002 > T003 > T005",
    ["marked [🔄],", "marked [*],", "marked [o],"],
  ]);
  await spec.tick("T002");
  expect(readFileSync(spec.files[0], "utf8")).toBe(text.replace("🔄", "x"));
});

describe("a plain checklist", () => {
  test("names each open box that it does not run, and keeps a wrapped line", async () => {
    const text = lines(
      "- [ ] Add the",
      "orders API",
      "- [-] Begun",
      "### [ ] In a heading",
      "| [ ] | In a table |",
      "## 2. Acceptance Criteria",
      "- [ ] It is fast",
      "- [ ] It is right",
      "## Add acceptance criteria to the form",
      "**Done when:**",
      "- [ ] It shows",
      "",
      "- [ ] Add the field",
    );
    const { format, order, warnings, task } = await read(fileOf("PRD.md", text));
    expect([format, order, task("add-the").description]).toEqual(["markdown", "add-the add-the-field", "orders API"]);
    expect(warnings.match(/(?<=md:)\d+/g)).toEqual(["3", "4", "5", "7", "11"]);
  });

  test.each([
    ["tasks.md", "- [ ] 1. One\n- [ ] 2. Two\n"],
    ["PRD.md", "- [ ] T800 arm\n- [ ] T1000 leg\n"],
    ["prd-1.md", "---\nid: PRD-1\ntitle: Shop\nstatus: draft\n---\n- [ ] One\n- [ ] Two\n"],
  ])("is not taken for another tool's: %s", async (name, text) => {
    const { format, order } = await read(fileOf(name, text));
    expect([format, order.includes(">")]).toEqual(["markdown", false]);
  });
});

describe("spec-kit", () => {
  const text = lines(
    "## Phase 1: Setup",
    "- [X] T001 Make the project",
    "- [ ] T002 [P] Add lint",
    "- [ ] **T003** [P] Add types",
    "## Phase 2: Orders",
    "- [ ] T004 [P] [US1] Add a model in src/order.ts",
    "- [~] T005 [P] [US1] Add a view in src/view.ts",
    "- [ ] T006 [P] [US1] Add totals in `src/order.ts`",
    "- [ ] T007 [P] Add a service",
    "      (depends on T006, T099)",
    "- [ ] T008 [P] Add a route",
    "- [ ] Tidy up",
    "- [ ] T009 Write the guide (depends on T010)",
    "- [ ] T010 Run the quickstart",
    "## Dependencies",
    "- T007 blocks T008",
    "## Validation Checklist",
    "- [ ] Each contract has a test",
  );

  test.each(["\n", "\r\n"])("keeps its order and ids, and ticks only the box", async (newline) => {
    const file = fileOf("tasks.md", text.replaceAll("\n", newline));
    const { format, order, warnings, task, tick } = await read(file);
    expect([format, order]).toEqual(["spec-kit", "T002 T003 > T004 T005 > T006 > T007 > T008 > tidy-up > T010 > T009"]);
    expect(warnings).toMatch(/"Validation Checklist" have no ids.*\n.*T005.*\[~\].*\n.*no task "T099"/);
    expect(task("T004")).toMatchObject({ title: "[US1] Add a model in src/order.ts", allowEmpty: false });
    expect(task("T010").allowEmpty).toBe(true);
    await tick("T005", "tidy-up");
    const ticked = text.replace("[~]", "[x]").replace("[ ] Tidy", "[x] Tidy");
    expect(readFileSync(file, "utf8")).toBe(ticked.replaceAll("\n", newline));
  });

  test("can be read as a plain list, and a cycle is refused", async () => {
    expect((await read(fileOf("tasks.md", text), "markdown")).order).toMatch(/^t002-p-add-lint [^>]*$/);
    const cycle = lines("- [ ] T001 A (depends on T002)", "- [ ] T002 B (depends on T001)");
    await expect(read(fileOf("tasks.md", cycle))).rejects.toThrow(/cycle/);
  });
});

describe("Kiro", () => {
  const text = lines(
    "- [-] 1. Set up",
    "  - Make the folders",
    "  - [ ] 1.1 Write unit tests",
    "- [ ] 2. Build the engine",
    "  - [ ] 2.1 Parse",
    "    - _Requirements: 1.1_",
    "  - [ ]* 2.2 Fuzz",
    "- [ ] 2.3 Score",
    "- [ ] 3. Checkpoint",
    "- [ ] 4. Show the score",
  );

  test("runs required work in order, and ticks a parent with its last sub-task", async () => {
    const file = fileOf("tasks.md", text);
    const { format, order, warnings, task, tick } = await read(file);
    expect([format, order]).toEqual(["kiro", "1 > 1.1 > 2.1 > 2.3 > 3 > 4"]);
    expect(warnings).toMatch(/"Set up" \(marked \[-\]\).*\n.*optional.*2.2 "Fuzz"/);
    expect([task("1").description, task("3").allowEmpty]).toEqual(["- Make the folders", true]);
    await tick("1.1", "2.1");
    const some = text.replace("[ ] 1.1", "[x] 1.1").replace("[ ] 2.1", "[x] 2.1");
    expect(readFileSync(file, "utf8")).toBe(some);
    await tick("2.3");
    expect(readFileSync(file, "utf8")).toBe(some.replace("[ ] 2. ", "[x] 2. ").replace("[ ] 2.3", "[x] 2.3"));
  });

  test("follows the file's waves, from the spec's folder too", async () => {
    const folder = tempDir();
    const graph =
      '```json\n{"waves": [{"id": 0, "tasks": ["1.1", "2.1"]}, {"id": 1, "tasks": ["2.2", "2.3", "4"]}]}\n```\n';
    write(join(folder, "tasks.md"), text + graph);
    write(join(folder, "requirements.md"), "- [ ] Not a task\n");
    const { order, documents } = await read(folder);
    expect([order, documents]).toEqual(["1 > 1.1 2.1 > 2.3 4 > 3", [join(folder, "requirements.md")]]);
  });
});

describe("Backlog.md", () => {
  const task = (id, status, ...rest) =>
    lines(
      "---",
      `id: ${id}`,
      `title: Fix #${id}`,
      `status: ${status}`,
      "assignee: @me",
      ...rest,
      "---",
      "- [ ] #1 Works",
    );

  function project() {
    const root = tempDir();
    const add = (folder, id, ...rest) => write(join(root, "backlog", folder, `${id} - Fix.md`), task(id, ...rest));
    write(join(root, "backlog/config.yml"), 'project_name: "Shop"\nstatuses: ["New", "Blocked", "Shipped"]\n');
    add("completed", "task-1", "New");
    add("tasks", "task-2", "'New' # soon", "dependencies: [TASK-001]", "priority: low");
    add("tasks", "task-3", "New", "priority: high");
    add("tasks", "task-3.1", "New", "parent_task_id: task-3", "priority: medium");
    const dependent = add("tasks", "task-4", "New", "dependencies:", "  - task-2", "  - task-5");
    add("tasks", "task-5", "shipped");
    add("tasks", "task-6", "Blocked");
    add("tasks", "task-7", "New", "dependencies: [task-99]");
    add("drafts", "task-8", "New");
    return { root, dependent, second: join(root, "backlog/tasks/task-2 - Fix.md") };
  }

  test.each([".", "backlog", "backlog/tasks"])("is found from %s", async (folder) => {
    const { format, order, warnings, task } = await read(join(project().root, folder));
    expect([format, order]).toEqual(["backlog", "task-3.1 task-2 > task-3 task-4"]);
    expect(task("task-2")).toMatchObject({ title: "Fix #task-2", description: "- [ ] #1 Works" });
    expect(warnings).toMatch(/task-6.*Blocked.*task-7.*task-99/);
  });

  test("a board that ends in Blocked does not count that as done", async () => {
    const { root } = project();
    write(join(root, "backlog/config.yml"), 'project_name: "Shop"\nstatuses: ["New", "Shipped", "Blocked"]\n');
    const { warnings, task, tick } = await read(root);
    expect([task("task-6"), task("task-5").completed]).toEqual([undefined, true]);
    expect(warnings).toMatch(/task-6.*Blocked/);
    await tick("task-3.1");
    expect(readFileSync(join(root, "backlog/tasks/task-3.1 - Fix.md"), "utf8")).toContain("status: Shipped");
  });

  test("ticks the status, and a file run alone needs its dependencies done", async () => {
    const { root, dependent, second } = project();
    await expect(read(dependent)).rejects.toThrow("depends on task-2, which is not done");
    const before = readFileSync(second, "utf8");
    await (await read(second)).tick("task-2");
    expect(readFileSync(second, "utf8")).toBe(before.replace("'New'", "'Shipped'"));
    const whole = await read(root);
    renameSync(second, second.replace("/tasks/", "/completed/"));
    expect((await read(dependent)).order).toBe("task-4");
    await whole.tick("task-2");
  });
});
