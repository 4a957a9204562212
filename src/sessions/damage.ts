import { rmSync } from "node:fs";
import { coppiceCommand, nameOfWorktree } from "../base/command-line.js";
import { findMarked } from "../exec/processes.js";
import { listWorktrees } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import type { DamagedFile } from "../repo/stored.js";
import { damagedAgentFiles, sessionFile, sessionMark } from "./store.js";

/** These files hold no work, so they can be deleted. While its agent runs, a session's record is left for `stop`. */
export async function damagedSessionFiles(project: Project): Promise<DamagedFile[]> {
  const found: DamagedFile[] = [];
  for (const worktree of await listWorktrees(project)) {
    for (const file of damagedAgentFiles(worktree.gitDir)) {
      const isSession = file.path === sessionFile(worktree.gitDir);
      if (isSession && (await findMarked(project, sessionMark(worktree.gitDir))).length > 0)
        found.push({
          ...file,
          remedy: `Its agent still runs. End it: ${coppiceCommand(["stop", nameOfWorktree(worktree)])}`,
        });
      else
        found.push({
          ...file,
          remedy: "Delete it. The agent keeps its own record of the conversation.",
          fix: async () => rmSync(file.path, { force: true }),
        });
    }
  }
  return found;
}
