// Explains what is off in a repository, and with `fix` repairs what can be repaired without losing anything.
//
// 1. Check the repository, one thing after another. Each is fixed before the next is looked at, because a stale git
//    lock or an interrupted change would make the later checks fail or mislead.
// 2. Check each worktree, and the checkouts that git has lost track of.
// 3. After fixing, check the worktrees once more, since one repair can uncover another or fail to help.
// 4. Check their setups. That comes last, since repairing a move leaves a setup outdated.
//
// The checks only look. Each repair is a function of safety/ or worktree/, under the same rules as `start` and `sweep`.

import { join, resolve } from "node:path";
import { CoppiceError, messageOf, throwIfAborted } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { warn } from "../../base/events.js";
import { exists, realPath } from "../../base/files.js";
import { checkoutAround, repositoryGitWouldMiss, repositoryWithoutHead } from "../../git/find-repository.js";
import { commonDirOf, linkedMetadata } from "../../git/links.js";
import { readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { type Project, withProject } from "../../repo/project.js";
import type { FoundCheckout } from "../../safety/facts/presence.js";
import { headByHand, lostHead, writeHead } from "../../safety/repair/head.js";
import { registrationDamage } from "../../safety/repair/registration.js";
import { PINS } from "../../safety/store/pins.js";
import { usedBytes } from "../../safety/store/room.js";
import { readStore } from "../../safety/store/saved.js";
import { emptyTrash } from "../../safety/trash.js";
import type { Spare } from "../../setup/spares/store.js";
import { listSpareCheckouts, listSpares } from "../../setup/spares/store.js";
import { isOurs } from "./check-orphans.js";
import { repositoryChecks } from "./check-repository.js";
import { checkSetup } from "./check-setup.js";
import { findingsOf } from "./check-stored-files.js";
import { checkWorktrees } from "./check-worktrees.js";
import type { Finding } from "./finding.js";

export interface DoctorOptions extends CommonOptions {
  fix?: boolean | undefined;
  /** Where worktrees were moved to by hand, if that is somewhere that coppice does not search. */
  paths?: readonly string[] | undefined;
}

export interface Problem extends Omit<Finding, "fix"> {
  /** `manual` needs the user. After `failed`, the remedy says why. */
  state: "fixable" | "fixed" | "failed" | "manual";
}

export interface DoctorResult {
  /** Nothing is off, or all that was has been fixed. */
  healthy: boolean;
  problems: Problem[];
  worktrees: number;
  store: { entries: number; bytes: number; limit: number };
  pins: number;
  /** The spare dependencies. */
  spares: Spare[];
  spareCheckouts: Spare[];
}

/** The linked checkout that `directory` lies in. */
function linkedCheckoutAround(directory: string): FoundCheckout | undefined {
  const path = checkoutAround(directory);
  const gitDir = path && linkedMetadata(path);
  return path && gitDir ? { path, gitDir } : undefined;
}

function warnUnlessOurs(project: Project, path: string, checkout: FoundCheckout | undefined): void {
  if (checkout && isOurs(project, checkout, true)) return;
  const why = checkout ? "is a worktree of another repository" : "is in no linked worktree";
  warn(project.context, `The path ${path} has no effect: it ${why}.`);
}

/** Git cannot open a repository whose own HEAD is empty, so this repair comes before the project is opened. */
async function repairMainHead(cwd: string, options: DoctorOptions): Promise<Problem[]> {
  const gitDir = repositoryWithoutHead(cwd);
  if (!gitDir) return [];
  const file = join(gitDir, "HEAD");
  const head = await lostHead({ gitDir, context: options }, gitDir);
  if (!head) throw new CoppiceError("not-a-repository", `${file} is empty.`, headByHand(file));
  writeHead(gitDir, head);
  return [{ code: "damaged-file", message: `${file} is empty.`, remedy: "Write it again.", state: "fixed" }];
}

async function fixOrReport(project: Project, findings: readonly Finding[], fixing: boolean): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { fix, ...finding } of findings) {
    throwIfAborted(project.context.signal);
    const failure = fixing && (await fix?.().then(() => undefined, messageOf));
    const state = !fix ? "manual" : !fixing ? "fixable" : failure ? "failed" : "fixed";
    problems.push({ ...finding, state, remedy: failure || finding.remedy });
  }
  return problems;
}

/** Explains each thing that is off. With `fix`, it repairs what it can by the rules of `start` and `sweep`. */
export async function doctor(options: DoctorOptions = {}): Promise<DoctorResult> {
  const cwd = resolve(options.cwd ?? ".");
  const { paths = [] } = options;
  const [here, ...others] = [".", ...paths].map((path) => linkedCheckoutAround(realPath(resolve(cwd, path))));
  const named = [here, ...others].filter((checkout) => checkout !== undefined);
  // Git cannot open a checkout that has lost its registration, but its `.git` file still names the repository.
  const isOrphan =
    here && !exists(here.gitDir) && exists(commonDirOf(here.gitDir)) && !repositoryGitWouldMiss(here.path);
  const repository = isOrphan ? commonDirOf(here.gitDir) : cwd;
  const problems = options.fix ? await repairMainHead(realPath(repository), options) : [];
  return withProject({ ...options, cwd: repository }, async (project) => {
    const fixing = options.fix ?? false;
    for (const [index, path] of paths.entries()) warnUnlessOurs(project, path, others[index]);
    const namedPaths = named.map(({ path }) => path);
    for (const check of [...repositoryChecks, () => checkWorktrees(project, named)]) {
      problems.push(...(await fixOrReport(project, await check(project, namedPaths), fixing)));
    }
    if (fixing) {
      // A checkout that has just got its registration back may have brought a damaged one.
      const reattached = findingsOf(await registrationDamage(project, namedPaths)).filter(({ fix }) => fix);
      problems.push(...(await fixOrReport(project, reattached, true)));
      // A moved worktree, for one, shows its stale lock only once it is found again.
      for (const finding of await checkWorktrees(project, named)) {
        const earlier = problems.find(({ message }) => message === finding.message);
        if (!earlier) problems.push(...(await fixOrReport(project, [finding], true)));
        else if (earlier.state === "fixed")
          Object.assign(earlier, { state: "failed", remedy: "The repair did not help." });
      }
      await emptyTrash(project);
    }
    problems.push(...(await fixOrReport(project, await checkSetup(project), fixing)));
    const store = readStore(project.stateDir, project.config.savedLimit);
    return {
      healthy: problems.every(({ state }) => state === "fixed"),
      problems,
      worktrees: (await listWorktrees(project)).filter(({ main }) => !main).length,
      store: { entries: store.items.length, bytes: usedBytes(store), limit: store.limit },
      pins: (await readRefs(project, [PINS])).size,
      spares: listSpares(project),
      spareCheckouts: listSpareCheckouts(project),
    };
  });
}
