import { isUnknown } from "../../base/fact.js";
import { isWithin } from "../../base/paths.js";
import type { WorktreeStatus } from "../../safety/facts/status.js";

/** Where other tools keep their worktrees. */
const TOOL_DIRECTORIES: [directory: string, tool: string][] = [
  [".morty-worktrees", "morty"],
  [".ralphy-worktrees", "ralphy"],
  [".gemini/worktrees", "gemini"],
  [".codex/worktrees", "codex"],
  [".cursor/worktrees", "cursor"],
  ["conductor/workspaces", "conductor"],
  [".claude-squad/worktrees", "claude-squad"],
  ["opencode/worktree", "opencode"],
  ["vibe-kanban/worktrees", "vibe-kanban"],
];

/** The tool that made a worktree, as far as its place, its branch and its lock tell. */
export function ownerOf({ path, branch, lock, record, place }: WorktreeStatus): string | undefined {
  if (place === "main") return undefined;
  if (!isUnknown(record) && (record.ready !== undefined || record.scratch)) return "coppice";
  if (lock?.startsWith("claude ") || (path.includes("/.claude/worktrees/") && branch?.startsWith("worktree-")))
    return "claude";
  const { CODEX_HOME } = process.env;
  if (CODEX_HOME && isWithin(path, `${CODEX_HOME.replace(/\/$/, "")}/worktrees`)) return "codex";
  return TOOL_DIRECTORIES.find(([directory]) => path.includes(`/${directory}/`))?.[1];
}
