import { join, resolve } from "node:path";
import { checkOut, completeCheckout } from "../worktree/checkout.js";
import { copyFromHome } from "../apply/include.js";
import { newerWorkTest, putBackFiles, putBackSettings, putBackState } from "../safety/undo/put-back.js";
import { exclusively } from "../apply/settle.js";
import { emptyTrashInBackground, moveToTrash } from "../safety/trash.js";
import { branchSetting, UNTRUSTED_KEY } from "../git/branch-settings.js";
import { git, records } from "../git/git.js";
import { branchRef, resolveCommit } from "../git/refs.js";
import { push } from "../git/remote.js";
import { placeOf } from "../git/worktrees.js";
import { readContents } from "../safety/facts/contents.js";
import { type Change, readHistory, warnOfTornLines } from "../safety/journal/history.js";
import type { Project } from "../repo/project.js";
import { submodulesWithOwnCommits } from "../safety/facts/submodules.js";
import { surfaceOf } from "../safety/facts/status.js";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import { type CommonOptions, warn } from "../base/events.js";
import type { Undoable } from "../safety/journal/entries.js";
import { nearest } from "../base/text.js";
import { note } from "../state/journal.js";
import { restoreLock } from "../state/locks.js";
import { readRecord, updateRecord } from "../state/record.js";
import { savedPaths } from "../state/saved.js";
import { withLock } from "../base/lock.js";
import { changing } from "./command.js";
import { type RestoreSite, restoreSite } from "../commands/restore/destination.js";

export interface RestoreOptions extends CommonOptions {
  /** An id from `log`, or a branch. Default: the latest command that removed or reset something. */
  target?: string | undefined;
}

export interface Restored {
  id: string;
  /** Differs from the original if that has newer work. */
  branch: string | null;
  path: string | null;
  /** Set if it is the branch on this remote that came back. */
  remote?: string | undefined;
  files: string[];
  /** Where the saved files still are that newer ones were in the way of. */
  left: string[];
}

export interface RestoreResult {
  restored: Restored[];
}

function choose(project: Project, target: string | undefined): Change[] {
  const history = readHistory(project);
  warnOfTornLines(project, history);
  const all = [...history.changes.values()].reverse();
  const names = [target, resolve(project.cwd, target ?? "")];
  const open = all.filter(({ state }) => state === "restorable");
  const matches = ({ entry }: Change): boolean =>
    target === undefined
      ? !entry.routine
      : [entry.id, entry.branch, entry.path, entry.metadata].some((name) => name && names.includes(name));
  const candidates = open.filter(matches);
  const latest =
    candidates.find(({ begun }) => begun) ?? candidates.find(({ entry }) => !entry.routine) ?? candidates[0];
  if (latest) {
    return latest.entry.routine
      ? [latest]
      : candidates.filter(({ entry }) => entry.operation === latest.entry.operation && !entry.routine);
  }
  if (target === undefined) return [];
  const past = all.filter(matches);
  if (past.some(({ state }) => state === "restored"))
    return past.filter(({ state, hasFiles }) => state === "restored" && hasFiles).slice(0, 1);
  const guess = nearest(
    target,
    open.flatMap(({ entry }) => entry.branch ?? []),
  );
  const message = `Nothing to restore for "${target}".${guess ? ` Did you mean "${guess}"?` : ""}`;
  throw new CoppiceError("nothing-to-restore", message, "See what can be restored: coppice log");
}

