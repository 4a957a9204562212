// The `pre_commit` rule. The hook runs on staged work, in the checkout that holds it, as it would under `git commit`.

import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { lastLines, oneLine } from "../../agents/lines.js";
import { warn } from "../../base/events.js";
import { exists, realPathIfReadable, statOf } from "../../base/files.js";
import { runCode } from "../../exec/run-code.js";
import type { Target } from "../../exec/target.js";
import { git } from "../../git/git.js";
import { readSettings } from "../../git/repository.js";
import { placeOf } from "../../git/worktrees.js";
import { CONFIG_FILE } from "../../repo/config/load.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { type Staged, type StageRequest, stageWork } from "./stage.js";

/** The directory of git's hooks as a checkout sees it, if a `pre-commit` hook is there. */
function hooksOf({ settings, gitDir }: Project, checkout: string): string | undefined {
  const configured = settings.get("core.hookspath")?.replace(/^~(?=\/)/, homedir());
  const directory = configured === undefined ? join(gitDir, "hooks") : resolve(checkout, configured);
  const hook = statOf(realPathIfReadable(join(directory, "pre-commit")));
  // husky installs a stub for every hook in `_`, which runs the file of the same name one level up.
  const isIdleStub = basename(directory) === "_" && !exists(join(dirname(directory), "pre-commit"));
  return hook?.isFile() && hook.mode & 0o111 && !isIdleStub ? directory : undefined;
}

/** Newer versions of git also take hooks from their config. */
const isConfigured = ({ settings }: Project): boolean =>
  [...settings].some(([key, value]) => /^hook\..+\.event$/.test(key) && value === "pre-commit");

export const hasPreCommitHook = (project: Project): boolean =>
  hooksOf(project, project.mainCheckout) !== undefined || isConfigured(project);

const warned = new WeakSet<Project["settings"]>();

/** True once for each command, however many commits it makes. */
const isFirstWarning = ({ settings }: Project): boolean => !warned.has(settings) && Boolean(warned.add(settings));

const NO_HOOK = "pre_commit has no effect: no pre-commit hook is installed in this clone.";

/** For a command that is about to commit. Whoever has set the key to false knows, and is not told. */
export function sayIfHookIsSkipped(project: Project): void {
  if (project.config.preCommit === undefined && hasPreCommitHook(project) && isFirstWarning(project))
    warn(project.context, "The pre-commit hook is skipped.", `To run it, set pre_commit = true in ${CONFIG_FILE}`);
}

export interface Hooked {
  /** The work as the hook has left it. */
  staged: Staged;
  refusal?: { message: string; output: string; log: string } | undefined;
  warning?: string | undefined;
}

/**
 * Runs the hook on what is staged against HEAD, and stages its fixes to those files. A hook that fails because it fixed
 * something, as those of the pre-commit framework do, gets a second run. An abort of the project's signal throws.
 */
export async function runPreCommit(
  project: Project,
  target: Target,
  request: StageRequest,
  before: Staged,
): Promise<Hooked> {
  const steady = uninterruptible(project);
  // Setup may have installed the hooks since the project was opened.
  const now = { ...project, settings: await readSettings(placeOf(steady, target)) };
  // husky's hooks are ignored files that an install makes, so a worktree may lack them.
  const hooks = hooksOf(now, target.path) ?? hooksOf(now, project.mainCheckout);
  if (!hooks && !isConfigured(now)) return { staged: before, warning: isFirstWarning(project) ? NO_HOOK : undefined };
  const command = ["git", ...(hooks ? ["-c", `core.hooksPath=${hooks}`] : []), "hook", "run", "pre-commit"];
  const tree = (): Promise<string> => git(placeOf(steady, target), ["write-tree"], request.index);
  for (let staged = before, round = 1; ; round++) {
    const treeBefore = await tree();
    const result = await runCode(project, target, "pre-commit", command, { env: request.index?.env });
    const after = await stageWork(steady, target, request, before.paths);
    const leftOut = new Map([...staged.leftOut, ...after.leftOut].map((one) => [one.path, one]));
    staged = { ...after, leftOut: [...leftOut.values()] };
    if (!result.failed) return { staged };
    if (round === 1 && result.ended === "exit" && (await tree()) !== treeBefore) continue;
    const last = oneLine(lastLines(result.tail, 1)[0] ?? "", 300);
    const how = result.ended === "timeout" ? "timed out" : "refused the commit";
    const message = `The pre-commit hook ${how}${last ? `: ${last}` : "."}`;
    return { staged, refusal: { message, output: result.tail, log: result.log } };
  }
}
