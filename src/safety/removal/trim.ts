import { join } from "node:path";
import { warn } from "../../base/events.js";
import { tryLock, withLock } from "../../base/lock.js";
import { someOf } from "../../base/text.js";
import { leaseLock, removalLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { updateRecord } from "../../repo/worktree-record.js";
import { readContents } from "../facts/contents.js";
import { findDependencyEdits } from "../facts/dependency-edits.js";
import type { WorktreeFacts } from "../facts/inspect.js";
import { readWorktreeStatus } from "../facts/status.js";
import { filesToTrim } from "../gate.js";
import { appendNote } from "../journal/journal.js";
import { withRepositoryLock } from "../journal/recovery.js";
import type { Policy } from "../policy.js";
import { setOutputAside } from "../store/set-aside.js";
import { setEditsAside } from "../store/set-edits-aside.js";
import { moveToTrash } from "../trash.js";

interface Trimmed {
  trimmed: string[];
  /** Their names in the trash. */
  trash: string[];
}

async function trimLeased(project: Project, facts: WorktreeFacts, policy: Policy): Promise<Trimmed> {
  const { path, gitDir, branch } = facts;
  const status = await readWorktreeStatus(project, gitDir, { leaseHeld: true });
  const current = status && { ...facts, ...status, contents: await readContents(project, status, { thorough: true }) };
  const trimmed = current ? filesToTrim(current, policy) : [];
  if (trimmed.length > 0) {
    const edits = await findDependencyEdits({ checkout: path, gitDir }, trimmed, project.context);
    if (edits.length > 0) {
      const id = await setEditsAside(project, path, edits);
      warn(project.context, `Saved the edits to ${someOf(edits)}.`, `To have them back: coppice restore ${id}`);
    }
    appendNote(project, { kind: "trim", path, branch, message: `Deleted ${someOf(trimmed)} from ${path}.` });
    updateRecord(gitDir, { needsSetup: true });
  }
  const small = trimmed.filter((name) => current?.contents.smallOutput.includes(name));
  if (small.length > 0) await withRepositoryLock(project, () => setOutputAside(project, path, small));
  return { trimmed, trash: trimmed.map((name) => moveToTrash(project, join(path, name))) };
}

/**
 * Takes the build output from a worktree that stays, if it is still idle. A start or a removal of it waits meanwhile.
 */
export function trim(project: Project, facts: WorktreeFacts, policy: Policy): Promise<Trimmed> {
  return withLock(removalLock(project, facts.path), project.context.signal, async () => {
    const lease = await tryLock(leaseLock(project, facts.path));
    return lease ? trimLeased(project, facts, policy).finally(lease.release) : { trimmed: [], trash: [] };
  });
}
