import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { waves } from "../../src/tasks/graph.js";
import { readRalphyConfig } from "../../src/tasks/ralphy-config.js";
import { readTaskList } from "../../src/tasks/read.js";
import { tickTasks, untickTasks } from "../../src/tasks/tick.js";
import { tempDir, write } from "../support/sandbox.js";
import { fileOf } from "./support.js";

async function plan(file) {
  const warnings = [];
  const { format, tasks, passages } = await readTaskList(file, undefined, {
    onEvent: (event) => warnings.push(event.message),
  });
  const byId = Object.fromEntries(tasks.map((task) => [task.id, task]));
  return {
    format,
    byId,
    around: (id) => passages[byId[id].origin.passage].text,
    warnings: warnings.join("\n"),
    order: waves(tasks)
      .map((wave) => wave.map(({ id }) => id).join(" "))
      .join(" > "),
    async tick(...ids) {
      const chosen = ids.map((id) => byId[id]);
      expect(await tickTasks(file, chosen)).toEqual({ missing: [] });
      return readFileSync(file, "utf8");
    },
  };
}

/** As an editor on Windows saves it. */
const saved = (value) => `\uFEFF${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}`;

describe("Task Master", () => {
  const item = (id, rest = {}) => ({ id, title: `Task ${id}`, status: "pending", dependencies: [], ...rest });
  const list = (status = "pending") => [
    item(1, { status: "done", subtasks: [item(1), item(1)], dependencies: [99] }),
    item(2, {
      status,
      details: "Use a queue.",
      subtasks: [item(1, { status }), item(2, { status, testStrategy: "Fill it." })],
    }),
    item(3, { dependencies: [2, 5] }),
    item(4, { priority: "high", status: "in-progress", dependencies: ["1"] }),
    item(5, { status: "cancelled" }),
    item(6, { status: "deferred", subtasks: [item(1)] }),
    item(7, { dependencies: [6] }),
  ];

  test.each([
    ["tagged", (tasks) => ({ master: { tasks, metadata: {} } })],
    ["legacy", (tasks) => ({ meta: {}, tasks })],
  ])("%s", async (_, wrap) => {
    const { format, order, byId, around, warnings, tick } = await plan(fileOf("tasks.json", saved(wrap(list()))));
    expect([format, order]).toEqual(["task-master", "4 2.1 > 2.2 > 3"]);
    expect([byId["2.2"].description, around("2.2")]).toEqual(["Test strategy:\nFill it.", "Details:\nUse a queue."]);
    expect(warnings).toMatch(/6 .*deferred.*5 .*cancelled.*6\.1 .*waits for 6.*7 .*waits for 6.*in progress.*4 /s);
    await tick("2.1");
    expect(await tick("2.2")).toBe(saved(wrap(list("done"))));
  });

  test("a task is done only with its last subtask, and a number means a sibling first", async () => {
    const subtasks = [item(1, { dependencies: [2] }), item(2, { dependencies: [7] }), item(3)];
    const { order, tick } = await plan(fileOf("t.json", saved({ tasks: [item(1, { subtasks }), item(2), item(7)] })));
    expect(order).toBe("1.3 2 7 > 1.2 > 1.1");
    expect(JSON.parse((await tick("1.2", "1.3")).slice(1)).tasks[0].status).toBe("pending");
  });

  test("the last subtask can be unticked, and an open one of a done task is named", async () => {
    const family = (own, step) => saved({ tasks: [item(1, { status: own, subtasks: [item(1, { status: step })] })] });
    const file = fileOf("t.json", family("done", "done"));
    expect(await untickTasks(file, [(await plan(file)).byId["1.1"]])).toEqual({ missing: [] });
    expect(readFileSync(file, "utf8")).toBe(family("pending", "pending"));
    const { order, warnings } = await plan(fileOf("t.json", family("done", "pending")));
    expect([order, warnings]).toEqual(["", expect.stringMatching(/its task is done: 1\.1 /)]);
  });

  test("the current tag is read, and is the one ticked after a switch", async () => {
    const folder = tempDir();
    const tags = (status) => ({ master: { tasks: [item(1), item(2)] }, next: { tasks: [item(1, { status })] } });
    write(join(folder, "state.json"), '{"currentTag": "next"}');
    const file = write(join(folder, "tasks/tasks.json"), saved(tags("pending")));
    const { order, warnings, tick } = await plan(file);
    expect([order, warnings]).toEqual(["1", expect.stringMatching(/"next".*master/)]);
    write(join(folder, "state.json"), '{"currentTag": "gone"}');
    expect(await tick("1")).toBe(saved(tags("done")));
    await expect(plan(file)).rejects.toThrow(/no tag "gone"/);
  });
});

test("Ralph's stories go one after another, by priority", async () => {
  const prd = (passes) => ({
    branchName: "ralph/cart",
    userStories: [
      { id: "US-1", title: "Last", priority: 10, passes: false },
      { id: "US-2", title: 'A "}" in it', priority: 2, acceptanceCriteria: ["It builds"], passes, hint: "Look in lib" },
      { id: "US-3", title: "Done", priority: 3, passes: true },
      { id: "US-4", title: "Waits", priority: 1, passes: false, dependsOn: ["US-2"] },
    ],
  });
  const { format, order, byId, warnings, tick } = await plan(fileOf("prd.json", saved(prd(false))));
  expect([format, order]).toEqual(["ralph", "US-2 > US-4 > US-1"]);
  expect(byId["US-2"].description).toBe("Acceptance criteria:\n- It builds\n\nhint:\nLook in lib");
  expect(warnings).toContain("ralph/cart");
  expect(await tick("US-2")).toBe(saved(prd(true)));
});

