// Remembers the installs that turned out to work only where they were made. For a day, setup then spends no time on
// preparing such an install for reuse, and does not wait for another worktree's.

import { join } from "node:path";
import * as z from "zod/mini";
import { DAY } from "../../base/units.js";
import type { Project } from "../../repo/project.js";
import type { Format } from "../../repo/stored.js";
import { writeStored } from "../../repo/stored.js";
import { readIfUsable } from "./cache-file.js";
import type { InstallContext } from "./install-context.js";
import { isReplaceablePath } from "./paths.js";

/** For each install's key, when it was found unmovable. If the file is lost, the next install finds that out again. */
export const UNMOVABLE_FORMAT: Format<{ keys: Record<string, number> }> = {
  version: 1,
  schema: z.object({ keys: z.record(z.string(), z.number()) }),
};

export const unmovableFile = ({ stateDir }: Project): string => join(stateDir, "immovable.json");

const readUnmovable = (project: Project): Record<string, number> =>
  readIfUsable(UNMOVABLE_FORMAT, unmovableFile(project))?.keys ?? {};

export function markUnmovable({ project, inputs, tell }: InstallContext, reason: string): undefined {
  const recent = Object.fromEntries(Object.entries(readUnmovable(project)).slice(-20));
  writeStored(UNMOVABLE_FORMAT, unmovableFile(project), { keys: { ...recent, [inputs.key]: Date.now() } });
  tell(`These dependencies will not be reused: ${reason}.`);
}

/** Whether this worktree may take the install from another checkout, or hand its own on. */
export function isReusable({ project, inputs, path }: InstallContext): boolean {
  if (inputs.install.tool === "pip" || !isReplaceablePath(path)) return false;
  return Date.now() - (readUnmovable(project)[inputs.key] ?? 0) >= DAY;
}
