import { basename } from "node:path";
import { findProgram } from "../base/files.js";
import type { Environment } from "../base/subprocess.js";
import { readRefs } from "../git/refs.js";
import { baseNamed } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { isolate } from "./isolation/isolate.js";
import { portOf } from "./ports.js";
import type { Target } from "./target.js";
import { variablesOf } from "./variables.js";

/** What a project's code gets in a worktree, as changes to coppice's own environment. */
export async function environmentOf(project: Project, target: Target): Promise<Environment> {
  const { path, branch = "", base = "", task } = target;
  const root = project.mainCheckout;
  const port = String(await portOf(project, target));
  return {
    ...isolate(project, target),
    ...(await variablesOf(project, target)),
    COPPICE_ROOT: root,
    COPPICE_WORKTREE: path,
    COPPICE_BRANCH: branch,
    COPPICE_BASE: base,
    COPPICE_PORT: port,
    ...(task && { COPPICE_TASK_ID: task.id, COPPICE_TASK_TITLE: task.title, COPPICE_ROLE: task.role }),
    // Scripts that were written for Cursor or Conductor expect the same facts under these names.
    ROOT_WORKTREE_PATH: root,
    CONDUCTOR_ROOT_PATH: root,
    CONDUCTOR_WORKSPACE_PATH: path,
    CONDUCTOR_WORKSPACE_NAME: basename(path),
    CONDUCTOR_DEFAULT_BRANCH: base.includes("/") ? baseNamed(project, await readRefs(project), base).name : base,
    CONDUCTOR_PORT: port,
    CONDUCTOR_IS_LOCAL: "1",
  };
}

/**
 * An agent or an editor is the user's program, not the project's, so it is looked up on the user's own `PATH`. It may be
 * installed in the very virtualenv that the worktree's environment leaves out.
 */
export function withUsersProgram([program = "", ...args]: readonly string[], env: Environment | undefined): string[] {
  const isChanged = env?.PATH !== undefined && !program.includes("/");
  return [(isChanged && findProgram(program)) || program, ...args];
}

/** For an agent's command line, whose programs are not known: the user's own `PATH` comes after the worktree's. */
export function withUsersPath(env: Environment | undefined): Environment | undefined {
  if (env?.PATH === undefined) return env;
  return { ...env, PATH: [...new Set(`${env.PATH}:${process.env.PATH}`.split(":"))].join(":") };
}
