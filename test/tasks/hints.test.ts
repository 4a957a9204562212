import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { readTasks } from "../../src/tasks/read.js";
import { script, tempDir, write } from "../support/sandbox.js";

test.each([
  ["a mistake", "it's.yaml", "- title: a\n- title: b\n  needs: a\n", ["+3"]],
  ["no tasks", "my plan.md", "# Plan\n", []],
  ["no such name", "PRD.md", undefined, []],
])("the hint for a file with %s opens it from anywhere, with no EDITOR set", async (_kind, name, content, line) => {
  const directory = tempDir();
  const file = join(directory, name);
  if (content) write(file, content);
  script(join(directory, "bin/vi"), `printf '%s\\n' "$@"`);
  const { hint } = await readTasks(relative(".", file)).catch((error) => error);
  const options = { cwd: directory, env: { PATH: join(directory, "bin") }, encoding: "utf8" } as const;
  const printed = execFileSync("/bin/sh", ["-c", hint.slice(hint.lastIndexOf(": ") + 2)], options);
  expect(printed.trimEnd().split("\n")).toEqual([...line, file]);
});
