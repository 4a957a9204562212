// Claude Code does not pass its settings to a hook, so they are read here from the same files.

import { join } from "node:path";
import { claudeHome } from "../../agents/sessions/claude-files.js";
import { listDirectory, readText } from "../../base/files.js";

/** Where a new worktree starts: at the default branch, or at the session's own commit. */
export type BaseRef = "fresh" | "head";

/** Where an administrator's settings are. */
const MANAGED_DIR = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

/** The settings files of a session that began in `sessionDir`, in the repository at `root`. The first one wins. */
export function settingsFiles(sessionDir: string, root: string, managedDir: string = MANAGED_DIR): string[] {
  const dropIns = join(managedDir, "managed-settings.d");
  return [
    ...listDirectory(dropIns)
      .filter((name) => /^[^.].*\.json$/.test(name))
      .sort()
      .reverse()
      .map((name) => join(dropIns, name)),
    join(managedDir, "managed-settings.json"),
    join(root, ".claude/settings.local.json"),
    join(sessionDir, ".claude/settings.local.json"),
    join(sessionDir, ".claude/settings.json"),
    join(claudeHome(), "settings.json"),
  ];
}

function baseRefIn(file: string): unknown {
  try {
    return JSON.parse(readText(file) ?? "{}").worktree?.baseRef;
  } catch {
    // Claude too passes over a file that it cannot read.
    return undefined;
  }
}

/** The setting `worktree.baseRef`, from the first of the files that gives it a valid value. */
export function baseRefOf(files: readonly string[]): BaseRef {
  return files.map(baseRefIn).find((value): value is BaseRef => value === "fresh" || value === "head") ?? "fresh";
}
