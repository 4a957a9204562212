import { dirname, resolve } from "node:path";
import { PINS } from "../../safety/store/pins.js";
import { emptyTrash } from "../../safety/trash.js";
import { readRefs } from "../../git/refs.js";
import { linkedMetadata, listWorktrees } from "../../git/worktrees.js";
import type { Sighting } from "../../safety/facts/presence.js";
import { type Project, withProject } from "../../repo/project.js";
import { listSpares, type Spare } from "../../inspect/spares.js";
import { messageOf, throwIfAborted } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { usedBytes } from "../../safety/store/room.js";
import { readStore } from "../../state/saved.js";
import { exists, realPath } from "../../base/files.js";
import { repositoryChecks } from "./check-repository.js";
import { checkWorktrees } from "./check-worktrees.js";
import type { Finding } from "./finding.js";

export interface DoctorOptions extends CommonOptions {
  fix?: boolean | undefined;
  /** Where worktrees were moved to, if that is out of sight. */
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
  spares: Spare[];
}

/** The linked checkout that `directory` lies in. */
function sightingAround(directory: string): Sighting | undefined {
  const gitDir = linkedMetadata(directory);
  if (gitDir) return { path: directory, gitDir };
  return directory === "/" || exists(`${directory}/.git`) ? undefined : sightingAround(dirname(directory));
}

async function treat(project: Project, findings: readonly Finding[], fixing: boolean): Promise<Problem[]> {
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
  const [here, ...others] = [".", ...(options.paths ?? [])].map((path) => sightingAround(realPath(resolve(cwd, path))));
  const named = [here, ...others].filter((sighting) => sighting !== undefined);
  // Git cannot open a checkout that has lost its registration, but its `.git` file still names the repository.
  const start =
    here && !exists(here.gitDir) && exists(dirname(dirname(here.gitDir))) ? dirname(dirname(here.gitDir)) : cwd;
  return withProject({ ...options, cwd: start }, async (project) => {
    const fixing = options.fix ?? false;
    const problems: Problem[] = [];
    for (const check of [...repositoryChecks, () => checkWorktrees(project, named)]) {
      problems.push(...(await treat(project, await check(project), fixing)));
    }
    if (fixing) {
      // One repair can uncover another, as when a moved worktree also has a stale lock. It may also not have helped.
      for (const finding of await checkWorktrees(project, named)) {
        const earlier = problems.find(({ message }) => message === finding.message);
        if (!earlier) problems.push(...(await treat(project, [finding], true)));
        else if (earlier.state === "fixed")
          Object.assign(earlier, { state: "failed", remedy: "The repair did not help." });
      }
      await emptyTrash(project);
    }
    const store = readStore(project.stateDir, project.config.savedLimit);
    return {
      healthy: problems.every(({ state }) => state === "fixed"),
      problems,
      worktrees: (await listWorktrees(project)).filter(({ main }) => !main).length,
      store: { entries: store.items.length, bytes: usedBytes(store), limit: store.limit },
      pins: (await readRefs(project, [PINS])).size,
      spares: listSpares(project),
    };
  });
}
