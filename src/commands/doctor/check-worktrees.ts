import { basename, dirname, join } from "node:path";
import { reattach, rebuildIndex } from "../../safety/repair/reattach.js";
import { recover } from "../../worktree/recover.js";
import { remakeBranch } from "../../safety/repair/branch.js";
import { exclusively } from "../../apply/settle.js";
import { branchRef, resolveCommit } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { readContents } from "../../safety/facts/contents.js";
import { readHistory } from "../../safety/journal/history.js";
import { checkoutsUnder, type Sighting } from "../../safety/facts/presence.js";
import type { Project } from "../../repo/project.js";
import { inspectSurfaces } from "../../safety/facts/status.js";
import { establish, isUnknown } from "../../base/fact.js";
import type { Surface } from "../../model/facts.js";
import { isWithin } from "../../base/paths.js";
import type { Recovery } from "../../safety/policy.js";
import { shellWord } from "../../base/text.js";
import { savedPaths } from "../../state/saved.js";
import { exists, listDirectory } from "../../base/files.js";
import { tearDown } from "../../lifecycle/clearing.js";
import type { Finding } from "./finding.js";
import { start } from "../../lifecycle/start.js";

function checkPlace(project: Project, worktree: Surface): Finding | undefined {
  const { path, presence, movedFrom, lockHolder } = worktree;
  const step = (recovery: Recovery) => (): Promise<void> => exclusively(project, () => recover(project, recovery));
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
      message: `${movedFrom} was moved to ${path}.`,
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
  if (presence === "replaced") {
    return {
      code: "replaced",
      message: `${path} is registered here, but its .git belongs elsewhere.`,
      remedy: "Move that directory away, then: coppice sweep",
    };
  }
  if (presence === "foreign" || presence === "unreachable" || (presence === "gone" && lockHolder === "person")) {
    const remedy = `Its registration is kept. If it was moved: coppice doctor --fix <new path>`;
    return { code: "unreachable", message: `${path} is out of reach, perhaps on another disk or system.`, remedy };
  }
  if (presence === "gone") {
    const remedy = "Drop the registration, keeping the branch and saving the metadata.";
    return {
      code: "gone",
      message: `The directory ${path} is gone.`,
      remedy,
      fix: () => tearDown(project, worktree, { branches: "keep" }),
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

async function checkInside(project: Project, worktree: Surface): Promise<Finding | undefined> {
  const { path, branch, gitDir, record, lockHolder } = worktree;
  if (worktree.leased || worktree.main) return undefined;
  if (branch && exists(join(gitDir, "logs")) && !(await resolveCommit(project, branchRef(branch)))) {
    const fix = (): Promise<unknown> => exclusively(project, () => remakeBranch(project, branch, () => undefined));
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
  const remedy = "Save the index and build another from HEAD. The files stay as they are.";
  return {
    code: "corrupt-index",
    message,
    remedy,
    fix: () => exclusively(project, () => rebuildIndex(project, worktree)),
  };
}

/** A checkout whose registration was dropped, because it had been moved out of sight. */
function checkOrphan(project: Project, sighting: Sighting, worktrees: readonly Surface[]): Finding | undefined {
  const { path, gitDir } = sighting;
  if (dirname(gitDir) !== join(project.gitDir, "worktrees") || worktrees.some((worktree) => worktree.path === path))
    return undefined;
  const lost = worktrees.find((worktree) => worktree.gitDir === gitDir && worktree.presence !== "present");
  if (lost) return checkPlace(project, { ...lost, path, movedFrom: lost.path, presence: "present" });
  const pruned = [...readHistory(project).changes.values()].findLast(
    ({ entry }) =>
      entry.kind === "prune" &&
      entry.metadata === basename(gitDir) &&
      exists(savedPaths(project.stateDir, entry.id).metadata),
  );
  const message = `${path} is a checkout that git no longer knows.`;
  if (!pruned)
    return {
      code: "orphan",
      message,
      remedy: "Its metadata is not in the saved store. Copy out what you need, then delete it.",
    };
  return {
    code: "orphan",
    message,
    remedy: "Reattach it, with its index.",
    fix: () => exclusively(project, () => reattach(project, path, pruned.entry)),
  };
}

function checkStrays(project: Project, known: readonly string[]): Finding[] {
  return project.managedDirs
    .filter((directory) => directory !== project.root && isWithin(directory, project.root))
    .flatMap((directory) => listDirectory(directory).map((name) => join(directory, name)))
    .filter(
      (path) =>
        !known.some((other) => isWithin(other, path)) && !exists(join(path, ".git")) && listDirectory(path).length > 0,
    )
    .filter((path) => !basename(path).startsWith("."))
    .map((path) => ({
      code: "stray",
      message: `${path} is no worktree, so no sweep touches it.`,
      remedy: `See if you need it: ls -A ${shellWord(path)}`,
    }));
}

/** `named` are checkouts that the user pointed at, which may be anywhere. */
export async function checkWorktrees(project: Project, named: readonly Sighting[]): Promise<Finding[]> {
  const all = await listWorktrees(project);
  const worktrees = await inspectSurfaces(project, all, all);
  const nearby = [
    ...project.managedDirs.flatMap((directory) => checkoutsUnder(directory)),
    ...checkoutsUnder(dirname(project.root), 1),
  ];
  const sightings = [...new Map([...nearby, ...named].map((sighting) => [sighting.path, sighting])).values()];
  const findings = sightings.flatMap((sighting) => checkOrphan(project, sighting, worktrees) ?? []);
  for (const worktree of worktrees) {
    const isElsewhere = worktree.presence !== "present" && sightings.some(({ gitDir }) => gitDir === worktree.gitDir);
    const finding = isElsewhere ? undefined : (checkPlace(project, worktree) ?? (await checkInside(project, worktree)));
    if (finding) findings.push(finding);
  }
  return [
    ...findings,
    ...checkStrays(
      project,
      [...worktrees, ...sightings].map(({ path }) => path),
    ),
  ];
}
