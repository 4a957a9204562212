import { join } from "node:path";
import { readTasks } from "../../src/tasks/read.js";
import { tempDir, write } from "../support/sandbox.js";

export const fileOf = (name, content) => write(join(tempDir(), name), content);

/** The tasks in a text, without what records where they stood. */
export const tasksIn = async (name, content) =>
  (await readTasks(fileOf(name, content))).map(({ origin: _, ...task }) => task);

export const task = (id, rest = {}) => ({
  id,
  title: id,
  description: "",
  dependsOn: [],
  allowEmpty: false,
  completed: false,
  ...rest,
});