async function restoreCheckout(
  project: Project,
  entry: Undoable,
  checkout: NonNullable<RestoreSite["checkout"]>,
): Promise<string[]> {
  const { path, gitDir, branch, state } = checkout;
  const place = placeOf(project, checkout);
  if (state !== "complete") {
    const head = (await resolveCommit(place, "HEAD")) ?? "";
    const trusted = !branchSetting(project, branch, UNTRUSTED_KEY);
    await putBackSettings(project, entry, gitDir);
    await (state === "empty" ? checkOut : completeCheckout)(project, checkout, head, trusted);
  }
  // A paused rebase or bisect stands on a commit of its own.
  if (branch && entry.inProgress && entry.detachedAt && (await resolveCommit(place, "HEAD")) !== entry.detachedAt) {
    await git(place, ["switch", "--quiet", "--detach", "--no-overwrite-ignore", entry.detachedAt], {
      config: ["core.hooksPath=/dev/null"],
    });
  }
  const surface = await surfaceOf(project, gitDir);
  if (!surface) throw new CoppiceError("not-a-worktree", `${path} went away during the restore.`, "coppice restore");
  const contents = await readContents(project, surface);
  const left = await putBackFiles(project, entry, path, contents);
  await copyFromHome(project, path, entry.copies ?? []);
  await putBackState(project, entry, checkout, contents);
  if (entry.kind === "prune" && entry.inProgress) {
    // The files were lost with the directory, but what was staged is in the index.
    const isWork = newerWorkTest(entry, path, contents);
    const stale = records(await git(place, ["ls-files", "-z", "--modified"]), "\0").filter((file) => !isWork(file));
    const input = stale.map((file) => `${file}\0`).join("");
    await git(place, ["checkout-index", "--force", "--quiet", "-z", "--stdin"], { input, expect: [0, 1] });
  }
  if (readRecord(gitDir).ready === false || entry.kind === "reset")
    updateRecord(gitDir, { ready: true, needsSetup: true });
  return left;
}

async function restoreChange(project: Project, change: Change): Promise<Restored> {
  const { entry } = change;
  const saved = savedPaths(project.stateDir, entry.id);
  const commit = entry.head ?? entry.detachedAt;
  if (commit && /[^0]/.test(commit) && !(await resolveCommit(project, commit))) {
    note(project, { kind: "drop", of: entry.id, message: `The commit of ${entry.id} no longer exists.` });
    const hint = change.hasFiles ? `Its saved files are in ${saved.files}` : "See what can be restored: coppice log";
    throw new CoppiceError(
      "nothing-to-restore",
      `The commit ${commit.slice(0, 7)} is no longer in this repository.`,
      hint,
    );
  }
  if (entry.files.length > 0 && !change.hasFiles && !change.begun)
    warn(project.context, `The files saved with ${entry.id} were dropped to make room.`);
  let { branch, path } = entry;
  let left: string[] = [];
  const remote = entry.kind === "delete-remote" ? entry.remote : undefined;
  if (remote) await push(project, remote, [`${entry.head}:${branchRef(branch ?? "")}`]);
  else if (entry.kind === "set-aside") {
    note(project, { kind: "restoring", of: entry.id, message: `Restoring into ${path}.` });
    left = await putBackFiles(project, entry, path ?? "");
  } else {
    const site = await exclusively(project, () => restoreSite(project, change));
    [branch, path] = [site.branch, site.checkout?.path];
    try {
      left = site.checkout ? await restoreCheckout(project, entry, site.checkout) : entry.files;
    } finally {
      site.checkout?.lease.release();
    }
  }
  // No pin can hold a submodule's commits, so a repository that newer ones kept from going back must stay saved.
  const modules = await submodulesWithOwnCommits({ gitDir: saved.metadata, context: project.context });
  const stillSaved = [
    ...left.map((file) => join(saved.files, file)),
    ...modules.map((name) => join(saved.metadata, "modules", name)),
  ];
  if (stillSaved.length === 0) moveToTrash(project, saved.root);
  const message = `Restored ${branch ?? path}${remote ? ` on ${remote}` : ""} (${entry.id}).`;
  note(project, { kind: "restore", of: entry.id, branch, path, message });
  const files = change.hasFiles ? entry.files.filter((file) => !left.includes(file)) : [];
  return {
    id: entry.id,
    branch: branch ?? null,
    path: path ?? null,
    ...(remote && { remote }),
    files,
    left: stillSaved,
  };
}

/** Undoes a removal, reset or discard: the branch, the checkout and the saved files. It never overwrites newer work. */
export function restore(options: RestoreOptions = {}): Promise<RestoreResult> {
  return changing(options, (project) =>
    withLock(restoreLock(project), options.signal, async () => {
      const restored: Restored[] = [];
      for (const change of choose(project, options.target)) {
        throwIfAborted(options.signal);
        restored.push(await restoreChange(project, change));
      }
      emptyTrashInBackground(project);
      return { restored };
    }),
  );
}
