// A branch made from a fork's pull request holds a stranger's code. Checking it out must neither run that code nor hand
// it the user's secrets.

import { branchSetting, UNTRUSTED_KEY } from "../git/branch-settings.js";
import type { Project } from "../repo/project.js";
import type { Purpose } from "./purposes.js";
import { RULES } from "./purposes.js";
import type { WorktreeLocation } from "./target.js";

/** Whether the branch's code may run unasked, and get the included files. */
export function isTrusted(project: Project, branch: string | undefined): boolean {
  return !branchSetting(project, branch, UNTRUSTED_KEY);
}

/** Whether `runCode` would run a command for this purpose. It is for callers that have more to skip or to explain. */
export function mayRun(project: Project, { branch }: Pick<WorktreeLocation, "branch">, purpose: Purpose): boolean {
  return !RULES[purpose].automatic || isTrusted(project, branch);
}
