import { join } from "node:path";
import { progress, warn } from "../base/events.js";
import { establish } from "../base/fact.js";
import { exists, listDirectory } from "../base/files.js";
import { shellWord } from "../base/text.js";
import type { CodeOutcome } from "../exec/run-code.js";
import { runCode } from "../exec/run-code.js";
import type { Target } from "../exec/target.js";
import { mayRun } from "../exec/trust.js";
import { listIndex, SUBMODULE_MODE } from "../git/index-file.js";
import { changedPaths } from "../git/merge.js";
import { placeOf } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { readContents } from "../safety/facts/contents.js";
import type { WorktreeStatus } from "../safety/facts/status.js";

function usesSubmodules({ settings }: Project, path: string): boolean {
  return [...settings.keys()].some((key) => /^submodule\..+\.url$/.test(key)) && exists(join(path, ".gitmodules"));
}

/**
 * Checks out the empty submodules that the user has initialised. The others are left, because initialising one writes
 * to the config that all worktrees share.
 */
export async function fillSubmodules(project: Project, target: Target): Promise<void> {
  if (!usesSubmodules(project, target.path)) return;
  const empty = (await listIndex(placeOf(project, target))).filter(
    ({ mode, hidden, path }) =>
      mode === SUBMODULE_MODE && !hidden && listDirectory(join(target.path, path)).length === 0,
  );
  if (empty.length === 0) return;
  const { context } = project;
  progress(context, "Checking out submodules");
  const update = (args: readonly string[], directory?: string): Promise<CodeOutcome> =>
    runCode(
      project,
      target,
      "submodules",
      ["git", "--literal-pathspecs", "submodule", "update", "--checkout", ...args],
      {
        directory,
      },
    );
  const results = [await update(["--", ...empty.map(({ path }) => path)])];
  for (const { path } of empty) {
    if (exists(join(target.path, path, ".gitmodules"))) results.push(await update(["--init", "--recursive"], path));
  }
  const failure = results.find(({ failed }) => failed);
  if (failure) warn(context, "Some submodules could not be checked out.", `cat ${shellWord(failure.log)}`);
}

/**
 * After a clean checkout has moved on from the commit `from`, moves its submodules too. Left behind, each would look like
 * an edit that takes its update back. One that holds work or ignored files stays. A failure is only a warning.
 */
export async function followSubmodules(project: Project, target: Target & WorktreeStatus, from: string): Promise<void> {
  if (!usesSubmodules(project, target.path)) return;
  const place = placeOf(project, target);
  const done = await establish(async () => {
    const moved = new Set(await changedPaths(place, from, "HEAD", "M"));
    const behind = (await listIndex(place))
      .filter(({ mode, path }) => mode === SUBMODULE_MODE && moved.has(path) && exists(join(target.path, path, ".git")))
      .map(({ path }) => path);
    if (behind.length === 0) return true;
    const { repositories } = await readContents(project, target);
    const free = behind.filter((path) => !repositories.includes(path));
    if (free.length === 0 || !mayRun(project, target, "submodules")) return false;
    const update = ["git", "--literal-pathspecs", "submodule", "update", "--checkout", "--recursive", "--", ...free];
    return !(await runCode(project, target, "submodules", update)).failed && free.length === behind.length;
  });
  if (done === true) return;
  const hint = `To move them: git -C ${shellWord(target.path)} submodule update --recursive`;
  warn(project.context, `Some submodules of ${target.branch} still stand at their old commits.`, hint);
}
