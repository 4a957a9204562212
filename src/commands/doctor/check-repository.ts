import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { diskSpace } from "../../base/disk.js";
import { CoppiceError, toCoppiceError } from "../../base/errors.js";
import { statOf } from "../../base/files.js";
import { isLocked } from "../../base/lock.js";
import { plural, shellWord } from "../../base/text.js";
import { formatBytes, MINUTE } from "../../base/units.js";
import { requireIdentity } from "../../git/commits.js";
import { missingFilters } from "../../git/filters.js";
import { runGit } from "../../git/git.js";
import { lockFilesIn } from "../../git/lock-files.js";
import { branchRef, readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { baseNamed, defaultBaseName, tipsOf, unknownBase } from "../../repo/bases.js";
import { repositoryLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { usersByPath } from "../../safety/facts/users.js";
import { journalPath, readJournal, setDamagedLinesAside } from "../../safety/journal/journal.js";
import { unleasedIntents, withRepositoryLock } from "../../safety/journal/recovery.js";
import { loggedCommits, remakeBranch } from "../../safety/repair/branch.js";
import { journalDamage } from "../../safety/repair/damaged.js";
import { emptiedPins } from "../../safety/repair/pins.js";
import { registrationDamage } from "../../safety/repair/registration.js";
import { deleteStaleLockFile } from "../../safety/repair/stale-locks.js";
import { goneWorktreesInHooks, releaseSharedHooks } from "../../safety/shared-hooks.js";
import { emptyTrash, listTrash } from "../../safety/trash.js";
import { recoverInterrupted } from "../../safety/with-recovery.js";
import { checkStoredFiles, findingsOf } from "./check-stored-files.js";
import type { Finding } from "./finding.js";

/** A lock file this old is stale, unless a git process is running in the repository. */
const STALE_AFTER = 10 * MINUTE;

async function checkLeftovers(project: Project): Promise<Finding[]> {
  const findings: Finding[] = [];
  const cutShort = (await unleasedIntents(project)).length;
  if (cutShort > 0 && !(await isLocked(repositoryLock(project)))) {
    const message = `${plural(cutShort, "change")} by a command that was killed did not finish.`;
    findings.push({
      code: "interrupted",
      message,
      remedy: "Finish it, or take it back.",
      fix: () => recoverInterrupted(project),
    });
  }
  if (listTrash(project).length > 0) {
    findings.push({
      code: "trash",
      message: "Removed files still wait in the trash.",
      remedy: "Delete them.",
      fix: () => emptyTrash(project),
    });
  }
  const { damagedLines } = readJournal(project);
  if (damagedLines.length > 0) {
    findings.push({
      code: "torn-journal",
      message: `${journalPath(project)} has ${plural(damagedLines.length, "torn line")}.`,
      remedy: "Move what is torn to a file beside it.",
      fix: () => withRepositoryLock(project, async () => setDamagedLinesAside(project)),
    });
  }
  return findings;
}

async function checkGitLocks(project: Project): Promise<Finding[]> {
  const worktrees = await listWorktrees(project);
  const heads = join(project.gitDir, "refs/heads");
  const files = [
    ...[...new Set([project.gitDir, ...worktrees.map(({ gitDir }) => gitDir)])].flatMap(lockFilesIn),
    ...(statOf(heads)?.isDirectory()
      ? readdirSync(heads, { recursive: true, encoding: "utf8" }).map((name) => join(heads, name))
      : []),
  ].filter((file) => file.endsWith(".lock") && Date.now() - (statOf(file)?.mtimeMs ?? Date.now()) > 2000);
  if (files.length === 0) return [];
  const usersOf = await usersByPath(project.context, false);
  const users = await Promise.all([project.gitDir, ...worktrees.map(({ path }) => path)].map(usersOf));
  const gitAtWork = users.flat().some(({ name }) => name.startsWith("git"));
  return files.map((file) => {
    const message = `${file} stops git commands that need ${basename(file, ".lock")}.`;
    if (gitAtWork || Date.now() - (statOf(file)?.mtimeMs ?? 0) < STALE_AFTER) {
      return { code: "git-lock", message, remedy: `Once no git process is running: rm ${shellWord(file)}` };
    }
    const fix = async (): Promise<void> => deleteStaleLockFile(project, file);
    return { code: "git-lock", message, remedy: "Delete it: it is old, and no git process is running.", fix };
  });
}

async function checkRefs(project: Project): Promise<Finding[]> {
  const { stdout, stderr } = await runGit(project, [
    "for-each-ref",
    "--format=%(objectname) %(refname:lstrip=2)",
    "refs/heads",
  ]);
  const objects = await runGit(project, ["cat-file", "--batch-check=%(objectname)"], {
    input: stdout.replace(/ .*/g, ""),
  });
  const missing = new Set([...objects.stdout.matchAll(/^(\S+) missing$/gm)].map((match) => match[1]));
  const dangling = [...stdout.matchAll(/^(\S+) (.+)$/gm)]
    .filter((match) => missing.has(match[1]))
    .map((match) => match[2]);
  const corrupt = [...stderr.matchAll(/ignoring broken ref refs\/heads\/(.+)/g)].map((match) => match[1]);
  const findings = [...corrupt, ...dangling].map(async (branch = ""): Promise<Finding> => {
    const message = `The ref of the branch ${branch} is corrupt, or points at nothing.`;
    const fix = (): Promise<unknown> =>
      withRepositoryLock(project, () => remakeBranch(project, branch, () => undefined));
    return (await loggedCommits(project, branch)).length > 0
      ? { code: "broken-ref", message, remedy: "Set it aside, and make it again from its reflog.", fix }
      : {
          code: "broken-ref",
          message,
          remedy: `It has no reflog. To make it again at the base: coppice start ${shellWord(branch)}`,
        };
  });
  return Promise.all(findings);
}

async function checkHooks(project: Project): Promise<Finding[]> {
  return goneWorktreesInHooks(project).map((path) => ({
    code: "stale-hook",
    message: `A git hook names ${path}, which is gone.`,
    remedy: "Point the hook at the main checkout, or turn it off if that lacks its files.",
    fix: () => releaseSharedHooks(project, path, true),
  }));
}

async function baseProblem(project: Project): Promise<CoppiceError | undefined> {
  const refs = await readRefs(project);
  const given = (await defaultBaseName(project, refs)) ?? "HEAD";
  const base = baseNamed(project, refs, given);
  // The local `main` does not make up for an `upstream/main` that was never fetched.
  if (tipsOf(base).length === 0 || (base.label !== base.name && !base.remote)) return unknownBase(project, refs, given);
  if (!refs.has(branchRef(given)) || !refs.has(`refs/remotes/${given}`)) return undefined;
  return new CoppiceError(
    "unknown-base",
    `The base "${given}" means a local branch of that name, which hides the remote's.`,
    `Rename it: git branch --move ${shellWord(given)} ${shellWord(given.replaceAll("/", "-"))}`,
  );
}

async function checkPrerequisites(project: Project): Promise<Finding[]> {
  const errors = [await requireIdentity(project).catch(toCoppiceError), await baseProblem(project)];
  const findings: Finding[] = errors.flatMap((error) =>
    error ? [{ code: error.code, message: error.message, remedy: error.hint }] : [],
  );
  for (const { name, program, required } of missingFilters(project, project.mainCheckout)) {
    const message = `The filter "${name}" needs ${program}, which is not installed.`;
    if (required) findings.push({ code: "missing-program", message, remedy: `Install ${program}.` });
  }
  const { low, free } = diskSpace(project.gitDir);
  return low
    ? [
        ...findings,
        {
          code: "low-disk",
          message: `The disk has ${formatBytes(free)} free.`,
          remedy: "coppice sweep --everywhere --trim",
        },
      ]
    : findings;
}

/** In the order in which their fixes must be made. Each is looked at only after the one before has been fixed. */
export const repositoryChecks: readonly ((project: Project, named: readonly string[]) => Promise<Finding[]>)[] = [
  checkGitLocks,
  async (project) => findingsOf(journalDamage(project)),
  async (project) => findingsOf(emptiedPins(project)),
  async (project, named) => findingsOf(await registrationDamage(project, named)),
  checkRefs,
  checkLeftovers,
  checkStoredFiles,
  checkHooks,
  checkPrerequisites,
];
