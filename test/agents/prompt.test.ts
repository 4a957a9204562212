import { expect, test } from "vitest";
import { fixPrompt, resolvePrompt, taskPrompt } from "../../src/agents/prompt.js";

const task = { id: "a", title: "/clear the cache", description: "  indented\n".repeat(100_000) };
const brief = { task, rules: ["Use tabs."] };
const others = [{ id: "b", title: "Warm the cache", description: "On start." }];

test.each([
  ["task", taskPrompt({ ...brief, lastFailure: "it broke" }), ["it broke"]],
  ["resolve", resolvePrompt({ ...brief, files: ["a.ts"], others }), ["- a.ts", "Warm the cache", "On start."]],
  ["fix", fixPrompt({ ...brief, command: "npm test", output: "1 failed" }), ["npm test", "1 failed"]],
])("the %s prompt has the whole task, the rules and its own details", (_, prompt, details) => {
  const wanted = [task.title, task.description, "- Use tabs.", "coppice commits and merges", ...details];
  expect(wanted.filter((part) => !prompt.includes(part))).toEqual([]);
  expect(prompt).toMatch(/^[A-Z]/);
});

test("a first attempt with no rules has no empty sections", () => {
  expect(taskPrompt({ task, rules: [] }).match(/^## .*/gm)).toEqual(["## How to work"]);
});

test("output is cut to its end, and cannot close its fence", () => {
  const output = `first\n${"x".repeat(1e6)}\n\`\`\`\n\u001b[31mlast\u001b[0m\n`;
  const prompt = fixPrompt({ task: others[0], rules: [], command: "make", output });
  expect(prompt.length).toBeLessThan(20_000);
  expect(prompt).toContain("\n```\nlast\n````\n");
});
