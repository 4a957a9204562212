// What a landing means for the branches below and above it in a stack.

import { coppiceCommand } from "../../base/command-line.js";
import { messageOf } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { readRefs } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import { recordStacks } from "../../stacks/follow.js";
import { canBeParentTest } from "../../stacks/parents.js";
import type { Finishing } from "./state.js";

/** Work that lands on a branch which coppice made has not reached its end, and the user must not think that it has. */
export async function sayWhereItGoes(project: Project, { state, stacks }: Finishing): Promise<void> {
  const { name, base, parent } = state;
  if (!parent && !(await (await canBeParentTest(project, await readRefs(project)))(base))) return;
  const message = parent
    ? `${name} is stacked on ${parent}, so its work goes there. It reaches ${stacks.get(name)?.bottom} when ${parent} lands.`
    : `The base of ${name} is ${base}, so its work goes there, and no further until ${base} lands.`;
  warn(project.context, message, `To land that too: ${coppiceCommand(["finish", base], { "--merge": true })}`);
}

/** Records that the children of a branch that has just landed follow it to its base. */
export async function moveChildren(project: Project, { state }: Finishing): Promise<void> {
  if (!state.branch) return;
  try {
    for (const { branch, to } of (await recordStacks(project, { landed: [state.branch] })).followed)
      progress(
        project.context,
        `${branch} now lands on ${to}. To rebase it there: ${coppiceCommand(["sync", branch])}`,
      );
  } catch (error) {
    // The work has landed, and the caller must learn that. The next command finds the landing by its proof.
    warn(project.context, `Could not record that ${state.branch} has landed: ${messageOf(error)}`, "coppice doctor");
  }
}
