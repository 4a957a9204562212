import { join } from "node:path";
import { readContents } from "../safety/facts/contents.js";
import type { Project } from "../repo/project.js";
import { surfaceOf } from "../safety/facts/status.js";
import type { WorktreeFacts } from "../model/facts.js";
import type { Policy } from "../safety/policy.js";
import { someOf } from "../base/text.js";
import { filesToTrim } from "../safety/gate.js";
import { note } from "../state/journal.js";
import { updateRecord } from "../state/record.js";
import { exclusively } from "./settle.js";
import { moveToTrash } from "../safety/trash.js";

/** Takes the build output from a worktree that stays, if it is still idle. */
export function trim(
  project: Project,
  facts: WorktreeFacts,
  policy: Policy,
): Promise<{ trimmed: string[]; trash: string[] }> {
  return exclusively(project, async () => {
    const surface = await surfaceOf(project, facts.gitDir);
    const trimmed = surface
      ? filesToTrim({ ...facts, ...surface, contents: await readContents(project, surface) }, policy)
      : [];
    if (trimmed.length > 0) {
      note(project, {
        kind: "trim",
        path: facts.path,
        branch: facts.branch,
        message: `Deleted ${someOf(trimmed)} from ${facts.path}.`,
      });
      updateRecord(facts.gitDir, { needsSetup: true });
    }
    return { trimmed, trash: trimmed.map((path) => moveToTrash(project, join(facts.path, path))) };
  });
}
