import { expect, test } from "vitest";
import { readTasks } from "../../src/tasks/read.js";
import { fileOf, task, tasksIn } from "./support.js";

async function read(content) {
  const warnings = [];
  const tasks = await readTasks(fileOf("t.yaml", content), undefined, { onEvent: (e) => warnings.push(e.message) });
  return { tasks: tasks.map(({ origin: _, ...rest }) => rest), warnings };
}

test("a task has its own agent, model, timeout, verify and files", async () => {
  const { tasks, warnings } = await read(`
- { title: a, agent: Codex, model: o3, timeout: 1h30m, verify: npm test, files: [./src/*.ts, docs/] }
- { title: b, timeout: 0, files: README.md }
`);
  expect(warnings).toEqual([]);
  expect(tasks).toEqual([
    task("a", {
      agent: "codex",
      model: "o3",
      timeoutMs: 5_400_000,
      verify: "npm test",
      files: ["src/*.ts", "docs/**"],
    }),
    task("b", { timeoutMs: 0, files: ["README.md"] }),
  ]);
});

test.each([
  "agent: backend",
  "model: { name: Order }",
  "timeout: 300",
  "verify: [Open the page]",
  "verify: Check that the page loads",
  "files: [{ path: a.ts }]",
  "mode: fast",
  "file: a.ts",
])("%s has another meaning, and is one warning", async (line) => {
  const { tasks, warnings } = await read(`- title: a\n  ${line}\n- title: b\n  ${line}\n`);
  expect(tasks).toEqual([task("a"), task("b")]);
  expect(warnings).toEqual([expect.stringMatching(/t.yaml:2: .*is ignored/)]);
});

test.each([
  ["agent: cluade", /Did you mean "claude"/],
  ["model: --yolo", /a model's name/],
  ["timeout: soon", /a duration with its unit/],
  ["files: /etc/*", /outside the repository/],
  ["files: [src/../../x]", /outside the repository/],
  ["files: ['!a']", /cannot leave out/],
])("%s is refused", async (line, message) => {
  await expect(tasksIn("t.yaml", `- title: a\n  ${line}\n`)).rejects.toThrow(message);
});

test("a value that a # may have cut is a warning, and a plain comment is none", async () => {
  const { warnings } = await read(`- title: Fix issue #123 in the parser
  description: #4 is the same
  run: git commit -m "No # 5"
- title: "Quoted" # fine
  id: b # fine
  run: make # fine
`);
  expect(warnings.map((text) => /:(\d): "(.*)" is a YAML/.exec(text).slice(1))).toEqual([
    ["1", "#123 in the parser"],
    ["2", "#4 is the same"],
    ["3", '# 5"'],
  ]);
});