describe("beads", () => {
  const issue = (id, rest = {}, links = {}) => {
    const dependencies = Object.entries(links).map(([depends_on_id, type]) => ({ depends_on_id, type }));
    return JSON.stringify({
      id,
      title: id,
      status: "open",
      priority: 2,
      updated_at: "2025-01-01",
      ...rest,
      dependencies,
    });
  };

  test("order, and what is left out", async () => {
    const lines = [
      '{"_type":"memory","key":"k"}',
      issue("after", {}, { epic: "blocks", gone: "blocks", closed: "blocks" }),
      issue("epic", { issue_type: "epic", status: "in_progress" }, { first: "blocks", child: "blocks" }),
      issue("child", {}, { epic: "parent-child" }),
      issue("first", {}, { after: "related", child: "discovered-from" }),
      issue("urgent", { priority: 0 }),
      issue("fan-in", {}, { epic: "waits-for" }),
      issue("gone", { status: "tombstone" }),
      issue("closed", { status: "closed" }),
      issue("claimed", { status: "in_progress" }),
      issue("later", { defer_until: "2999-01-01T00:00:00Z" }),
      issue("fallback", {}, { first: "conditional-blocks" }),
      issue("outside", {}, { "external:x:y": "blocks" }),
      issue("stuck", {}, { claimed: "blocks" }),
    ];
    const { format, order, warnings } = await plan(fileOf("issues.jsonl", lines.join("\n")));
    expect([format, order]).toEqual(["beads", "urgent first > child > after fan-in"]);
    expect(warnings).toMatch(/claimed.*later.*fallback.*outside.*\n.*stuck.*\n.*bd import/);
  });

  test("a tick closes the issue as beads would", async () => {
    const { tick } = await plan(fileOf("issues.jsonl", `${issue("a")}\r\n${issue("b")}\r\n`));
    const text = await tick("b");
    const now = JSON.parse(text.split("\n")[1]).closed_at;
    const closed = issue("b", { status: "closed", updated_at: now }).replace(/}$/, `,"closed_at":"${now}"}`);
    expect(text).toBe(`${issue("a")}\r\n${closed}\r\n`);
  });

  test.each([
    [/:2: not valid JSON/, [issue("a"), "<<<<<<< HEAD"]],
    [/:2: duplicate id/, [issue("a"), issue("a")]],
    [/cycle/, [issue("a", {}, { b: "blocks" }), issue("b", {}, { a: "blocks" })]],
    [/form a circle/, [issue("a", {}, { b: "parent-child" }), issue("b", {}, { a: "parent-child" })]],
    [/nested more than/, [`{"id":"a","x":${"[".repeat(200)}${"]".repeat(200)}}`]],
    [/more than 10,000 tasks/, Array(10_001).fill(issue("a"))],
  ])("refuses: %s", async (message, lines) => {
    await expect(plan(fileOf("issues.jsonl", lines.join("\n")))).rejects.toThrow(message);
  });
});

describe("ralphy", () => {
  test("sections run as written", async () => {
    const yaml = (completed) => `tasks:
  # First
  setup:
    - { title: a, model: codex }
    - { title: b, parallel_group: 2 }
  none:
  polish:
    - title: c
      completed: ${completed}
    - { title: d, parallel_group: 2 }
    - { title: e, parallel_group: 1 }
`;
    const { format, order, byId, tick } = await plan(fileOf("t.yaml", yaml(false)));
    expect([format, order, byId.a.agent, byId.a.model]).toEqual(["ralphy", "a > b d > c > e", "codex", undefined]);
    expect(await tick("c")).toBe(yaml(true));
  });

  test("a flat list keeps coppice's order, and says where that differs", async () => {
    const { order, warnings } = await plan(fileOf("t.yaml", "- { title: a, parallel_group: 1 }\n- title: b\n"));
    expect([order, warnings]).toEqual(["b > a", expect.stringMatching(/:2: .*runs before the groups/)]);
  });

  test("its config", () => {
    const config = `project: { name: Shop, framework: "" }
commands: { test: npm test }
rules:
  - Tests: use vitest
  - Mention #12 in comments
boundaries: { never_touch: [dist/, "*.lock", ../x] }
notifications: { slack_webhook: secret }
capabilities: { browser: "" }
`;
    expect(readRalphyConfig(fileOf("config.yaml", config))).toEqual({
      rules: [
        "The project's name: Shop",
        "The test command: npm test",
        "Tests: use vitest",
        "Mention #12 in comments",
        "Do not change: dist/, *.lock, ../x",
      ],
      neverChange: ["dist", "dist/**", "**/*.lock", "**/*.lock/**"],
      test: "npm test",
      ignored: ["notifications", '"../x" in never_touch'],
    });
  });
});

test("another tool's done mark counts in coppice's own format", async () => {
  const yaml = (passes) => `- { title: a, status: Done }
- { title: b, passes: true, completed: false }
- { title: c, done: yes }
- { title: d, passes: ${passes} }
- { title: e, status: deferred }
`;
  const { order, warnings, tick } = await plan(fileOf("t.yaml", yaml(false)));
  expect(order).toBe("d e");
  expect(warnings).toMatch(/:2: "passes" marks this task as done.*\n.*:5: .*"status" is ignored/);
  expect(await tick("d")).toBe(yaml(true));
});
