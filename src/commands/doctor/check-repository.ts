import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { recovered } from "../../apply/recovered.js";
import { remakeBranch } from "../../safety/repair/branch.js";
import { exclusively, settleLeftovers } from "../../apply/settle.js";
import { emptyTrash, listTrash } from "../../safety/trash.js";
import { requireIdentity } from "../../git/commits.js";
import { runGit } from "../../git/git.js";
import { readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { baseNamed, defaultBaseName, tipsOf, unknownBase } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { tornRegistrations } from "../../inspect/torn.js";
import { usersByPath } from "../../inspect/users.js";
import { toCoppiceError } from "../../base/errors.js";
import { plural, shellWord } from "../../base/text.js";
import { formatBytes, MINUTE } from "../../base/units.js";
import { journalPath, readIntents, readJournal } from "../../state/journal.js";
import { repositoryLock } from "../../state/locks.js";
import { diskSpace } from "../../base/disk.js";
import { exists, findProgram, listDirectory, readText, statOf, writeAtomically } from "../../base/files.js";
import { isLocked } from "../../base/lock.js";
import type { Finding } from "./finding.js";

/** No git command holds a lock file this long without being seen at work. */
const STALE_AFTER = 10 * MINUTE;

async function checkLeftovers(project: Project): Promise<Finding[]> {
  const findings: Finding[] = [];
  const cutShort = readIntents(project).length + tornRegistrations(project).length;
  if (cutShort > 0 && !(await isLocked(repositoryLock(project)))) {
    const message = `${plural(cutShort, "change")} by a command that was killed did not finish.`;
    findings.push({
      code: "interrupted",
      message,
      remedy: "Finish it, or take it back.",
      fix: () => settleLeftovers(project),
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
  const { torn } = readJournal(project);
  if (torn.length > 0) {
    const file = journalPath(project);
    const fix = (): Promise<void> =>
      exclusively(project, async () => {
        const lines = (readText(file) ?? "").split("\n");
        const isTorn = (_: string, index: number): boolean => torn.includes(index + 1);
        writeAtomically(`${file}.torn-${project.operation}`, lines.filter(isTorn).join("\n"));
        writeAtomically(file, lines.filter((line, index) => !isTorn(line, index)).join("\n"));
      });
    findings.push({
      code: "torn-journal",
      message: `${file} has ${plural(torn.length, "torn line")}.`,
      remedy: "Move what is torn to a file beside it.",
      fix,
    });
  }
  return findings;
}

async function checkGitLocks(project: Project): Promise<Finding[]> {
  const worktrees = await listWorktrees(project);
  const heads = join(project.gitDir, "refs/heads");
  const files = [
    ...[...new Set([project.gitDir, ...worktrees.map(({ gitDir }) => gitDir)])].flatMap((gitDir) =>
      listDirectory(gitDir).map((name) => join(gitDir, name)),
    ),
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
    const fix = async (): Promise<void> => {
      rmSync(file, { force: true });
      recovered(project, `Deleted the stale ${relative(dirname(project.gitDir), file)}.`);
    };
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
  return [...corrupt, ...dangling].map((branch = "") => {
    const message = `The ref of the branch ${branch} is corrupt, or points at nothing.`;
    const fix = (): Promise<unknown> => exclusively(project, () => remakeBranch(project, branch, () => undefined));
    return exists(join(project.gitDir, "logs/refs/heads", branch))
      ? { code: "broken-ref", message, remedy: "Set it aside, and make it again from its reflog.", fix }
      : {
          code: "broken-ref",
          message,
          remedy: `It has no reflog. To make it again at the base: coppice start ${shellWord(branch)}`,
        };
  });
}

async function checkSurroundings(project: Project): Promise<Finding[]> {
  const refs = await readRefs(project);
  const base = (await defaultBaseName(project, refs)) ?? "HEAD";
  const errors = [
    await requireIdentity(project).catch(toCoppiceError),
    tipsOf(baseNamed(project, refs, base)).length > 0 ? undefined : unknownBase(project, refs, base),
  ];
  const findings: Finding[] = errors.flatMap((error) =>
    error ? [{ code: error.code, message: error.message, remedy: error.hint }] : [],
  );
  const needed = new Map<string, string>();
  for (const [key, command] of project.settings) {
    const filter = /^filter\.(.+)\.(smudge|process)$/.exec(key)?.[1];
    if (filter && command && project.settings.has(`filter.${filter}.required`))
      needed.set(command.trim().split(/\s/)[0]?.replace(/["']/g, "") ?? "", filter);
  }
  for (const [program, filter] of needed) {
    if (!findProgram(program))
      findings.push({
        code: "missing-program",
        message: `The filter "${filter}" needs ${program}, which is not installed.`,
        remedy: `Install ${program}.`,
      });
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
export const repositoryChecks: readonly ((project: Project) => Promise<Finding[]>)[] = [
  checkGitLocks,
  checkLeftovers,
  checkRefs,
  checkSurroundings,
];
