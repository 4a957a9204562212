import { basename, join } from "node:path";
import { establish, isUnknown } from "../../base/fact.js";
import { isEmptied } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import { isLinkedBothWays } from "../../git/links.js";
import { branchRef, resolveCommit } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { readContents } from "../../safety/facts/contents.js";
import { brokenRegistrations } from "../../safety/facts/half-registered.js";
import { hasLostBranch } from "../../safety/facts/lost-branch.js";
import { type FoundCheckout, nearbyCheckouts } from "../../safety/facts/presence.js";
import type { WorktreeStatus } from "../../safety/facts/status.js";
import { readWorktreeStatuses } from "../../safety/facts/status.js";
import { withRepositoryLock } from "../../safety/journal/recovery.js";
import { remakeBranch } from "../../safety/repair/branch.js";
import { rebuildIndex } from "../../safety/repair/rebuild-index.js";
import type { Recovery } from "../../worktree/plan.js";
import { recover } from "../../worktree/recover.js";
import { removeWorktree } from "../../worktree/remove.js";
import { start } from "../start/start.js";
import { checkOrphan, checkStrays, isOurs } from "./check-orphans.js";
import type { Finding } from "./finding.js";

/** Whether the checkout is where git has it registered, and free of a stale lock. */
function checkRegistration(project: Project, worktree: WorktreeStatus): Finding | undefined {
  const { path, presence, movedFrom, lockHolder } = worktree;
  const step = (recovery: Recovery) => (): Promise<void> =>
    withRepositoryLock(project, () => recover(project, recovery));
  const relink = step({ step: "relink", worktree });
  if (isUnknown(presence))
    return {
      code: "unreadable",
      message: `${path} cannot be read: ${presence.unknown}`,
      remedy: `ls -ld ${shellWord(path)}`,
    };
  if (movedFrom)
    return {
      code: "moved",
      message: movedFrom === path ? `${path} names the repository's old place.` : `${movedFrom} was moved to ${path}.`,
      remedy: "Repair its registration.",
      fix: relink,
    };
  if (presence === "unlinked")
    return {
      code: "unlinked",
      message: `${path} has lost its .git file.`,
      remedy: "Write the file again.",
      fix: relink,
    };
  if (presence === "replaced" && isLinkedBothWays(path)) {
    return {
      code: "replaced",
      message: `${path} is a worktree of another repository, of which this one may be a copy.`,
      remedy: "Drop its registration here, keeping the branch. Its files are not touched.",
      fix: step({ step: "prune", worktree }),
    };
  }
  if (presence === "replaced") {
    return {
      code: "replaced",
      message: `${path} is registered here, but its .git belongs elsewhere.`,
      remedy: "Move that directory away, then: coppice doctor --fix",
    };
  }
  if (presence === "foreign" || presence === "unreachable" || (presence === "gone" && lockHolder === "person")) {
    const remedy = "Its registration is kept. If it was moved, run this inside it: coppice doctor --fix";
    return { code: "unreachable", message: `${path} is out of reach, perhaps on another disk or system.`, remedy };
  }
  if (presence === "gone") {
    const remedy = "Drop the registration, keeping the branch and saving the metadata.";
    return {
      code: "gone",
      message: `The directory ${path} is gone.`,
      remedy,
      fix: () => removeWorktree(project, worktree, { branches: "keep" }),
    };
  }
  if (lockHolder === "stale") {
    return {
      code: "stale-lock",
      message: `${path} is locked by a process that has ended.`,
      remedy: "Drop the lock.",
      fix: step({ step: "unlock", worktree }),
    };
  }
  return undefined;
}

/** Whether the worktree's branch, checkout and index are sound. */
async function checkInside(project: Project, worktree: WorktreeStatus): Promise<Finding | undefined> {
  const { path, branch, record, lockHolder } = worktree;
  if (worktree.leased) return undefined;
  const rebuild = {
    code: "corrupt-index",
    remedy: "Save the index and build another from HEAD. The files stay as they are.",
    fix: () => rebuildIndex(project, worktree),
  };
  // The main checkout can be large, and is not coppice's to look after, so git is not asked about it.
  if (worktree.main)
    return isEmptied(join(worktree.gitDir, "index"))
      ? { ...rebuild, message: `The index of ${path} is empty.` }
      : undefined;
  if (
    branch &&
    !(await resolveCommit(project, branchRef(branch))) &&
    (await hasLostBranch(project, worktree, branch))
  ) {
    const fix = (): Promise<unknown> =>
      withRepositoryLock(project, () => remakeBranch(project, branch, () => undefined));
    return {
      code: "broken-ref",
      message: `The branch ${branch} of ${path} is missing or corrupt.`,
      remedy: "Make it again from its reflog.",
      fix,
    };
  }
  if (branch && (lockHolder === "half-made" || (!isUnknown(record) && record.ready === false))) {
    const fix = (): Promise<unknown> => start({ ...project.context, cwd: project.root, branch, fetch: false });
    return {
      code: "half-made",
      message: `The start of ${path} did not finish.`,
      remedy: "Complete it, setup included.",
      fix,
    };
  }
  const contents = await establish(() => readContents(project, worktree));
  if (!isUnknown(contents)) return undefined;
  const message = `git cannot read ${path}: ${contents.unknown}`;
  if (!/\bindex\b/.test(contents.unknown))
    return { code: "unreadable", message, remedy: `git -C ${shellWord(path)} status` };
  return { ...rebuild, message };
}

/** `named` are checkouts that the user pointed at, which may be anywhere. */
export async function checkWorktrees(project: Project, named: readonly FoundCheckout[]): Promise<Finding[]> {
  const all = await listWorktrees(project);
  const worktrees = await readWorktreeStatuses(project, all, all);
  const found = [
    ...nearbyCheckouts(project).filter((checkout) => isOurs(project, checkout, false)),
    ...named.filter((checkout) => isOurs(project, checkout, true)),
  ].filter(({ path }) => !worktrees.some((worktree) => worktree.path === path));
  const unregistered = [...new Map(found.map((checkout) => [checkout.path, checkout])).values()];
  const findings: Finding[] = [];
  const located = new Set<FoundCheckout>();
  for (const worktree of worktrees) {
    const isIt = ({ gitDir }: FoundCheckout): boolean => basename(gitDir) === basename(worktree.gitDir);
    const elsewhere = worktree.presence === "present" ? undefined : unregistered.find(isIt);
    if (elsewhere) located.add(elsewhere);
    const finding = elsewhere
      ? checkRegistration(project, { ...worktree, path: elsewhere.path, movedFrom: worktree.path, presence: "present" })
      : (checkRegistration(project, worktree) ?? (await checkInside(project, worktree)));
    if (finding) findings.push(finding);
  }
  // A checkout whose registration is only damaged has been reported with that.
  const damaged = brokenRegistrations(project).map(({ gitDir }) => gitDir);
  const orphans = unregistered.filter((checkout) => !located.has(checkout) && !damaged.includes(checkout.gitDir));
  const known = [...worktrees, ...unregistered].map(({ path }) => path);
  return [...orphans.map((checkout) => checkOrphan(project, checkout)), ...findings, ...checkStrays(project, known)];
}
