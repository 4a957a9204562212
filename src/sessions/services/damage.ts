import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { findMarked } from "../../exec/processes.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { damagedRecord, deleteServiceFiles, recordedNames, serviceMark } from "./store.js";

/** A service's record holds no work, so it can be deleted. While the service runs, it is left for `up` or `down`. */
export async function damagedServiceFiles(project: Project): Promise<DamagedFile[]> {
  const found: DamagedFile[] = [];
  for (const worktree of await listWorktrees(project)) {
    const { gitDir } = worktree;
    for (const name of recordedNames(gitDir)) {
      const file = damagedRecord(gitDir, name);
      if (!file) continue;
      const down = coppiceCommand(["down", nameOfWorktree(worktree)], { "--service": name });
      if ((await findMarked(project, serviceMark(gitDir, name))).length > 0)
        found.push({ ...file, remedy: `Its service still runs. End it: ${down}` });
      else found.push({ ...file, remedy: "Delete it.", fix: async () => deleteServiceFiles(gitDir, name) });
    }
  }
  return found;
}
