import { rmSync } from "node:fs";
import { join } from "node:path";
import { editCommand } from "../../base/command-line.js";
import { warn } from "../../base/events.js";
import { shellWord, someOf } from "../../base/text.js";
import { addExcludeRules } from "../../git/exclude.js";
import type { SetupContext } from "../context.js";
import type { Install } from "./install.js";
import type { FileStatuses } from "./status.js";
import { readStatuses } from "./status.js";

const INSTALL_OUTPUT =
  /^(?:.*\/)?(node_modules|__pycache__|[^/]+\.egg-info)\/|^(target|\.venv|\.bundle|vendor\/bundle|\.yarn\/(?:cache|unplugged))\/|^(\.pnp\.[\w.]+|\.yarn\/install-state\.gz)$/;

/** The ignore rule for a path that a package manager makes. */
function ruleFor(path: string): string | undefined {
  const [, anywhere, top, file] = INSTALL_OUTPUT.exec(path) ?? [];
  if (anywhere) return anywhere.endsWith(".egg-info") ? "*.egg-info/" : `${anywhere}/`;
  return top ? `/${top}/` : file && `/${file}`;
}

/**
 * Keeps a detected install's usual output out of `git status`, and returns the statuses from before that. Changes to
 * tracked files stay: a fresh clone would have them too, and a person may have made them while the install ran.
 */
export async function tidyUp(setup: SetupContext, install: Install, before: FileStatuses): Promise<FileStatuses> {
  const { project, place } = setup;
  const after = await readStatuses(place);
  const rules = new Set<string>();
  const edited: string[] = [];
  const left: string[] = [];
  for (const [path, status] of after) {
    const rule = status === "??" ? ruleFor(path) : undefined;
    if (rule) rules.add(rule);
    else if (before.has(path)) continue;
    else if (path === install.strayLockfile && (status === "??" || status === "!!")) rmSync(join(setup.path, path));
    else if (status === "??") left.push(path);
    else if (status !== "!!") edited.push(path);
  }
  addExcludeRules(project, rules);
  if (edited.length > 0) {
    const hint = `See how: git -C ${shellWord(setup.path)} diff`;
    warn(place.context, `Tracked files changed during setup, and were left so: ${someOf(edited)}.`, hint);
  }
  if (left.length > 0) {
    const hint = `Add them to .gitignore: ${editCommand(join(setup.path, ".gitignore"))}`;
    warn(place.context, `Setup left files that git does not ignore: ${someOf(left)}.`, hint);
  }
  return after;
}
