// What a start makes its branch remember of its base.

import { CoppiceError } from "../../base/errors.js";
import { BASE_KEY, type BranchSettings, writeBranchSettings } from "../../git/branch-settings.js";
import { readRefs } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import { wouldFormCycle } from "../../stacks/place.js";
import { recordedBottom, recordedForkPoints, settingsFor, writeRecord } from "../../stacks/record.js";
import type { BranchOrigin } from "./origin.js";

/** The settings of a branch that is made at this origin. `atBase` is false if it starts at a commit of its own. */
export function baseSettings(branch: string, { base, bottom, commit }: BranchOrigin, atBase: boolean): BranchSettings {
  if (!base || base === branch) return {};
  if (!bottom) return { [BASE_KEY]: base };
  return settingsFor({ base, bottom, forkPoints: atBase && bottom !== base ? [commit] : [] });
}

export async function refuseCycle(project: Project, branch: string, { base, bottom }: BranchOrigin): Promise<void> {
  if (!base || !bottom || base === branch || !(await wouldFormCycle(project, await readRefs(project), branch, base)))
    return;
  throw new CoppiceError(
    "broken-stack",
    `${base} is stacked on ${branch}, so ${branch} cannot be stacked on it.`,
    "See the stack: coppice list",
  );
}

/** Gives an existing branch the origin's base. With `reset`, the branch now stands at the origin's commit. */
export async function changeBase(
  project: Project,
  branch: string,
  origin: BranchOrigin,
  reset: boolean,
): Promise<void> {
  const { base, bottom, commit } = origin;
  if (!base || base === branch) return;
  if (!bottom && !recordedBottom(project, branch)) return writeBranchSettings(project, branch, { [BASE_KEY]: base });
  // The older fork points stay, since `restore` may bring back the commits that they apply to.
  const forkPoints = [...(reset && bottom && bottom !== base ? [commit] : []), ...recordedForkPoints(project, branch)];
  const record = { base, bottom: bottom ?? base, forkPoints };
  await writeRecord(project, branch, record);
}
