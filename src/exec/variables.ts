import type { Environment } from "../base/subprocess.js";
import { fill, hasPlaceholder } from "../repo/config/variables.js";
import type { Project } from "../repo/project.js";
import { assumedRecord } from "../repo/worktree-record.js";
import { placeholdersOf } from "./ports.js";
import type { WorktreeLocation } from "./target.js";
import { isTrusted } from "./trust.js";

/**
 * The config's `[env]`, filled in for one worktree. A fork's code gets the values that keep it apart from other
 * worktrees. A fixed value may be a secret, like an included file, so for a fork it is undefined, which unsets it.
 */
export async function variablesOf(project: Project, worktree: WorktreeLocation): Promise<Environment> {
  const templates = Object.entries(project.config.env);
  if (templates.length === 0) return {};
  const placeholders = await placeholdersOf(project, worktree);
  const trusted = isTrusted(project, worktree.branch) && !assumedRecord(worktree.gitDir).untrusted;
  return Object.fromEntries(
    templates.map(([name, template]) => [
      name,
      trusted || hasPlaceholder(template) ? fill(template, placeholders) : undefined,
    ]),
  );
}
