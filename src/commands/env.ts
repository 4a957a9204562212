import { warn } from "../base/events.js";
import { someOf } from "../base/text.js";
import { environmentOf } from "../exec/environment.js";
import type { Worktree } from "../git/worktrees.js";
import { type Project, withProject } from "../repo/project.js";
import type { Located, LocateOptions } from "./locate.js";
import { requirePresent } from "./locate.js";
import { targetOf } from "./target.js";

export interface EnvResult extends Located {
  env: Record<string, string>;
}

async function ownVariables(project: Project, worktree: Worktree): Promise<EnvResult["env"]> {
  const all = await environmentOf(project, await targetOf(project, worktree));
  const names = [...Object.keys(project.config.env), ...Object.keys(all).filter((name) => name.startsWith("COPPICE_"))];
  const withheld = Object.keys(project.config.env).filter((name) => all[name] === undefined);
  if (withheld.length > 0)
    warn(project.context, `This branch may come from a fork, so it does not get ${someOf(withheld)} from [env].`);
  return Object.fromEntries(names.flatMap((name) => (all[name] === undefined ? [] : [[name, all[name]]])));
}

/** A worktree's variables: those of `[env]`, and coppice's own. */
export function worktreeEnv(options: LocateOptions = {}): Promise<EnvResult> {
  return withProject(options, async (project) => {
    const worktree = await requirePresent(project, options.worktree);
    return { path: worktree.path, branch: worktree.branch ?? null, env: await ownVariables(project, worktree) };
  });
}

/**
 * @internal What the shell wrapper exports in a worktree. That is nothing without an `[env]`, and nothing in the main
 * checkout, where the user's own settings hold.
 */
export function variablesForShell(options: LocateOptions): Promise<EnvResult["env"]> {
  return withProject(options, async (project) => {
    if (Object.keys(project.config.env).length === 0) return {};
    const worktree = await requirePresent(project, options.worktree);
    return worktree.main || worktree.path === project.mainCheckout ? {} : ownVariables(project, worktree);
  });
}
