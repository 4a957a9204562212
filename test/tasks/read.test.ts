import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTasks } from "../../src/tasks/read.js";
import { tempDir, write } from "../support/sandbox.js";
import { fileOf, task, tasksIn } from "./support.js";

const idsIn = async (name, content) => (await tasksIn(name, content)).map(({ id }) => id);

async function warningsOf(name, content) {
  const messages = [];
  await readTasks(fileOf(name, content), undefined, { onEvent: (event) => messages.push(event.message) });
  return messages;
}

describe("Markdown", () => {
  const expected = [task("one", { description: "why\n\n- [ ] step\n  - deeper" }), task("two", { completed: true })];
  const clean = "- [ ] one\n  why\n\n  - [ ] step\n    - deeper\n- [x] two\n";

  test.each([
    ["clean", clean],
    ["BOM and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["CR", clean.replaceAll("\n", "\r")],
    ["a title and prose", `# Plan\n\nSome words.\n${clean}\nMore words.\n\n- a note\n- [a link](x)\n- [x](y)\n`],
    ["other bullets", clean.replace("- [ ] one", "* [ ]   one  ").replace("- [x]", "12) [X]")],
    ["an indented list", clean.replace(/^(?=.)/gm, "  ")],
    ["tabs", "-\t[ ]\tone\n\twhy\n\n\t- [ ] step\n\t  - deeper\n+ [x] two"],
    ["front matter", `---\ntodo:\n- [ ] no\n---\n${clean}`],
    ["rules", `---\n${clean}---\n`],
    ["fences", `\`\`\`\`md\n\`\`\`\n- [ ] no\n\`\`\`\n\`\`\`\`\n${clean}~~~\n- [ ] no\n~~~\n`],
    ["inline code", `\`\`\`code\`\`\` is no fence\n${clean}`],
    ["comments", `<!--\n- [ ] no\n-->\n${clean}<!-- - [ ] no -->\n`],
  ])("%s", async (_, content) => {
    expect(await tasksIn("PRD.MD", content)).toEqual(expected);
  });

  test("a fence in a description is kept, whatever is in it", async () => {
    const [only, ...rest] = await tasksIn("t.md", "1. [ ] a\n   ```\n- [ ] no\n   ```\n");
    expect([only.description, rest]).toEqual(["```\n- [ ] no\n```", []]);
  });

  test("warns of check boxes that are not tasks", async () => {
    const warnings = await warningsOf(
      "t.md",
      "- [ ] a\n  - [ ] step\n- Backend\n  - [ ] nested\n-[ ] tight\n- [] thin\n",
    );
    expect(warnings.map((text) => /:(\d+):/.exec(text)[1])).toEqual(["4", "5", "6"]);
  });

  test("a folder is read in the order its files are numbered", async () => {
    const folder = tempDir();
    for (const name of ["10.md", "2.Markdown", ".hidden.md", "notes.txt", "old.md/1.md"]) {
      write(join(folder, name), `- [ ] Test\n  ${name}\n`);
    }
    write(join(folder, "README.md"), "No tasks here.\n");
    expect(await readTasks(folder)).toMatchObject([
      { id: "test", description: "2.Markdown" },
      { id: "test-2", description: "10.md" },
    ]);
  });
});

describe("YAML and JSON", () => {
  const expected = [
    task("1", { title: "A", group: 1 }),
    task("b", { run: "true", dependsOn: ["1"], allowEmpty: true, completed: true }),
    task("c", { group: 0 }),
  ];
  const yaml = `- { id: 1, title: A, parallel_group: "1" }
- { title: b, run: true, depends_on: 1, allow_empty: yes, completed: "True" }
- { title: c, description: null, depends_on: [] }
`;
  const list = [
    { id: 1, title: "A", parallelGroup: 1 },
    { title: "b", run: true, "depends-on": [1], allow_empty: true, completed: true },
    { title: "c", completed: false },
  ];

  test.each([
    ["t.yml", yaml],
    ["t.YAML", `\uFEFF---\nTasks:\n${yaml.replaceAll("title", "Title")}`.replaceAll("\n", "\r\n")],
    ["t.json", JSON.stringify(list)],
    ["t.JSON", `\uFEFF${JSON.stringify({ project: "x", tasks: list }, null, "\t")}`],
  ])("%s", async (name, content) => {
    expect(await tasksIn(name, content)).toEqual(expected);
  });

  test("the format can be named", async () => {
    expect(await readTasks(fileOf("tasks", yaml), "yaml")).toHaveLength(3);
  });

  test("text keeps its spelling, and an empty list is no error", async () => {
    expect(await tasksIn("t.yaml", "- { id: 007, title: 1.10 }")).toEqual([task("007", { title: "1.10" })]);
    expect(await tasksIn("t.yaml", "tasks: []")).toEqual([]);
  });

  test("any number of tasks can share an anchor", async () => {
    const tasks = await tasksIn("t.yaml", `base: &b { run: make }\ntasks:\n${"- { <<: *b, title: x }\n".repeat(200)}`);
    expect(tasks.at(-1)).toEqual(task("x-200", { title: "x", run: "make" }));
  });

  test("another tool's key is one warning", async () => {
    const content = "- { title: a, priority: 1, url: x, complexity: 2, x-mine: 1 }\n- { title: b, priority: 2 }";
    const warnings = await warningsOf("t.yaml", content);
    expect(warnings.map((text) => /key "(\w+)" is ignored/.exec(text)[1])).toEqual(["priority", "url", "complexity"]);
  });
});

test("default ids are distinct, and give way to explicit ones", async () => {
  const titles = ["- title: Go", "- title: go!", "- title: Go 2", "- title: '?'", "- title: '!'", "- title: 日本語"];
  const ids = ["go-3", "go-4", "go-2", "task", "task-2", "日本語", "go"];
  expect(await idsIn("t.yaml", `${titles.join("\n")}\n- { id: go, title: x }`)).toEqual(ids);
});

test("a 1 MB description is kept whole, even one that looks like 100,000 tasks", async () => {
  const description = `${"- title: x\n".repeat(100_000)}end`;
  const indented = description.replace(/^/gm, "    ");
  const files = {
    "t.md": `- [ ] a\n${indented}\n`,
    "t.yaml": `- title: a\n  description: |-\n${indented}\n`,
    "t.json": JSON.stringify([{ title: "a", description }]),
  };
  for (const [name, content] of Object.entries(files)) {
    expect((await tasksIn(name, content))[0].description === description).toBe(true);
  }
});

test("10,000 tasks are within the limit", async () => {
  expect(new Set(await idsIn("t.md", "- [ ] a\n".repeat(10_000))).size).toBe(10_000);
  const yaml = `notes:\n- one\ntasks:\n- title: b\n  depends_on:\n  - c\n- title: c\n${"- title: a\n".repeat(9998)}`;
  expect(await idsIn("t.yaml", yaml)).toHaveLength(10_000);
  expect(await idsIn("t.json", JSON.stringify(Array(10_000).fill({ title: "a" })))).toHaveLength(10_000);
});

describe("refuses", () => {
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  const ring = Array.from({ length: 50 }, (_, n) => `- { title: t${n}, depends_on: t${(n + 1) % 50} }`);

  test.each(
    [
      ["t.yaml", "- title: a\n- title: Fix: it\n", /t.yaml:2: .*in quotes/],
      ["t.yaml", "- title: a\n  run: ! grep x y\n", /:2: .*"!" must be in quotes/],
      ["t.yaml", "- title: a\n  title: b\n", /:2: "title" is given twice/],
      ["t.yaml", "- title: a\n---\n- title: b\n", /:2: .*one YAML document/],
      ["t.yaml", "- title: a\n- run: x\n", /:2: this task has no title/],
      ["t.yaml", "```yaml\ntasks:\n- title: a\n```\n", /:1: a Markdown code fence/],
      ["t.yaml", "- title:\u00a0a\n  run: b\n", /:1: .*no-break space/],
      ["t.yaml", "- just words\n", /:1: a task must have a title/],
      ["t.yaml", "\ntaks: []\n", /:2: there is no "tasks" list. The nearest key is "taks"/],
      ["t.yaml", "", /:1: there is no "tasks" list/],
      ["t.yaml", "tasks: { title: a }", /must be a list/],
      ["t.yaml", "- title: a\n  paralel_group: 1\n", /:2: unknown key "paralel_group". Did you mean "parallel_group"/],
      ["t.yaml", "- tilte: a\n", /Did you mean "title"/],
      ["t.yaml", "- { title: a, needs: b }\n", /Did you mean "depends_on"/],
      ["t.yaml", "- { title: a, parallel_group: -1 }\n", /a whole number, 0 or more, not "-1"/],
      ["t.yaml", "- { title: a, completed: maybe }\n", /true or false, not "maybe"/],
      ["t.yaml", "- { title: a, run: [make, all] }\n", /"run" must be a shell command/],
      ["t.yaml", "- title: a\n  run: ''\n", /:2: "run" must be a shell command/],
      ["t.yaml", '- { title: a, run: "x\\0" }\n', /"run" holds a NUL/],
      ["t.yaml", "- { id: a, title: x }\n- { id: a, title: y }\n", /:2: duplicate id "a", first used on line 1/],
      ["t.yaml", "- title: api\n- title: web\n- { title: b, depends_on: [apo] }\n", /:3: .*"apo".*Did you mean "api"/],
      ["t.yaml", "- title: a\n- title: a\n- { title: b, depends_on: a }\n", /:3: .*several tasks/],
      ["t.yaml", "- { title: a, depends_on: a }\n", /cycle.*: a -> a/],
      ["t.yaml", ring.join("\n"), /cycle.*t0 -> t1 .* 41 more -> t49 -> t0/],
      [
        "t.yaml",
        "- {title: a, parallel_group: 1, depends_on: b}\n- {title: b, parallel_group: 2}",
        /a \(group 1\) -> b/,
      ],
      ["t.yaml", `a0: &a0 x\n${levels.join("\n")}\ntasks: [{ title: a }]`, /aliases expand past/],
      ["t.yaml", "tasks: &t [*t]", /no anchor comes before/],
      ["t.yaml", "[".repeat(200) + "]".repeat(200), /nested more than/],
      ["t.yaml", "- title: a\n".repeat(10_001), /more than 10,000 tasks/],
      ["t.yaml", "- a\n".repeat(300_000), /more than 10,000 tasks/],
      ["t.json", JSON.stringify(Array(10_001).fill({ title: "a" })), /more than 10,000 tasks/],
      ["t.json", '{"tasks": [\n{"title": "a"},\n]\n}\n\n\n\n\n\n\n\n\n', /:3: not valid JSON/],
      ["t.json", '{"tasks": [\n{"title": "a"\n"run": "b"}]}', /:3: not valid JSON/],
      ["t.json", '[{"title": "a\\u0000"}]', /"title" holds a NUL/],
      ["t.md", "- [ ] a\n".repeat(10_001), /more than 10,000 tasks/],
      ["t.md", "x".repeat(10 * 2 ** 20 + 1), /more than 10 MB/],
      ["t.md", `- [ ] ${"x".repeat(10_001)}`, /"title" is longer than/],
      ["t.md", "# Plan\n- a\n", /holds no tasks/],
      ["t.md", "- [ ] a\n- [ ]\n", /:2: this task has no title/],
      ["t.md", "- [ ] a\n```\n- [ ] b\n", /:2: .*never closed/],
      [
        "t.md",
        "```\n<<<<<<< example\n```\n<<<<<<< ours\n- [ ] a\n=======\n- [x] a\n>>>>>>> theirs\n",
        /:4: .*conflict/,
      ],
      ["t.md", Buffer.from("\uFEFF- [ ] a\n", "utf16le"), /not UTF-8/],
      ["t.md", Buffer.from("- [ ] a\n", "utf16le"), /NUL .*UTF-16/],
      ["t.md", Buffer.from("- [ ] café\n", "latin1"), /not UTF-8/],
    ].map(([name, content, message]) => [message, name, content]),
  )("%s", async (message, name, content) => {
    const refusal = { code: "bad-task-file", message: expect.stringMatching(message) };
    await expect(tasksIn(name, content)).rejects.toMatchObject(refusal);
  });

  test("a file that is not there", async () => {
    await expect(readTasks(join(tempDir(), "PRD.md"))).rejects.toThrow(/PRD.md does not exist/);
  });
});
