// Regenerates lockfiles that both sides of a merge have changed. A lockfile is not merged by hand or by an agent:
//
// 1. Check the merged files out in a scratch worktree, with the included files, such as `.npmrc`, but without setup.
// 2. Give the package manager one side's lockfile, and have it add what the merged manifests need.
// 3. Compare the versions with both sides'. A side that only upgraded a package has left no trace in the manifests, so
//    its upgrade is lost unless the manager starts from that side. If one is, step 2 is repeated from the other.
// 4. Take the lockfiles, and nothing else that the manager wrote.

import { appendFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { progress } from "../../base/events.js";
import { findProgram, readText, realPath, statOf } from "../../base/files.js";
import { printable, someOf } from "../../base/text.js";
import { runCode } from "../../exec/run-code.js";
import type { Target } from "../../exec/target.js";
import { snapshotCommit } from "../../git/commits.js";
import { git, runGit } from "../../git/git.js";
import { withTemporaryIndex } from "../../git/index-file.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { compareMerged, lockfileKind, pinsIn } from "../../setup/install/lockfiles.js";
import { setUpWorktree } from "../../setup/setup.js";
import { openScratch } from "../../worktree/scratch.js";
import type { TaskContext } from "../attempts/attempt.js";

const NOT_PLAIN = "it is no plain file";

/** The commits whose lockfiles are being merged. */
export interface Sides {
  /** What the work was made on. */
  ancestor: string;
  onto: string;
  work: string;
}

/** Undefined if the commit has no such file. */
async function textAt(project: Project, commit: string, path: string): Promise<string | undefined> {
  const { code, stdout } = await runGit(project, ["cat-file", "blob", `${commit}:${path}`], { expect: "any" });
  return code === 0 ? stdout : undefined;
}

/** Those of the paths that are lockfiles on both sides, and whose package manager is installed. */
export async function regenerable(
  project: Project,
  { onto, work }: Sides,
  paths: readonly string[],
): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths) {
    const program = lockfileKind(path)?.program;
    if (!program || !findProgram(program)) continue;
    const texts = await Promise.all([onto, work].map((commit) => textAt(project, commit, path)));
    if (!texts.includes(undefined)) found.push(path);
  }
  return found;
}

/** The tree with these files as `source` has them. */
export function withFilesOf(project: Project, tree: string, source: string, paths: readonly string[]): Promise<string> {
  return withTemporaryIndex(async (index) => {
    const input = await git(project, ["--literal-pathspecs", "ls-tree", "-z", "--full-tree", source, "--", ...paths]);
    await git(project, ["read-tree", tree], index);
    await git(project, ["update-index", "-z", "--index-info"], { ...index, input });
    return git(project, ["write-tree"], index);
  });
}

/** Steps 2 and 3. It leaves the new lockfile in the worktree, or else returns why there is none. */
async function regenerate(
  project: Project,
  target: Target,
  sides: Sides,
  path: string,
  timeoutMs: number | undefined,
): Promise<string | undefined> {
  const kind = lockfileKind(path);
  const file = join(target.path, path);
  // Writing to a link would change whatever it points at, and each run of the package manager could leave one.
  const isPlain = (): boolean => statOf(file)?.isFile() === true && realPath(file) === file;
  if (!kind || !isPlain()) return NOT_PLAIN;
  const [ancestor = "", ours = "", theirs = ""] = await Promise.all(
    [sides.ancestor, sides.onto, sides.work].map((commit) => textAt(project, commit, path)),
  );
  const found = readText(file) ?? "";
  const usable = !/^<{7} /m.test(found) || kind.readsMarkers ? [found] : [];
  const starts = kind.union ? [kind.union(ours, theirs)] : new Set([ours, theirs, ...usable]);
  const command = kind.command(ours);
  let problem: string | undefined;
  let best: { text: string; inexact: number } | undefined;
  for (const start of starts) {
    if (!isPlain()) return NOT_PLAIN;
    writeFileSync(file, start);
    const options = { directory: dirname(path), env: kind.env, timeoutMs };
    const { failed, ended, code } = await runCode(project, target, "lockfile", command, options);
    if (failed) {
      problem ??= `${kind.program} ${ended === "timeout" ? "timed out" : `exited with ${code}`}`;
      if (ended === "timeout") break;
      continue;
    }
    if (!isPlain()) return NOT_PLAIN;
    const text = readText(file) ?? "";
    const bothSides = [pinsIn(kind, ours), pinsIn(kind, theirs)] as const;
    const { wrong, inexact } = compareMerged(pinsIn(kind, ancestor), bothSides, pinsIn(kind, text));
    if (/^<{7} /m.test(text)) problem ??= `${kind.program} left conflict markers`;
    else if (wrong.length > 0) problem ??= `${kind.program} would change the version of ${someOf(wrong)}`;
    else if (!best || inexact.length < best.inexact) best = { text, inexact: inexact.length };
    if (best?.inexact === 0) break;
  }
  if (!best) return problem;
  if (!isPlain()) return NOT_PLAIN;
  writeFileSync(file, best.text);
  return undefined;
}

/** Gives a commit on top of `merged` that has these lockfiles regenerated. No ref changes. */
export async function relock(
  { run, task, signal }: TaskContext,
  merged: string,
  sides: Sides,
  paths: readonly string[],
): Promise<{ commit: string } | { refusal: string }> {
  const project = { ...run.project, context: { ...run.project.context, signal } };
  const log = run.logFor(task);
  progress(project.context, printable(`${task.id}: Regenerating ${someOf(paths)}`));
  appendFileSync(log, `[regenerating ${printable(paths.join(", "))}]\n`, { mode: 0o600 });
  // Like a verify it runs outside the main checkout, which a package manager would take for an enclosing workspace.
  const scratch = await openScratch(project, "verify", merged);
  try {
    const label = { id: task.id, title: task.title, role: "resolve" } as const;
    const target: Target = { ...scratch, base: run.state.plan.base, log, task: label };
    await setUpWorktree(project, target, { setup: false });
    for (const path of paths) {
      const problem = await regenerate(project, target, sides, path, run.settings.timeout);
      if (problem) return { refusal: printable(`${path} could not be regenerated: ${problem}.`) };
    }
    const place = placeOf(project, scratch);
    await git(place, ["update-index", "--", ...paths]);
    const message = `Regenerate lockfiles: ${task.title}\n`;
    return { commit: await snapshotCommit(project, await git(place, ["write-tree"]), [merged], message) };
  } finally {
    await scratch.close();
  }
}
