import { rmSync } from "node:fs";
import { join } from "node:path";
import { exists, isEmptied } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import { setAside } from "../store/set-aside.js";

/**
 * Takes a ref or an index that git refuses out of its way. It is saved, unless it is empty: restoring that could only
 * break the repository again. Needs the repository's lock.
 */
export async function clearCorruptFile(project: Project, gitDir: string, name: string): Promise<void> {
  const path = join(gitDir, name);
  if (isEmptied(path)) rmSync(path);
  else if (exists(path)) await setAside(project, gitDir, [name], { routine: true });
}
